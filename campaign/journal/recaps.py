"""The chronicle's notable lines, as a night's recap and as a timeline."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from campaign.journal.full_text import standing_lines
from campaign.journal.markup import wiki_link
from campaign.journal.models import Entry, Topic
from campaign.journal.rendering import any_player
from campaign.lines import LineKind, Phrase
from campaign.lines.merging import sentence
from campaign.models import Event, Line, Member
from campaign.models.event import END_NIGHT, EventQuerySet, LineQuerySet, read_by
from campaign.models.folded import key_of
from campaign.time.clock import DAY
from campaign.words import count

TOLD = ("note", "fell", "died", "saved", "found", "foes", "days", "quest")
FOUGHT = LineKind("fought", "A fight lasts {time:span}.")
RECAP = "recap"
TIMELINE_ROWS = 60
_INLINE_MARKS = re.compile(r"[\\`*_\[<~]|&(?=#?\w+;)")
_BLOCK_MARKS = re.compile(r"^(\d+(?=[.)] )|(?=[#>+-]))")
FOUND_AGAIN = LineKind("found_again", "{line:clause}, {times} times.")


def notable(member: Member, stories: tuple[str, ...] = TOLD) -> LineQuerySet:
    return standing_lines(member, Q(story__in=stories))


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
    return None if not last or played.filter(event__gt=last).exists() else last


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
        public = self._lines(everyone)
        shared = {(line.pk, line.sentence) for line in public}
        rest = [line for line in self._lines(self.member) if (line.pk, line.sentence) not in shared]
        return f"{self._days()}\n\n{self._told(public, everyone)}".strip(), self._told(rest, self.member)

    def already_written(self) -> QuerySet[Entry]:
        """Dated entries with its title, and recaps of the day that it ended on."""
        day = self.ends // DAY * DAY
        alike = Q(folded=key_of(self.title)) | Q(tags__folded=RECAP, at__range=(day, day + DAY - 1))
        return Entry.objects.visible_to(self.member).filter(alike).exclude(at=None).distinct()

    def _lines(self, reader: Member) -> list[Line]:
        lines = notable(reader, (*TOLD, "fight")).filter(**self.span).select_related("character")
        return read_by(reader, lines)

    def _days(self) -> str:
        first, last = (self.campaign.calendar.day_name(moment) for moment in (self.begins, self.ends))
        days = self.ends // DAY - self.begins // DAY
        return (
            f"{count(days, 'day')} passed, from {first} to {last}." if days else f"It all happened on {last}."
        )

    def _told(self, lines: list[Line], reader: Member) -> str:
        names = Topic.objects.visible_to(reader).values_list("name", flat=True) if lines else []
        said = " ".join(line.sentence for line in lines)
        present = {name for name in names if name in said}
        paragraphs = []
        for day, that_day in groupby(_whole_fights(lines), lambda line: line.at // DAY):
            if self.ends // DAY != self.begins // DAY:
                paragraphs.append(f"## {self.campaign.calendar.day_name(day * DAY)}")
            for (_, finds, foes), run in groupby(that_day, _paragraph_of):
                told = " ".join(map(reader.reader.say, (_counted if finds else _together)(run)))
                paragraphs.append(_linked(f"Among the foes: {told}" if foes else told, present))
        return "\n\n".join(paragraphs)


def _paragraph_of(line: Line) -> tuple[int, bool, bool]:
    """A note stands alone. Finds run together, as does what befalls the party, and what befalls its foes."""
    if line.story == "note":
        return line.pk, False, False
    return 0, line.story == "found", bool(line.character and line.character.foe)


def _whole_fights(lines: list[Line]) -> list[Line]:
    """Rounds that follow one another are one fight, told where it began."""
    told: list[Line] = []
    fight, ends = Line(), None
    for line in lines:
        if line.story != "fight":
            told.append(line)
            continue
        if line.at != ends:
            told.append(fight := Line.of(FOUGHT(time=0), at=line.at))
        ends = line.at + line.values["time"]
        fight.values["time"] = ends - fight.at
    return told


def _together(lines: Iterable[Line]) -> Iterator[Phrase | str]:
    """Those who fare alike, one after another, share a sentence."""

    def fate(line: Line) -> object:
        return sentence(line.phrase).without("who") if line.phrase and line.phrase.kind.together else id(line)

    for shared, run in groupby(lines, fate):
        alike = list(run)
        names = {line.character_id: line.values.get("who") for line in alike}
        if isinstance(shared, Phrase) and shared.kind.together and len(names) > 1:
            yield shared.kind.together(**shared.values, who=list(names.values()))
        else:
            yield from (line.phrase or line.text for line in alike)


def _counted(lines: Iterable[Line]) -> list[Phrase | str]:
    finds = Counter(line.phrase or line.text for line in lines)
    return [find if times == 1 else FOUND_AGAIN(line=find, times=times) for find, times in finds.items()]


def _linked(sentences: str, names: set[str]) -> str:
    """Plain text as Markdown, with each name a link the first time. [[Links]] typed in a note stay links."""
    known = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    parts = re.split(rf"(\[\[[^\[\]]+\]\]|(?<!\w)(?:{known})(?!\w))", sentences)
    unlinked, written = set(names), []
    for place, part in enumerate(parts):
        if place % 2 and part in unlinked:
            unlinked.remove(part)
            written.append(wiki_link(part))
        else:
            written.append(part if place % 2 and part not in names else _INLINE_MARKS.sub(r"\\\g<0>", part))
    return _BLOCK_MARKS.sub(r"\1\\", "".join(written))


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
    for line in read_by(member, lines.filter(at__gte=since).reverse()):
        days.setdefault(line.at // DAY, Day(line.at, [], [])).lines.append(line)
    more = entries.filter(at__lt=since).exists() or lines.filter(at__lt=since).exists()
    return [days[day] for day in sorted(days, reverse=True)], since if more else None
