"""What the party has learnt of each herb in play, read from the chronicle's standing lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.journal.models import Alias
from campaign.lines import Phrase
from campaign.models import Line, Member
from campaign.models.event import read_by
from campaign.play.action import actions_of
from campaign.words import fold, listing
from characters.models import Character
from herbarium.actions.identifying import SpendsHerbs
from herbarium.models import Area, Herb
from herbarium.models.area import FINDS
from herbarium.models.dose import DOSE, DOSE_USED, IDENTIFIES


class Find(NamedTuple):
    at: int
    who: Character | None
    place: object
    verb: str = "found"

    @property
    def is_secret(self) -> bool:
        return bool(self.who and (self.who.hidden or self.who.foe))


class Help(NamedTuple):
    who: Character
    times: int
    latest: Line

    @property
    def is_secret(self) -> bool:
        return self.who.hidden or self.latest.secret


@dataclass
class FieldRecord:
    first: Find | None = None
    helps: dict[int, Help] = field(default_factory=dict)

    @property
    def helped(self) -> list[Help]:
        return list(self.helps.values())

    @property
    def helped_in_words(self) -> str:
        return listing(one.who.name for one in self.helped)

    def found(self, find: Find) -> None:
        if self.first is None or find.at < self.first.at:
            self.first = find

    def did_good(self, who: Character, line: Line) -> None:
        before = self.helps.get(who.pk)
        self.helps[who.pk] = Help(who, before.times + 1 if before else 1, line)


def _names(herbs: Sequence[Herb], member: Member) -> dict[str, int]:
    """A line has the name that a dose had then, which may be an old one, or that of a merged duplicate."""
    old = Alias.objects.visible_to(member).filter(topic__herb__in=herbs).values_list("folded", "topic__herb")
    # No dose is of a hidden herb that has the name of a known one.
    taken = Herb.objects.visible_to(member).order_by("-hidden").values_list("folded", "pk")
    return dict([*old, *taken])


def _told(lines: QuerySet[Line], member: Member) -> list[Line]:
    return read_by(member, lines.select_related("character").defer("character__notes", "character__gm_notes"))


def _doses(line: Line) -> Iterator[str]:
    for value in line.phrase.values.values() if line.phrase else ():
        if isinstance(value, Phrase) and value.kind is DOSE and value.values["name"]:
            yield fold(value.values["name"])


def _named_finds(herbs: Sequence[Herb], member: Member) -> Iterator[tuple[int, Find]]:
    """A find that was named later has no name in its line, so its entry remembers it."""
    named = [herb for herb in herbs if herb.found_at is not None]
    finders = Character.objects.visible_to(member).filter(**{} if member.is_gm else {"foe": False})
    who = finders.defer(*Character.prose).in_bulk({herb.found_by_id for herb in named})
    places = Area.objects.visible_to(member).in_bulk({herb.found_in_id for herb in named})
    for herb in named:
        yield herb.pk, Find(herb.found_at or 0, who.get(herb.found_by_id), places.get(herb.found_in_id))


def _treatments(member: Member) -> list[str]:
    actions = actions_of(member.campaign.ruleset_key).items()
    return [slug for slug, kind in actions if issubclass(kind, SpendsHerbs) and kind.is_treatment]


def _good_done(lines: list[Line], spent: str) -> Line | None:
    """A treatment tells of its patient, with any roll for them, just before it tells what it spent."""
    before = list(takewhile(lambda line: line.kind != spent, lines))
    rolls = [line for line in before if line.outcome]
    if not before or (rolls and rolls[-1].tone == "bad"):
        return None
    since = lines[lines.index(rolls[-1]) + 1 :] if rolls else lines
    about = (line for line in since if line.character_id == before[-1].character_id and line.kind != spent)
    return next(about, before[-1])


def field_records(herbs: Sequence[Herb], member: Member) -> dict[int, FieldRecord]:
    records, names = {herb.pk: FieldRecord() for herb in herbs}, _names(herbs, member)
    for pk, find in _named_finds(herbs, member):
        records[pk].found(find)
    standing = Line.objects.visible_to(member).filter(event__undone_at=None)
    spent = member.campaign.ruleset.spent.key
    kinds = [FINDS.key, IDENTIFIES.key, DOSE_USED.key, spent]
    used: dict[int, set[int]] = defaultdict(set)
    for line in _told(standing.filter(kind__in=kinds), member):
        for pk in {names.get(name, 0) for name in _doses(line)} & records.keys():
            if line.kind == FINDS.key and line.phrase:
                records[pk].found(Find(line.at, line.character, line.reader.say(line.phrase.values["area"])))
            elif line.kind == IDENTIFIES.key:
                records[pk].found(Find(line.at, line.character, None, "identified"))
            elif line.kind == DOSE_USED.key and line.character:
                records[pk].did_good(line.character, line)
            else:
                used[line.event_id].add(pk)
    told = _told(Line.objects.filter(event__in=used, event__action__in=_treatments(member)), member)
    readable = set(standing.filter(event__in=used).values_list("pk", flat=True))
    for event, lines in groupby(told, lambda line: line.event_id):
        if (result := _good_done(list(lines), spent)) and result.character and result.pk in readable:
            for pk in used[event]:
                records[pk].did_good(result.character, result)
    return records
