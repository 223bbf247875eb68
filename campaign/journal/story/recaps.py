"""The chronicle's notable lines, as a night's recap and as a timeline."""

from bisect import bisect
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaign.journal.models import Entry, Topic
from campaign.journal.rendering import any_player
from campaign.journal.search.full_text import standing_lines
from campaign.journal.story.clauses import FIGHT_ENDS, RESTED, Beat
from campaign.journal.story.linking import linked
from campaign.journal.story.telling import paragraphs
from campaign.lines import LineKind
from campaign.models import Event, Line, Member
from campaign.models.event import END_NIGHT, IS_STORY, EventQuerySet, LineQuerySet, read_by
from campaign.models.folded import key_of
from campaign.time.clock import DAY

TOLD = ("note", "fell", "died", "saved", "found", "foes", "days", "quest", "level")
RECAP = "recap"
TIMELINE_ROWS, MOST_ON_A_TIMELINE, MOST_RETOLD = 60, 200, 400
EARLIER = LineKind("earlier_that_day", "More happened earlier that day, as the chronicle tells.")


def notable(member: Member, stories: tuple[str, ...] = TOLD) -> LineQuerySet:
    return standing_lines(member, IS_STORY & Q(campaign=member.campaign_id, story__in=stories))


def nights(member: Member) -> EventQuerySet:
    """The End the night marks, newest first."""
    marks = Event.objects.visible_to(member).standing().filter(action=END_NIGHT)
    return marks.only("at", "created").order_by("-pk")


def latest_night(member: Member) -> Event | None:
    """The mark of the night to write up, or None if its story is still going on."""
    last = nights(member).first()
    # Tidying up afterwards begins no new night: packs, counters, corrections and the GM's secret notes.
    is_play = ~Q(story="") | Q(total__isnull=False) | ~Q(rule__in=("", "T2", "T12"))
    played = standing_lines(any_player(member.campaign), is_play)
    later = Event.objects.filter(campaign=member.campaign_id, pk__gt=last.pk if last else 0)
    return None if not last or played.filter(event__in=later).exists() else last


class Recap:
    """The night that the mark `night` ended, or else the one being played."""

    def __init__(self, member: Member, night: Event | None) -> None:
        self.member, self.night, self.campaign = member, night, member.campaign
        earlier = nights(member).filter(pk__lt=night.pk) if night else nights(member)
        previous = earlier.first()
        self.number = earlier.count() + 1
        # Not its number, which passes to another night when a mark is undone.
        self.draft = f"night after {previous.pk}" if previous else "night 1"
        self.span = {"event__gt": previous.pk if previous else 0} | ({"event__lt": night.pk} if night else {})
        self.ends = night.at if night else self.campaign.clock
        first = previous or Event.objects.visible_to(member).standing().order_by("pk").first()
        self.begins = first.at if first else self.ends

    @property
    def title(self) -> str:
        mark = Line.objects.filter(event=self.night, story="night").first() if self.night else None
        return (mark and mark.values.get("name")) or f"Night {self.number}"

    def texts(self) -> tuple[str, str]:
        """What everyone may read, and what only the writer could: a GM's secrets."""
        everyone = any_player(self.campaign)
        public, is_cut = self._beats(everyone)
        shared = {(beat.line.pk, beat.clause) for beat in public}
        own = self._beats(self.member)[0] if self.member.is_gm else []
        rest = [beat for beat in own if (beat.line.pk, beat.clause) not in shared]
        begins = public[0].line.at if is_cut and public else self.begins
        first, last = map(self.campaign.calendar.day_name, (begins, self.ends))
        opening = (
            f"After much else, which the chronicle tells, it is {first}." if is_cut else f"It is {first}."
        )
        closing = f"The story stands at {last}." if last != first else ""
        text = linked(paragraphs(public, begins, opening, closing), everyone)
        return text, linked(paragraphs(rest, begins), self.member)

    def already_written(self) -> list[Entry]:
        """Dated entries with its title, and recaps of the day that it ended on."""
        day, entries = self.ends // DAY * DAY, Entry.objects.visible_to(self.member).defer("text", "gm_notes")
        named = Topic.objects.filter(campaign=self.campaign, folded=key_of(self.title)).values("entry")
        recaps = entries.filter(tags__folded=RECAP, at__range=(day, day + DAY - 1))
        return list(
            dict.fromkeys([*(one for one in entries.filter(pk__in=named) if one.at is not None), *recaps])
        )

    def _beats(self, member: Member) -> tuple[list[Beat], bool]:
        """The night's last lines, and whether it had more."""
        lines = notable(member, (*TOLD, "fight")).filter(**self.span).order_by("-event_id", "-pk")
        latest = list(lines.prefetch_related("character")[: MOST_RETOLD + 1])
        told = read_by(member, reversed(latest[:MOST_RETOLD]))
        felling = {line.event_id for line in told if line.character and line.character.foe}
        blows = Line.objects.filter(event__in=felling, actor__isnull=False).readable_by(member)
        victors: dict[object, str] = {
            row[:2]: row[2] for row in blows.values_list("event", "character", "actor__name")
        }
        ends = self._fight_ends(told)
        beats = [
            Beat(
                one, one.reader, victors.get((one.event_id, one.character_id), ""), bisect(ends, one.event_id)
            )
            for one in told
        ]
        return beats, len(latest) > MOST_RETOLD

    def _fight_ends(self, told: list[Line]) -> list[int]:
        """The ids of the events among these lines that ended a fight, in order."""
        if not told:
            return []
        between = Event.objects.filter(
            campaign=self.campaign, pk__range=(told[0].event_id, told[-1].event_id)
        )
        ends = between.standing().filter(version_of=None, lines__kind__in=(FIGHT_ENDS, RESTED))
        return list(ends.order_by("pk").values_list("pk", flat=True))


class Day(NamedTuple):
    at: int
    entries: list[Entry]
    lines: list[Line]


def timeline(member: Member, before: int | None) -> tuple[list[Day], int | None]:
    """Whole days before the moment `before`, newest first, and the moment to go on from."""
    entries: QuerySet[Any] = Entry.objects.visible_to(member).exclude(at=None).order_by("-at", "-pk")
    lines = notable(member, (*TOLD, "night")).order_by("-at", "-pk")
    if before is not None:
        entries, lines = entries.filter(at__lt=before), lines.filter(at__lt=before)
    moments = sorted(
        (at for rows in (entries, lines) for at in rows.values_list("at", flat=True)[: TIMELINE_ROWS + 1]),
        reverse=True,
    )
    if not moments:
        return [], None
    since = moments[:TIMELINE_ROWS][-1] // DAY * DAY
    days: dict[int, Day] = {}
    for entry in entries.filter(at__gte=since).select_related("topic").defer("text", "gm_notes"):
        days.setdefault(entry.at // DAY, Day(entry.at, [], [])).entries.append(entry)
    latest = list(lines.filter(at__gte=since)[: MOST_ON_A_TIMELINE + 1])
    for cut in latest[MOST_ON_A_TIMELINE:]:
        latest[-1] = Line.of(EARLIER(), at=cut.at, event_id=cut.event_id)
    for line in read_by(member, reversed(latest)):
        days.setdefault(line.at // DAY, Day(line.at, [], [])).lines.append(line)
    more = entries.filter(at__lt=since).exists() or lines.filter(at__lt=since).exists()
    return [days[day] for day in sorted(days, reverse=True)], since if more else None
