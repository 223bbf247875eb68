"""Undo, redo and rewind, and choices made after a roll."""

from collections.abc import Callable

from django.db.models import Q, QuerySet

from campaign.chronicle.replay import form_of, payments_of
from campaign.chronicle.versions import LONGEST_REWIND, require_intact, sparing_herbs, switch
from campaign.dice import Dice, RecordedDice
from campaign.dice.rerolls import REROLLS, Payment
from campaign.models import Event, Member
from campaign.models.event import CORRECTION, overlap
from campaign.models.prepared import prepared_records
from campaign.play.log import Offer
from campaign.play.pipeline import locked, play, record
from campaign.play.saving import SECRET_OUT, reapply, revert
from campaign.refusal import Refusal

TOO_OLD = "This was recorded before an import, and can no longer be undone or redone."


class InTheWay(Refusal):
    def __init__(self, later: list[Event]) -> None:
        super().__init__("Later actions build on this one.")
        self.later = later


class MovedOn(Refusal):
    """What an undone event recorded no longer fits, so it can come back only by being played again."""


def built_on(event: Event) -> list[Event]:
    """The later standing events that share a subject with `event`, or with one that does.

    A correction is never among them: its effect lies in the events that it rewrote.
    """
    subjects = set(event.subjects)
    found: list[Event] = []
    later = (
        Event.objects.filter(campaign=event.campaign_id, pk__gt=event.pk)
        .standing()
        .exclude(action=CORRECTION)
    )
    for other in later.order_by("pk").iterator():
        if overlap(subjects, other.subjects):
            found.append(other)
            subjects.update(other.subjects)
            if len(found) > LONGEST_REWIND:
                raise Refusal(f"More than {LONGEST_REWIND} actions build on this one: too many to rewind.")
    return found


def latest_of(member: Member) -> int | None:
    # Naming the campaign too would let the planner walk its whole chronicle.
    own = Event.objects.filter(member=member).standing()
    return own.order_by("-pk").values_list("pk", flat=True).first()


def is_players_own(event: Event, member: Member) -> bool:
    # Were dice behind the GM's screen to bar an undo, the missing button would betray them.
    rolled = event.rolled and not event.secret_dice
    learnt = any(subject.startswith(SECRET_OUT) for subject in event.subjects)
    return event.member_id == member.pk and not (rolled or learnt or event.typed or event.by_gm)


def undo(event: Event, member: Member, through: int | None = None) -> None:
    """Undo `event`. To rewind, the GM names the last event that they saw in the way as `through`."""
    with locked(member) as campaign:
        event.refresh_from_db()
        if not event.stands:
            return
        if not member.is_gm and not (is_players_own(event, member) and latest_of(member) == event.pk):
            raise Refusal("You can undo only your own latest action, and only if it rolled no dice.")
        if not event.has_record:
            raise Refusal(TOO_OLD)
        if event.is_correction:
            require_intact(event)
        later = built_on(event)
        if later and not member.is_gm:
            raise Refusal("This can no longer be undone on its own. The GM can rewind to it.")
        if later and later[-1].pk != through:
            raise InTheWay(later)
        with sparing_herbs([event, *later]):
            for undone in reversed([event, *later]):
                revert(undone.changes)
                undone.undone_at, undone.undone_by = campaign.revision, member
                _save_standing(undone, member)


def _save_standing(event: Event, member: Member) -> None:
    # A player who takes back what the GM has not seen leaves nothing to see, and the other way round.
    event.unseen = not member.is_gm and event.is_on_trust and not event.unseen
    if event.is_correction:
        switch(event)
    event.save(update_fields=["undone_at", "undone_by", "unseen"])


def may_redo(event: Event, member: Member) -> bool:
    return member.is_gm or (is_players_own(event, member) and event.undone_by_id == member.pk)


def undone_with(event: Event) -> list[Event]:
    """All that went in the same rewind as `event`, or was skipped by the same correction, oldest first."""
    events = Event.objects.filter(campaign=event.campaign_id, version_of=None, undone_at=event.undone_at)
    return list(events.select_related("member").order_by("pk"))


def redo(event: Event, member: Member) -> None:
    """Redo `event` and all that was undone with it, just as they were, or raise `MovedOn`."""
    with locked(member):
        event.refresh_from_db()
        if event.undone_at is None:
            return
        if not may_redo(event, member):
            raise Refusal("You can redo only what you undid yourself.")
        if not event.has_record:
            raise Refusal(TOO_OLD)
        together = undone_with(event)
        subjects = {subject for one in together for subject in one.subjects}
        events = Event.objects.filter(campaign=event.campaign_id, version_of=None)
        # The revisions are equal for a correction and what it skipped.
        since = Q(revision__gte=event.undone_at) | Q(undone_at__gt=event.undone_at, pk__lt=together[-1].pk)
        if any(overlap(subjects, other) for other in events.filter(since).values_list("subjects", flat=True)):
            raise MovedOn("Play has moved on since this was undone. The GM can bring it back.")
        for one in together:
            reapply(one.changes)
            one.undone_at = one.undone_by = None
            _save_standing(one, member)


@prepared_records
def _latest_standing(campaign_id: int) -> QuerySet:
    events = Event.objects.filter(campaign=campaign_id, version_of=None).standing()
    return events.order_by("-pk").values_list("pk")[:1]


def latest_in(campaign_id: int) -> int | None:
    return next((pk for (pk,) in _latest_standing(campaign_id)), None)


def offers_to(event: Event, member: Member, latest: Callable[[int], int | None] = latest_in) -> list[Offer]:
    """Rolling again is offered on one event alone: the one that `latest` names."""
    if not (event.stands and event.has_record):
        return []
    offers, acted = [Offer(*one) for one in event.offers], event.member_id == member.pk
    offers = [one for one in offers if member.is_gm or one.seat == member.pk or (acted and not one.gm_only)]
    return [one for one in offers if not Payment.read(one.choice) or latest(event.campaign_id) == event.pk]


def choose(event: Event, member: Member, choice: str, more_dice: Dice) -> None:
    """Take up an offer: the event is settled again with the same faces, up to any roll that is made again."""
    with locked(member) as campaign:
        event.refresh_from_db()
        payment, paid, faces = Payment.read(choice), payments_of(event), event.faces
        if (choice and event.choice == choice) or payment in paid:
            return
        if choice not in [offer.choice for offer in offers_to(event, member)]:
            raise Refusal("That choice is no longer open.")
        if built_on(event):
            raise Refusal("It is too late: later actions build on this result.")
        if payment:
            event.inputs[REROLLS], faces = list(map(str, payment.added_to(paid))), faces[: payment.at]
        else:
            event.choice = choice
        # With a new revision, whatever was built on the first result is played again when it is redone.
        event.revision = campaign.revision
        with sparing_herbs([event]):
            revert(event.changes)
            lines = play(event, form_of(event), RecordedDice(faces, more_dice))
        event.unseen |= not member.is_gm and (event.typed or event.is_on_trust)
        event.lines.all().delete()
        record(event, lines)
