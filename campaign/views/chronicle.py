from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign.access import Request, seated
from campaign.dice import DieNeeded, ServerDice, TypedDice
from campaign.fields import Faces, Number, Pick, flag
from campaign.models import Event, Line, Member
from campaign.play import undo as history
from campaign.play.entries import entries
from campaign.play.nights import by_night, nights_of
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.views.replies import dialog, done

PAGE = 50
LARGEST_ID = 2**63 - 1


class Filters(forms.Form):
    who = Pick(label="Character", required=False, blank="Everyone")
    night = Pick(required=False, blank="Every night")
    story = flag("Only the story")
    before = Number(1, LARGEST_ID, required=False)
    after = Number(1, LARGEST_ID, required=False)

    def offer(self, **rows: Iterable[Any]) -> None:
        for name, field in self.fields.items():
            if isinstance(field, Pick):
                field.offer(rows[name])


class Rewind(forms.Form):
    through = Number(1, LARGEST_ID)


class Choice(forms.Form):
    choice = forms.CharField(widget=forms.HiddenInput)
    dice = Faces(label="Faces of real dice", required=False, help_text="Leave it empty and the server rolls.")


@seated
def poll(request: Request, member: Member) -> HttpResponse:
    response = HttpResponse(status=204)
    if request.GET.get("seen") != str(member.campaign.revision):
        trigger_client_event(response, "stale")
    return response


@seated
def chronicle(request: Request, member: Member) -> HttpResponse:
    """Newest first. One night reads from its beginning instead, for catching up."""
    filters, nights = Filters(request.GET, label_suffix=""), nights_of(member)
    filters.offer(who=Party(member.campaign).visible_to(member), night=nights[::-1])
    if not filters.is_valid():
        raise Http404
    asked, events = filters.cleaned_data, Event.objects.all()
    if character := asked["who"]:
        lines = Line.objects.filter(Q(character=character) | Q(actor=character), event=OuterRef("pk"))
        events = events.filter(Exists(lines.readable_by(member)))
    if asked["story"]:
        lines = Line.objects.filter(event=OuterRef("pk")).exclude(story="")
        events = events.standing().filter(Exists(lines.readable_by(member)))
    context: dict[str, Any] = {"filters": filters, "night": asked["night"]}
    if asked["night"]:
        events = asked["night"].narrow(events).filter(pk__gt=asked["after"] or 0)
        first = list(events.visible_to(member).order_by("pk").values_list("pk", flat=True)[: PAGE + 1])
        found = entries(Event.objects.filter(pk__in=first[:PAGE]), member, PAGE)[::-1]
        context["later"] = first[PAGE - 1] if len(first) > PAGE else None
    else:
        found = entries(events.filter(pk__lt=asked["before"] or LARGEST_ID), member, PAGE + 1)
        context["older"] = found[PAGE - 1].event.pk if len(found) > PAGE else None
    return render(request, "campaign/chronicle.html", context | {"nights": by_night(found[:PAGE], nights)})


def event_for(member: Member, event_id: int) -> Event:
    return get_object_or_404(Event.objects.visible_to(member), pk=event_id)


@require_POST
@seated
def undo(request: Request, member: Member, event_id: int) -> HttpResponse:
    event, rewind = event_for(member, event_id), Rewind(request.POST)
    try:
        history.undo(event, member, rewind.cleaned_data["through"] if rewind.is_valid() else None)
    except history.InTheWay as way:
        events = Event.objects.filter(pk__in=[event.pk, *(later.pk for later in way.later)])
        context = {"entries": entries(events, member, len(way.later) + 1), "through": way.later[-1].pk}
        return dialog(request, "campaign/rewind.html", context)
    except Refusal as refusal:
        return dialog(request, "campaign/refused.html", {"title": "Not undone", "reason": refusal})
    return done(request, event)


@require_POST
@seated
def redo(request: Request, member: Member, event_id: int) -> HttpResponse:
    event = event_for(member, event_id)
    try:
        history.redo(event, member)
    except Refusal as refusal:
        return dialog(request, "campaign/refused.html", {"title": "Not redone", "reason": refusal})
    return done(request, event)


@require_POST
@seated
def choose(request: Request, member: Member, event_id: int) -> HttpResponse:
    event, form = event_for(member, event_id), Choice(request.POST)
    if not (member.is_gm or member.campaign.rule("players_type_dice")):
        del form.fields["dice"]
    if form.is_valid():
        faces = form.cleaned_data.get("dice") or []
        # Whoever threw real dice is asked for any further one, and may still leave it to the server.
        typed = faces or (event.typed and "dice" in form.fields and "dice" not in request.POST)
        dice = TypedDice(faces, member.is_gm) if typed else ServerDice()
        try:
            history.choose(event, member, form.cleaned_data["choice"], dice)
            return done(request, event)
        except Refusal as refusal:
            if refusal.field not in form.fields:
                return dialog(request, "campaign/refused.html", {"title": "Not changed", "reason": refusal})
            if isinstance(refusal, DieNeeded) and not faces:
                form = Choice(initial=form.cleaned_data, label_suffix="")
                form.fields["dice"].label = f"Your d{refusal.sides} for {refusal.label}"
            else:
                form.add_error(refusal.field, str(refusal))
    return dialog(request, "campaign/choose.html", {"form": form})
