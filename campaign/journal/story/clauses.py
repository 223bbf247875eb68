"""Each line as a part of a sentence: with no capital unless it starts with a name."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign.lines import Phrase, Reader
from campaign.lines.kinds import VEILED
from campaign.lines.templates import fill
from campaign.models import Line
from campaign.words import listing

# The subjects with which a template may open. Two clauses with one subject can share it.
WHO, PARTY = "{who} ", "the party "
# The keys of the kinds that a recap gathers up.
FINDS, FOES_ADDED, FOES_SHOWN, BECOMES = "finds", "foes_added", "foes_shown", "becomes"
TRAVELS, ARRIVES = "travels", "travel_ends"
# Neither is told, but each parts one fight from the next.
FIGHT_ENDS, RESTED = "fight_ends", "rested"
IDENTIFIES, UNIDENTIFIED = "identifies", "unidentified_herb"
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLURALS = (("(?<=[mM])an$", "en"), ("(?<=l)f$", "ves"), ("(?<=ar|ie)f$", "ves"), ("(?<=[^aeiou])y$", "ies"))


class Clause(NamedTuple):
    whole: str
    # The same without its subject, if it opens with the one whom its line is about.
    predicate: str = ""


@dataclass
class Beat:
    """A line as one reader has it, with every secret settled."""

    line: Line
    reader: Reader
    # Who acted on its character in the same event, if that is a foe.
    victor: str = ""
    # How many times a fight has been ended before it.
    breaks: int = 0
    phrase: Phrase | None = field(init=False)

    def __post_init__(self) -> None:
        self.phrase = self.line.phrase and self.reader.share(self.line.phrase)
        if self.phrase and self.phrase.kind is VEILED and isinstance(self.phrase.values["line"], Phrase):
            self.phrase = self.phrase.values["line"]

    @property
    def kind(self) -> str:
        return self.phrase.kind.key if self.phrase else ""

    @property
    def story(self) -> str:
        return self.line.story

    @property
    def is_of_foe(self) -> bool:
        return bool(self.line.character and self.line.character.foe)

    def value(self, name: str) -> Any:
        return self.phrase.values.get(name) if self.phrase else None

    def word(self, name: str) -> str:
        return self.reader.say(self.value(name) or "")

    @property
    def clause(self) -> Clause:
        return self.retell(self.phrase) if self.phrase else Clause(self.line.text.removesuffix("."))

    def retell(self, phrase: Phrase) -> Clause:
        template = phrase.kind.recap or phrase.kind.text
        if not isinstance(template, str):
            return Clause(self.reader.say(phrase).removesuffix("."))

        def filled(part: str) -> str:
            return fill(part, phrase.values, self.reader).removesuffix(".")

        # Only the template loses its capital, so a name that fills its opening keeps its own.
        whole = filled(template[0].lower() + template[1:])
        subject = next((one for one in (WHO, PARTY) if template.startswith(one)), "")
        return Clause(whole, subject and filled(template.removeprefix(subject)))


def in_words(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)


def counted(number: int, noun: str) -> str:
    return f"{in_words(number)} {noun if number == 1 else plural(noun)}"


def plural(name: str) -> str:
    head, of, rest = name.partition(" of ")
    for ending, instead in _PLURALS:
        if re.search(ending, head) and not head.lower().endswith(("human", "shaman")):
            return re.sub(ending, instead, head) + of + rest
    if re.search("(ss|x|ch|sh)$", head):
        return f"{head}es{of}{rest}"
    return f"{head}s{of}{rest}" if re.search("(?<!dea)[a-rt-z]$", head) else name


def kind_of(name: str) -> str:
    """A foe's name without its number."""
    return re.sub(r" \d+$", "", name)


def _groups(names: list[str]) -> list[str]:
    kinds: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        kinds.setdefault(kind_of(name), []).append(name)
    return [counted(len(alike), kind) if alike[1:] else alike[0] for kind, alike in kinds.items()]


def band(names: list[str]) -> str:
    """Orc 1, Orc 2 and Grak as "two Orcs and Grak"."""
    return listing(_groups(names))


def brought_on(beats: list[Beat]) -> tuple[Counter[str], list[str]]:
    """How many foes of each kind these lines add, and the names of those that they show."""
    added: Counter[str] = Counter()
    for beat in beats:
        if beat.kind == FOES_ADDED and type(beat.value("count")) is int:
            added[beat.word("name")] += beat.value("count")
    return added, [beat.reader.say(name) for beat in beats for name in beat.value("foes") or ()]


def arrivals(beats: list[Beat]) -> str:
    added, shown = brought_on(beats)
    groups = [name if number == 1 else counted(number, name) for name, number in added.items()]
    return listing([*groups, *_groups(shown)])


def _dose(beat: Beat, key: str) -> str:
    """Its name or else its use, without how fresh it is. One that nobody knows has neither."""
    dose = beat.value(key)
    values = dose.values if isinstance(dose, Phrase) else {}
    if isinstance(use := values.get("use"), Phrase) and use.kind.key == UNIDENTIFIED:
        return ""
    return beat.reader.say(values.get("name") or use or dose or "")


def discovery(beat: Beat) -> str:
    """What a dose turns out to be."""
    who, seemed, real = beat.word("who"), _dose(beat, "seemed"), _dose(beat, "dose")
    if seemed:
        return f"{who} finds that what passed for {seemed} is really {real}"
    return f"{who} identifies an unknown herb as {real}"


def haul(beats: list[Beat]) -> str:
    """The doses of these finds."""
    doses = Counter(_dose(beat, "dose") or "an unknown herb" for beat in beats)
    return listing(f"{'a dose' if n == 1 else counted(n, 'dose')} of {name}" for name, n in doses.items())
