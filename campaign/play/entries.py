"""Events as one member may read them."""

from collections import defaultdict
from dataclasses import dataclass, field

from campaign.clock import MINUTE
from campaign.models import Event, Line, Member
from campaign.models.chronicle import EventQuerySet, overlap
from campaign.play.log import Offer
from campaign.play.saving import schema
from campaign.play.undo import is_players_own, latest_of, may_redo, offers_to
from campaign.words import listing

# The Table counts no further than this.
MANY_UNSEEN = 20


@dataclass
class Entry:
    event: Event
    lines: list[Line]
    offers: list[Offer]
    too_old: bool
    may_undo: bool
    may_redo: bool
    # Where the GM corrects it, if that is possible.
    correct_url: str
    dice: str
    # Its lines as they stood before each correction, oldest first.
    versions: list[list[Line]] = field(default_factory=list)

    @property
    def lasted(self) -> bool:
        """Whether its lines lie far enough apart to need their own times."""
        return any(line.at - self.event.at > MINUTE for line in self.lines)


def entries(events: EventQuerySet, member: Member, limit: int) -> list[Entry]:
    """The latest of `events`, newest first. Buttons go by these alone; the server checks again."""
    light = events.visible_to(member).select_related("member").defer("inputs", "faces", "changes")
    latest = list(light.order_by("-pk")[:limit])
    versions = _versions([event.pk for event in latest if event.corrected])
    lines = defaultdict(list)
    for line in Line.objects.filter(event__in=[*(event.pk for event in latest), *versions]).readable_by(
        member
    ):
        lines[line.event_id].append(line)
    own = latest_of(member) if not member.is_gm and any(is_players_own(e, member) for e in latest) else None
    found = []
    for index, event in enumerate(latest):
        later = [other for other in latest[:index] if overlap(event.subjects, other.subjects)]
        too_old = event.schema != schema()
        told = lines[event.pk]
        earlier = [lines[pk] for pk, of in versions.items() if of == event.pk]
        is_theirs = member.is_gm or (event.pk == own and is_players_own(event, member))
        redoable = event.undone_at is not None and all(new.revision < event.undone_at for new in later)
        correctable = member.is_gm and event.stands and not (too_old or event.is_correction)
        found.append(
            Entry(
                event,
                told,
                []
                if any(other.stands and not other.is_correction for other in later)
                else offers_to(event, member),
                too_old,
                may_undo=event.stands and is_theirs and not too_old,
                may_redo=redoable and may_redo(event, member) and not too_old,
                correct_url=f"{member.campaign.get_absolute_url()}chronicle/{event.pk}/correct/"
                if correctable
                else "",
                dice=_dice(event)
                if member.is_gm or (not event.secret_dice and any(x.sums for x in told))
                else "",
                versions=[old for old in earlier if old and wording(old) != wording(told)],
            )
        )
    return found


def wording(lines: list[Line]) -> list[tuple[str, str]]:
    return [(line.text, line.sums) for line in lines]


def _versions(corrected: list[int]) -> dict[int, int]:
    """Earlier versions, each with the event that it is a version of."""
    if not corrected:
        return {}
    kept = Event.objects.filter(version_of__in=corrected, kept_by__undone_at=None).order_by("pk")
    return dict(kept.values_list("pk", "version_of"))


def unseen_count(member: Member) -> str:
    """How many changes by players await a GM's eye, or nothing."""
    unseen = Event.objects.filter(campaign=member.campaign_id, unseen=True)
    found = len(unseen.values_list("pk")[: MANY_UNSEEN + 1])
    return f"{MANY_UNSEEN}+" if found > MANY_UNSEEN else str(found or "")


def _dice(event: Event) -> str:
    return listing(["typed dice"] * event.typed + ["server’s dice"] * event.rolled)


def entry_of(event_id: int, member: Member) -> Entry | None:
    return next(iter(entries(Event.objects.filter(pk=event_id), member, 1)), None)
