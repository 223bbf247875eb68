"""Events as one member may read them."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from django.db.models import Count, Q, QuerySet, Window

from campaign.chronicle.undo import is_players_own, latest_in, latest_of, may_redo, offers_to
from campaign.lines.kinds import VEILED
from campaign.models import Event, Line, Member
from campaign.models.event import EventQuerySet, overlap, read_by
from campaign.models.prepared import prepared, prepared_records
from campaign.play.action import ACTIONS
from campaign.play.log import Offer
from campaign.time.clock import DAY, MINUTE
from campaign.words import listing

# The Table shows this many events, and counts unseen ones no further than that.
LATEST = 6
MANY_UNSEEN = 20
# A brief report stops after this many lines, unless there is just one more.
BRIEF = 8
# Large, and of no use to a reader.
UNREAD = ("inputs", "faces", "changes")
LINE_COLUMNS = [field.attname for field in Line._meta.concrete_fields]


@dataclass
class EventReport:
    event: Event
    lines: list[Line]
    offers: list[Offer]
    too_old: bool
    may_undo: bool
    may_redo: bool
    # Where the GM corrects it, if that is possible.
    correct_url: str
    dice: str
    # Its lines before each correction, oldest first. A slip may be in them, so only a GM has them.
    versions: list[list[Line]] = field(default_factory=list)
    # It is brief, and the event has further lines.
    has_more: bool = False

    @property
    def fingerprint(self) -> tuple[Any, ...]:
        """For `{% kept %}`, around its lines."""
        lines = [list(map(vars(line).get, LINE_COLUMNS)) for line in self.lines]
        reader = [line.reader.fingerprint for line in self.lines[:1]]
        return self.event.at, self.event.stands, self.has_more, lines, reader

    @property
    def byline(self) -> tuple[Any, ...]:
        """For `{% kept %}`, around who did it and when."""
        event, name = self.event, self.event.member and self.event.member.name
        return event.at, event.stands, name, self.dice, self.too_old, self.correct_url

    @cached_property
    def lasted(self) -> bool:
        """Whether its lines lie far enough apart to need their own times."""
        return any(line.at - self.event.at > MINUTE for line in self.lines)


def _newest(events: EventQuerySet, member: Member) -> EventQuerySet:
    light = events.visible_to(member).select_related("member").defer(*UNREAD)
    return light.order_by("-pk")


@prepared(Event, along="member", without=UNREAD)
def _latest_events(campaign_id: int, *, is_gm: bool) -> EventQuerySet:
    events = Event.objects.exclude(action__in=[kind.slug for kind in ACTIONS.values() if kind.is_slight])
    return _newest(events, Member(campaign_id=campaign_id, is_gm=is_gm))[:LATEST]


@prepared(Event, along="member", without=UNREAD)
def _event(campaign_id: int, event_id: int, *, is_gm: bool) -> EventQuerySet:
    return _newest(Event.objects.filter(pk=event_id), Member(campaign_id=campaign_id, is_gm=is_gm))


def _lines(*event_ids: int, is_gm: bool) -> QuerySet[Line]:
    return Line.objects.filter(event__in=event_ids).readable_by(Member(is_gm=is_gm))


@prepared(Line, without=["folded"])
def _first_lines(*event_ids: int, is_gm: bool) -> QuerySet[Line]:
    """Enough of each event to tell if it has more. A veiled line may say nothing, so it does not count."""
    count = Window(Count("pk", filter=~Q(kind=VEILED.key)), partition_by="event", order_by="pk")
    first = _lines(*event_ids, is_gm=is_gm).order_by().annotate(count=count).filter(count__lte=BRIEF + 2)
    return Line.objects.filter(pk__in=first.values("pk"))


def reports(events: EventQuerySet, member: Member, limit: int) -> list[EventReport]:
    """The latest of `events`, newest first."""
    return _as_reports(list(_newest(events, member)[:limit]), member)


def latest_reports(member: Member) -> list[EventReport]:
    return _as_reports(_latest_events(member.campaign_id, is_gm=member.is_gm), member, brief=True)


def report_of(event_id: int, member: Member, brief: bool = False) -> EventReport | None:
    found = _event(member.campaign_id, event_id, is_gm=member.is_gm)
    return next(iter(_as_reports(found, member, brief)), None)


def _as_reports(latest: list[Event], member: Member, brief: bool = False) -> list[EventReport]:
    """Buttons go by these events alone; the server checks again."""
    versions = _versions([event.pk for event in latest if event.corrected and member.is_gm])
    ids = [*(event.pk for event in latest), *versions]
    lines = defaultdict(list)
    rows = (_first_lines if brief and ids and not versions else _lines)(*ids, is_gm=member.is_gm)
    for line in read_by(member, rows):
        lines[line.event_id].append(line)
    own = latest_of(member) if not member.is_gm and any(is_players_own(e, member) for e in latest) else None
    found, newest = [], cache(latest_in)
    for index, event in enumerate(latest):
        later = [other for other in latest[:index] if overlap(event.subjects, other.subjects)]
        too_old = not event.has_record
        told = lines[event.pk]
        earlier = [lines[pk] for pk, of in versions.items() if of == event.pk]
        is_theirs = member.is_gm or (event.pk == own and is_players_own(event, member))
        moved_on = any(new.revision >= (event.undone_at or 0) for new in later)
        redoable = not event.stands and (not moved_on or member.is_gm)
        correctable = member.is_gm and event.stands and not (too_old or event.is_correction)
        is_built_on = any(other.stands and not other.is_correction for other in later)
        shown = _opening(told) if brief else told
        found.append(
            EventReport(
                event,
                shown,
                offers=[] if is_built_on else offers_to(event, member, newest),
                too_old=too_old,
                may_undo=event.stands and is_theirs and not too_old,
                may_redo=redoable and may_redo(event, member) and not too_old,
                correct_url=member.campaign.url("correct", event.pk) if correctable else "",
                dice=_dice(event, member, told),
                versions=[old for old in earlier if old and wording(old) != wording(told)],
                has_more=len(shown) < len(told),
            )
        )
    return found


def _opening(lines: list[Line]) -> list[Line]:
    """What a brief report shows.

    An entry of several days says how they ended (T6) and then goes back to the first. Without their
    dates, which a brief report hides, those days would seem to come after the end."""
    shown = lines[:BRIEF] if len(lines) > BRIEF + 1 else lines
    for place, line in reversed(list(enumerate(shown, 1))):
        if line.rule == "T6" or line.story == "days":
            goes_back = any(line.at - later.at > DAY for later in lines[place:])
            return shown[:place] if goes_back else shown
    return shown


def wording(lines: list[Line]) -> list[tuple[str, str]]:
    return [(line.sentence, line.arithmetic) for line in lines]


def _versions(corrected: list[int]) -> dict[int, int]:
    """Earlier versions, each with the event that it is a version of."""
    if not corrected:
        return {}
    kept = Event.objects.filter(version_of__in=corrected, kept_by__undone_at=None).order_by("pk")
    return dict(kept.values_list("pk", "version_of"))


@prepared_records
def _unseen(campaign_id: int) -> QuerySet:
    return Event.objects.filter(campaign=campaign_id, unseen=True).values_list("pk")[: MANY_UNSEEN + 1]


def unseen_count(member: Member) -> str:
    """How many changes by players await a GM's eye, or nothing."""
    found = len(_unseen(member.campaign_id))
    return f"{MANY_UNSEEN}+" if found > MANY_UNSEEN else str(found or "")


def _dice(event: Event, member: Member, told: list[Line]) -> str:
    if not (event.typed or event.rolled):
        return ""
    if not member.is_gm and (event.secret_dice or not any(line.arithmetic for line in told)):
        return ""
    # Beside typed dice, the server's would betray a secret roll.
    rolled = event.rolled and (member.is_gm or not event.typed)
    return listing(["typed dice"] * event.typed + ["server’s dice"] * rolled)
