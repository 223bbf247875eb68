"""Events as one member may read them."""

from collections import defaultdict
from dataclasses import dataclass

from campaign.clock import MINUTE
from campaign.models import Event, Line, Member
from campaign.models.chronicle import EventQuerySet, overlap
from campaign.play.log import Offer
from campaign.play.saving import schema
from campaign.play.undo import is_players_own, latest_of, may_redo, offers_to
from campaign.words import listing


@dataclass
class Entry:
    event: Event
    lines: list[Line]
    offers: list[Offer]
    too_old: bool
    may_undo: bool
    may_redo: bool
    dice: str

    @property
    def lasted(self) -> bool:
        """Whether its lines lie far enough apart to need their own times."""
        return any(line.at - self.event.at > MINUTE for line in self.lines)


def entries(events: EventQuerySet, member: Member, limit: int) -> list[Entry]:
    """The latest of `events`, newest first. Buttons go by these alone; the server checks again."""
    light = events.visible_to(member).select_related("member").defer("inputs", "faces", "changes")
    latest = list(light.order_by("-pk")[:limit])
    lines = defaultdict(list)
    for line in Line.objects.filter(event__in=[event.pk for event in latest]).readable_by(member):
        lines[line.event_id].append(line)
    own = None if member.is_gm else latest_of(member)
    found = []
    for index, event in enumerate(latest):
        later = [other for other in latest[:index] if overlap(event.subjects, other.subjects)]
        too_old = event.schema != schema()
        is_theirs = member.is_gm or (event.pk == own and is_players_own(event, member))
        redoable = event.undone_at is not None and all(new.revision < event.undone_at for new in later)
        found.append(
            Entry(
                event,
                lines[event.pk],
                [] if any(other.stands for other in later) else offers_to(event, member),
                too_old,
                may_undo=event.stands and is_theirs and not too_old,
                may_redo=redoable and may_redo(event, member) and not too_old,
                dice=_dice(event) if member.is_gm or any(line.sums for line in lines[event.pk]) else "",
            )
        )
    return found


def _dice(event: Event) -> str:
    return listing(["typed dice"] * event.typed + ["server’s dice"] * event.rolled)


def entry_of(event_id: int, member: Member) -> Entry | None:
    return next(iter(entries(Event.objects.filter(pk=event_id), member, 1)), None)
