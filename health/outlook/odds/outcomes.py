"""The exact chance of each outcome of an action, from playing every one of them on a fork."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol, runtime_checkable

from campaign.dice import Band, Check, Roll, Throw
from campaign.lines import LineKind, Phrase
from campaign.lines.merging import REPEATED, ranged, sentence, shape
from campaign.play.action import Action
from campaign.play.log import Offer
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.words import terms
from characters.models import Character
from health.forms import HealerAction
from health.models import patient_of
from health.models.patient import BECOMES, IS_NO_LONGER
from health.outlook.dice import BEST, Branching, Chances, Loaded, branches
from health.outlook.forks import Untallied, keep_loaded, patients_for, rehearse, stand_in, told_to
from health.outlook.prognosis import prognosis_for
from health.outlook.projection import gain_in_words

MOST_BRANCHES = 400
# An opposed check branches on every total. Counting it as this many lets three of them through.
WIDEST_CHECK = 7
MOST_TARGETS = 12
MOST_FACES_SHOWN = 12
MOST_ENDINGS = 6
UNDECIDED = LineKind("undecided", "Further rolls decide the rest.")()
CHOICE = LineKind("choice", "Then a choice: {choices:join ; }.")
OFFERED = LineKind("offered", "{name}{sorts:? ({sorts:or})}")

Telling = tuple[Phrase, ...]
Words = tuple[str, ...]


class Branch(NamedTuple):
    chance: float
    rolls: list[Roll]
    meaning: Telling
    # The same as separate facts, with a line for each new condition.
    facts: Telling


class Outcome(NamedTuple):
    chance: float
    meaning: Words = ()
    band: Band | None = None


class Odds(NamedTuple):
    """`bands` are those of the first check. `endings` are given where that check does not settle it."""

    check: Check | None
    bands: list[Outcome]
    endings: list[Outcome]
    always: Words
    # There were too many endings to read, so these are single facts, of which several can come true.
    overlap: bool = False
    # No roll was left out as one that its reader may not weigh.
    is_whole: bool = True

    @property
    def sums(self) -> str:
        if self.check is None:
            return ""
        return ", ".join(filter(None, [terms(self.check.parts).strip(), str(self.check.goal)]))


@runtime_checkable
class SpendsOnce(Protocol):
    """An action on several characters that spends something on the first alone."""

    # The changes to its form for the others.
    def after_the_first(self) -> dict[str, Any]: ...


@runtime_checkable
class Lengthy(Protocol):
    """An action that repeats a check, and can work out what comes of more than could be played out."""

    # The changes to its form that leave only the first check.
    def first_step(self) -> dict[str, Any]: ...

    def is_long(self) -> bool: ...

    def long_odds(self) -> list[Outcome]:
        """Asked of a stand-in, which it may use up."""


class Undecided(Exception):
    """These dice will not follow the rules any further."""


class Exact(Branching):
    """Gives up on a branch that has grown too wide, or that comes to a roll which is not to be seen."""

    def __init__(self, *args: Any, with_secrets: bool) -> None:
        super().__init__(*args)
        self.with_secrets, self.width, self.met_veil = with_secrets, 1, False

    def choose(self, chances: Chances, check: Check | None, secret: bool) -> Throw:
        self.width *= min(len(chances), WIDEST_CHECK) if check else len(chances)
        self.met_veil = bool(check and check.is_veiled)
        if self.met_veil or self.width > MOST_BRANCHES or (secret and not self.with_secrets):
            raise Undecided
        return super().choose(chances, check, secret)


class ChecksOnly(Branching):
    """Branches on checks alone, since the size of an effect has no bearing on whether it works."""

    def choose(self, chances: Chances, check: Check | None, secret: bool) -> Throw:
        return super().choose(chances, check, secret) if check else chances[0][0]


def chances_of_success(action: Action) -> tuple[float, float]:
    """That a treatment's last roll does not fail, and that it is a full success."""
    works = succeeds = 0.0
    for dice in branches(ChecksOnly):
        rehearse(action, dice)
        works += dice.chance * (not dice.rolls[-1].band.failed)
        succeeds += dice.chance * dice.rolls[-1].band.succeeded
    return works if getattr(action, "partial_works", True) else succeeds, succeeds


def odds_of(action: Action) -> list[Odds]:
    """One set for each character who rolls apart from the others. Raises Refusal as the action would."""
    targets = action.cleaned_data.get("who")
    if isinstance(targets, list) and len(targets) > 1 and not action.moves_time:
        return _each_alone(action, targets)
    if isinstance(action, Lengthy) and action.is_long():
        return _at_length(action)
    return _odds(action)


def _at_length(action: Any) -> list[Odds]:
    rehearse(action, Loaded(BEST))  # For its refusals.
    facts = stand_in(action, _could_cut_short(action)).long_odds()  # type: ignore[attr-defined]
    return [
        Odds(first.check, [one._replace(meaning=()) for one in first.bands], facts, (), overlap=True)
        for first in _odds(action, **action.first_step())
    ]


def _each_alone(action: Action, targets: list[Any]) -> list[Odds]:
    # One who alone would be refused may be passed over among several, so only the whole can refuse.
    rehearse(action, Loaded(BEST))
    found: list[Odds] = []
    for target in targets[:MOST_TARGETS]:
        with suppress(Refusal):
            spent = action.after_the_first() if found and isinstance(action, SpendsOnce) else {}
            found += _odds(action, who=[target], **spent)
    return found


def _could_cut_short(action: Action) -> list[Character]:
    """Of the rest of the party, only one in danger could."""
    at_risk = prognosis_for(action.party).is_at_risk
    others = [one for one in patients_for(action.party, action.member) if at_risk(one.patient)]
    return others * action.moves_time


def _odds(action: Action, **changed: Any) -> list[Odds]:
    others, meaning_of = _could_cut_short(action), _reader(action)
    found, is_whole = [], True
    for dice in branches(partial(Exact, with_secrets=action.member.is_gm)):
        double = stand_in(action, others, **changed)
        fork = double.party
        # What time brings back meanwhile would read as the work of the roll.
        fork.log = Untallied(fork.campaign)
        try:
            double.run(dice)
            meaning = meaning_of(fork)
        except Undecided:
            meaning = (*_lines(action, fork), UNDECIDED)
        keep_loaded(action.party, fork)
        is_whole &= not dice.met_veil
        found.append(Branch(dice.chance, dice.rolls, meaning, _facts(action.party, fork, meaning)))
    says_nothing = all(not one.rolls and one.meaning == (UNDECIDED,) for one in found)
    if says_nothing or (UNDECIDED in found[0].meaning and len(found) == 1):
        return []
    return [_summed(found)._replace(is_whole=is_whole)]


def _lines(action: Action, fork: Party) -> Telling:
    lines = (told.phrase for told in told_to(action.member, fork) if told.total is None)
    # Dates cannot be merged into a range, and the time taken is said beside them.
    return tuple(fork.reader.share(sentence(line).without("until")) for line in lines)


def _reader(action: Action) -> Callable[[Party], Telling]:
    """What a fork has to say: its lines, what a treatment has bought, and the choices that it offers."""
    gains: dict[Telling, Any] = {}

    def meaning_of(fork: Party) -> Telling:
        lines, choice = _lines(action, fork), None
        if isinstance(action, HealerAction) and lines not in gains:
            gains[lines] = gain_in_words(action.who, fork.twin(action.who), action.member)
        # After several rolls, who may choose what would split endings that are otherwise alike.
        is_one_roll = sum(told.total is not None for told in fork.log.lines) <= 1
        if is_one_roll and fork.log.offers:
            choice = _choice(fork.log.offers)
        return tuple(filter(None, (*lines, gains.get(lines), choice)))

    return meaning_of


def _choice(offers: list[Offer]) -> Phrase:
    """Offers of one group name it once."""
    groups: dict[str, list[str]] = defaultdict(list)
    for offer in offers:
        groups[offer.group or offer.label] += [offer.label] * bool(offer.group)
    return CHOICE(choices=[OFFERED(name=name, sorts=sorts) for name, sorts in groups.items()])


def _facts(party: Party, fork: Party, meaning: Telling) -> Telling:
    lines = [line.without("aside") for line in meaning if line.kind not in (BECOMES, IS_NO_LONGER)]
    for one in party.characters:
        if (twin := fork.twin(one)) is not one:
            gained = twin.patient.conditions - patient_of(one).conditions - {"dead"}
            lines += [BECOMES(who=twin, conditions=[name]) for name in twin.patient.names_of(gained)]
    return tuple(lines)


def _summed(found: list[Branch]) -> Odds:
    always = tuple(line for line in found[0].meaning if all(_says_once(one, line) for one in found))
    found = [one._replace(meaning=tuple(m for m in one.meaning if m not in always)) for one in found]
    sure = tuple(map(str, always))
    if len(found) == 1 and not found[0].rolls:
        return Odds(None, [], [], (*sure, *map(str, found[0].meaning)))
    if not all(one.rolls for one in found):
        few = len(found) <= MOST_FACES_SHOWN
        return Odds(None, [], _endings(found, (lambda line: line) if few else shape), sure)
    by_band: dict[Band, list[Branch]] = defaultdict(list)
    for one in reversed(found):
        roll = one.rolls[0]
        botch = roll.throw.botched and roll.check.botch
        by_band[roll.band._replace(name=botch) if botch else roll.band].append(one)
    within = {band: _endings(alike[::-1], shape) for band, alike in by_band.items() if band.name}
    settled = bool(within) and all(len(endings) == 1 for endings in within.values())
    bands = [
        Outcome(sum(one.chance for one in endings), endings[0].meaning if settled else (), band)
        for band, endings in within.items()
    ]
    check, endings = found[0].rolls[0].check, [] if settled else _endings(found, shape)
    if len(endings) <= MOST_ENDINGS:
        return Odds(check, bands, endings, sure)
    facts = [
        one._replace(meaning=(fact,))
        for one in found
        for fact in {shape(line): line for line in one.facts if line not in always}.values()
    ]
    return Odds(check, bands, sorted(_endings(facts, shape), reverse=True), sure, overlap=True)


def _says_once(branch: Branch, line: Phrase) -> bool:
    return line in branch.meaning and list(map(shape, branch.meaning)).count(shape(line)) == 1


def _endings(found: Iterable[Branch], likeness: Callable[[Phrase], Hashable]) -> list[Outcome]:
    """Branches that end alike, added up, the highest rolls first."""
    groups: dict[tuple, list[Branch]] = defaultdict(list)
    for one in reversed(list(found)):
        groups[tuple(map(likeness, one.meaning))].append(one)
    return [
        Outcome(sum(one.chance for one in alike), _merged(alike, likenesses))
        for likenesses, alike in groups.items()
    ]


def _merged(alike: list[Branch], likenesses: tuple) -> Words:
    """What these branches say, with a line that recurs, as in each minute of a run, said once."""
    lines: dict[Hashable, list[Phrase]] = defaultdict(list)
    for one in alike:
        for likeness, line in zip(likenesses, one.meaning, strict=True):
            lines[likeness].append(line)
    merged = [(ranged(lines[likeness]), times) for likeness, times in Counter(likenesses).items()]
    return tuple(str(line if times == 1 else REPEATED(line=line, times=times)) for line, times in merged)
