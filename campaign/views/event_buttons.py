"""The buttons on an event: undo, redo, and a choice after the roll."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, seated
from campaign.chronicle import undo as history
from campaign.chronicle.redo import LateRedo
from campaign.chronicle.reports import reports
from campaign.dice import DieNeeded, ServerDice, TypedDice
from campaign.forms.fields import Faces, Number
from campaign.models import Event, Member
from campaign.play.pipeline import new_key
from campaign.play.script import as_posted
from campaign.refusal import Refusal
from campaign.views.chronicle import LARGEST_ID
from campaign.views.replies import dialog, done, refused


class Rewind(forms.Form):
    through = Number(1, LARGEST_ID)


class Choice(forms.Form):
    choice = forms.CharField(widget=forms.HiddenInput)
    dice = Faces(label="Faces of real dice", required=False, help_text="Leave it empty and the server rolls.")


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
        context = {"reports": reports(events, member, len(way.later) + 1), "through": way.later[-1].pk}
        return dialog(request, "campaign/rewind.html", context)
    except Refusal as refusal:
        return refused(request, "Not undone", refusal)
    return done(request, event)


@require_POST
@seated
def redo(request: Request, member: Member, event_id: int) -> HttpResponse:
    event = event_for(member, event_id)
    try:
        try:
            history.redo(event, member)
        except history.MovedOn:
            if not member.is_gm:
                raise
            late = LateRedo(event, member)
            late.attempt(as_posted({"key": new_key(), "agreed": request.POST.get("agreed")}), to_keep=True)
            if not late.saved:
                context = {"outcome": late, "differs": "agreed" in request.POST}
                return dialog(request, "campaign/late_redo.html", context)
    except Refusal as refusal:
        return refused(request, "Not redone", refusal)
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
                return refused(request, "Not changed", refusal)
            if isinstance(refusal, DieNeeded) and not faces:
                form = Choice(initial=form.cleaned_data, label_suffix="")
                form.fields["dice"].label = f"Your d{refusal.sides} for {refusal.label}"
            else:
                form.add_error(refusal.field, str(refusal))
    return dialog(request, "campaign/choose.html", {"form": form})
