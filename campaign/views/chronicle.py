from django import forms
from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from campaign.access import Request, seated
from campaign.dice import ServerDice, TypedDice
from campaign.fields import Faces, Number, Pick
from campaign.models import Event, Line, Member
from campaign.play import undo as history
from campaign.play.entries import entries
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.views.replies import dialog, done

PAGE = 50
LARGEST_ID = 2**63 - 1


class Filters(forms.Form):
    who = Pick(label="Character", required=False, blank="Everyone")
    before = Number(1, LARGEST_ID, required=False)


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
    filters = Filters(request.GET)
    who = filters.fields["who"]
    assert isinstance(who, Pick)
    who.offer(Party(member.campaign).visible_to(member))
    if not filters.is_valid():
        raise Http404
    events = Event.objects.all()
    if character := filters.cleaned_data["who"]:
        lines = Line.objects.filter(Q(character=character) | Q(actor=character), event=OuterRef("pk"))
        events = events.filter(Exists(lines.readable_by(member)))
    if before := filters.cleaned_data["before"]:
        events = events.filter(pk__lt=before)
    found = entries(events, member, PAGE + 1)
    older = found[PAGE - 1].event.pk if len(found) > PAGE else None
    context = {"entries": found[:PAGE], "older": older, "filters": filters}
    return render(request, "campaign/chronicle.html", context)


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
            form.add_error(refusal.field, str(refusal))
    return dialog(request, "campaign/choose.html", {"form": form})
