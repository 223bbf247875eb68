"""Whether the GM, going on along a way, has already agreed to the risks that lie ahead."""

from contextlib import suppress

from campaign.chronicle.replay import form_of
from campaign.chronicle.versions import play_since, rewind
from campaign.models import Event
from campaign.models.event import CORRECTION
from campaign.play.action import Action
from campaign.play.stores import Draft
from campaign.refusal import Refusal

GOING = ("travel", "go_on")
# These can make the way longer, or put a past in its place that the GM was never asked about.
ALTERING = ("change_travel", "on_the_march", "end_travel", CORRECTION)


def last_going(action: Action) -> Action | None:
    """The form by which this GM last moved the party, on the state before it, if `action` only repeats it."""
    if action.slug != "go_on" or action.cleaned_data.get("pace"):
        return None
    events = Event.objects.filter(campaign=action.party.campaign.pk, action__in=GOING + ALTERING)
    last = events.standing().order_by("pk").last()
    if not (last and last.action in GOING and last.has_record and last.member_id == action.member.pk):
        return None
    with suppress(Refusal):
        draft = Draft(last.campaign_id)
        rewind(play_since(last), draft)
        form = form_of(last, draft)
        if form.is_valid() and _had_no_limit(form):
            return form
    return None


def _had_no_limit(form: Action) -> bool:
    """Agreeing to a few days says nothing of those after them."""
    data = form.cleaned_data
    return data["start"] == "on" if form.slug == "travel" else not data["days"]
