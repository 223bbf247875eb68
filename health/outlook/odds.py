"""The exact chance of each outcome of an action, from playing every one of them on a fork."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from campaign.clock import UNITS
from campaign.dice import Band, Check, Roll, Throw
from campaign.play.action import Action
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.words import terms
from health.forms import Care
from health.models import patient_of
from health.outlook.course import gain_in_words
from health.outlook.dice import BEST, Branching, Chances, Loaded, branches
from health.outlook.forks import patients_for, rehearse, told_to
from health.outlook.prognosis import prognosis_for

MOST_BRANCHES = 400
# An opposed check branches on every total. Counting it as this many lets three of them through.
WIDEST_CHECK = 7
MOST_TARGETS = 12
MOST_FACES_SHOWN = 12
MOST_ENDINGS = 6
UNDECIDED = "Further rolls decide the rest."
_SPAN = r"\d+ (?:round|minute|hour|day)s?\b"
_FIGURE = re.compile(rf"({_SPAN}(?: {_SPAN})*|−?\d+)")

Meaning = tuple[str, ...]


class Branch(NamedTuple):
    chance: float
    rolls: list[Roll]
    meaning: Meaning
    # The same as separate facts, with a line for each new condition.
    facts: Meaning


class Outcome(NamedTuple):
    chance: float
    meaning: Meaning = ()
    band: Band | None = None


class Odds(NamedTuple):
    """`bands` are those of the first check. `endings` are given where that check does not settle it."""

    check: Check | None
    bands: list[Outcome]
    endings: list[Outcome]
    always: Meaning
    # There were too many endings to read, so these are single facts, of which several can come true.
    overlap: bool = False

    @property
    def sums(self) -> str:
        if self.check is None:
            return ""
        return ", ".join(filter(None, [terms(self.check.parts).strip(), self.check.goal]))


class Undecided(Exception):
    """These dice will not follow the rules any further."""


class Exact(Branching):
    """Gives up on a branch that has grown too wide, or that comes to a roll which is not to be seen."""

    def __init__(self, *args: Any, with_secrets: bool) -> None:
        super().__init__(*args)
        self.with_secrets, self.width = with_secrets, 1

    def choose(self, chances: Chances, check: Check | None, secret: bool) -> Throw:
        self.width *= min(len(chances), WIDEST_CHECK) if check else len(chances)
        if self.width > MOST_BRANCHES or (secret and not self.with_secrets):
            raise Undecided
        return super().choose(chances, check, secret)


def _by_chance(weight: float, chances: Chances) -> list[tuple[int, float]]:
    return [(index, weight * chance) for index, (_, chance) in enumerate(chances)]


def odds_of(action: Action) -> list[Odds]:
    """One set for each character who rolls apart from the others. Raises Refusal as the action would."""
    targets = action.cleaned_data.get("who")
    if isinstance(targets, list) and len(targets) > 1 and not action.moves_time:
        return _each_alone(action, targets)
    return _odds(action)


def _each_alone(action: Action, targets: list[Any]) -> list[Odds]:
    # One who alone would be refused may be passed over among several, so only the whole can refuse.
    rehearse(action, Loaded(BEST))
    found: list[Odds] = []
    for target in targets[:MOST_TARGETS]:
        with suppress(Refusal):
            # A hero point is spent on the first check alone.
            found += _odds(action, who=[target], **({"hero": False} if found else {}))
    return found


def _odds(action: Action, **changed: Any) -> list[Odds]:
    # Of the rest of the party, only one in danger could cut the action short.
    at_risk = prognosis_for(action.party).is_at_risk
    others = [one for one in patients_for(action.party, action.member) if at_risk(one.patient)]
    others *= action.moves_time
    meaning_of = _reader(action)
    found = []
    for dice in branches(1.0, _by_chance, partial(Exact, with_secrets=action.member.is_gm)):
        try:
            fork = rehearse(action, dice, others, **changed)
            meaning = meaning_of(fork)
            facts = _facts(action.party, fork, meaning)
        except Undecided:
            meaning = facts = (UNDECIDED,)
        found.append(Branch(dice.weight, dice.rolls, meaning, facts))
    return [] if found[0].meaning == (UNDECIDED,) and len(found) == 1 else [_summed(found)]


def _reader(action: Action) -> Callable[[Party], Meaning]:
    """What a fork has to say: its lines, the choices that it offers, and what a treatment has bought."""
    gains: dict[Meaning, str] = {}

    def meaning_of(fork: Party) -> Meaning:
        texts = (told.text for told in told_to(action.member, fork) if told.total is None)
        # Dates cannot be merged into a range, and the time taken is said beside them.
        lines = tuple(re.sub(r", until .*\d\d:\d\d", "", text) for text in texts)
        # After several rolls, who may choose what would split endings that are otherwise alike.
        is_one_roll = sum(told.total is not None for told in fork.log.lines) <= 1
        if is_one_roll and (offers := [offer.label for offer in fork.log.offers]):
            lines += (f"Then a choice: {'; '.join(offers)}.",)
        if isinstance(action, Care) and lines not in gains:
            gains[lines] = gain_in_words(action.who, fork.twin(action.who), action.member)
        return (*lines, gains[lines]) if gains.get(lines) else lines

    return meaning_of


def _facts(party: Party, fork: Party, meaning: Meaning) -> Meaning:
    pairs = [(one, twin) for one in party.characters if (twin := fork.twin(one)) is not one]
    announcements = tuple(f"{twin} is " for _, twin in pairs)
    lines = [re.sub(r" \(.*\)", "", line) for line in meaning if not line.startswith(announcements)]
    for one, twin in pairs:
        gained = twin.patient.conditions - patient_of(one).conditions - {"dead"}
        lines += [f"{twin} is {name}." for name in twin.patient.names_of(gained)]
    return tuple(lines)


def _summed(found: list[Branch]) -> Odds:
    always = tuple(line for line in found[0].meaning if all(line in one.meaning for one in found))
    found = [one._replace(meaning=tuple(m for m in one.meaning if m not in always)) for one in found]
    if len(found) == 1 and not found[0].rolls:
        return Odds(None, [], [], always)
    if not all(one.rolls for one in found):
        few = len(found) <= MOST_FACES_SHOWN
        return Odds(None, [], _endings(found, str if few else _shape), always)
    by_band: dict[Band, list[Branch]] = defaultdict(list)
    for one in reversed(found):
        band, botched = one.rolls[0].band, one.rolls[0].throw.botched
        by_band[band._replace(name="Bodge") if botched and band.name else band].append(one)
    within = {band: _endings(alike[::-1], _shape) for band, alike in by_band.items() if band.name}
    settled = bool(within) and all(len(endings) == 1 for endings in within.values())
    bands = [
        Outcome(sum(one.chance for one in endings), endings[0].meaning if settled else (), band)
        for band, endings in within.items()
    ]
    check, endings = found[0].rolls[0].check, [] if settled else _endings(found, _shape)
    if len(endings) <= MOST_ENDINGS:
        return Odds(check, bands, endings, always)
    facts = [
        one._replace(meaning=(fact,))
        for one in found
        for fact in {_shape(line): line for line in one.facts if line not in always}.values()
    ]
    return Odds(check, bands, sorted(_endings(facts, _shape), reverse=True), always, overlap=True)


def _shape(line: str) -> str:
    """What lines share that differ only in their figures."""
    return re.sub(r"s\b", "", _FIGURE.sub("#", line)).replace("# foot", "# feet")


def _endings(found: Iterable[Branch], likeness: Callable[[str], str]) -> list[Outcome]:
    """Branches that end alike, added up, the highest rolls first."""
    groups: dict[Meaning, list[Branch]] = defaultdict(list)
    for one in reversed(list(found)):
        groups[tuple(map(likeness, one.meaning))].append(one)
    return [
        Outcome(
            sum(one.chance for one in alike),
            tuple(map(_ranged, zip(*(o.meaning for o in alike), strict=True))),
        )
        for alike in groups.values()
    ]


def _ranged(lines: Sequence[str]) -> str:
    """One line for several of one shape, such as "Held for 6 rounds to 10 minutes"."""
    split = [_FIGURE.split(line) for line in dict.fromkeys(lines)]
    pieces = []
    for index, variants in enumerate(zip(*split, strict=False)):
        if index % 2:
            least, most = min(variants, key=_size), max(variants, key=_size)
            pieces.append(least if least == most else f"{least} to {most}")
        else:
            pieces.append(max(variants, key=lambda words: (len(words), variants.count(words))))
    return "".join(pieces)


def _size(text: str) -> int:
    amounts = re.findall(r"(-?\d+) ?([a-z]*)", text.replace("−", "-"))
    return sum(int(number) * UNITS.get(unit, 1) for number, unit in amounts)
