"""Dice for looking ahead. They throw no faces: they choose among a roll's outcomes."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from campaign.dice import Band, Check, Cup, Dice, Formula, Roll, Throw
from campaign.lines import Phrase
from campaign.words import total

# One throw for each outcome, lowest first, with the outcome's probability.
Chances = Sequence[tuple[Throw, float]]
Result = TypeVar("Result")


def check_chances(check: Check) -> Chances:
    return _by_band(cast(Any, check.cup), total(check.parts), check.lowest, tuple(check.steps))


@lru_cache(512)
def _by_band(cup: Cup, bonus: int, lowest: Band, steps: tuple[tuple[int, Band], ...]) -> Chances:
    check = Check(cast(Any, None), cup, [("", bonus)], lowest, steps)
    found: dict[object, tuple[Throw, float]] = {}
    for throw, chance in sorted(cup.chances(), key=lambda pair: (not pair[0].botched, pair[0].value)):
        # A check with no bands is made for its total.
        outcome = check.judge(throw).band if steps else throw.value, throw.botched
        first, so_far = found.get(outcome, (throw, 0.0))
        found[outcome] = first, so_far + chance
    return list(found.values())


@lru_cache(64)
def effect_chances(formula: Formula) -> Chances:
    totals = {formula.added: 1.0}
    for _ in range(formula.dice):
        further: dict[int, float] = defaultdict(float)
        for so_far, chance in totals.items():
            for face in range(1, formula.sides + 1):
                further[so_far + face] += chance / formula.sides
        totals = further
    return [(Throw(value), chance) for value, chance in sorted(totals.items())]


class Choosing(Dice):
    def __init__(self) -> None:
        super().__init__()
        self.rolls: list[Roll] = []
        self.used = False

    def choose(self, chances: Chances, check: Check | None, secret: bool) -> Throw:
        raise NotImplementedError

    def check(self, check: Check, secret: bool = False) -> Roll:
        self.used = True
        self.rolls.append(check.judge(self.choose(check_chances(check), check, secret)))
        return self.rolls[-1]

    def effect(self, formula: Formula, label: Phrase, secret: bool = False) -> Throw:
        if not formula.dice:
            return Throw(formula.added)
        self.used = True
        return self.choose(effect_chances(formula), None, secret)


class Luck(NamedTuple):
    """Every check at its best or worst, and every other die at its highest or lowest."""

    passes: bool
    high: bool
    # The key of a check that goes the other way.
    but: str = ""


# A high die is bad when it is damage and good when it is time to live, so there are four extremes.
BEST, WORST = Luck(passes=True, high=False), Luck(passes=False, high=True)
LUCKS = (BEST, WORST, Luck(passes=False, high=False), Luck(passes=True, high=True))


class Loaded(Choosing):
    def __init__(self, luck: Luck) -> None:
        super().__init__()
        self.luck = luck

    def choose(self, chances: Chances, check: Check | None, secret: bool) -> Throw:
        is_highest = self.luck.passes != (check.label.key == self.luck.but) if check else self.luck.high
        return chances[-1 if is_highest else 0][0]


class Unrolled(Exception):
    def __init__(self, chances: Chances) -> None:
        self.chances = chances


class Following(Choosing):
    """Takes the outcomes that `path` numbers, and raises Unrolled at any further roll."""

    def __init__(self, path: tuple[int, ...]) -> None:
        super().__init__()
        self.path = iter(path)

    def choose(self, chances: Chances, check: Check | None, secret: bool) -> Throw:
        if (index := next(self.path, None)) is None:
            raise Unrolled(chances)
        return chances[index][0]


class Branching(Choosing):
    """Follows `path`, then the first outcome of each further roll, and leaves the others in `pending`."""

    def __init__(self, path: tuple[int, ...], chance: float, pending: list[Any]) -> None:
        super().__init__()
        self.path, self.chance, self.pending = path, chance, pending
        self.depth = 0

    def choose(self, chances: Chances, check: Check | None, secret: bool) -> Throw:
        if self.depth == len(self.path):
            ways = [((*self.path, index), self.chance * part) for index, (_, part) in enumerate(chances)]
            self.path, self.chance = ways[0]
            self.pending += reversed(ways[1:])
        self.depth += 1
        return chances[self.path[self.depth - 1]][0]


class Checking(Branching):
    """Branches on checks alone, where the other dice decide nothing that is asked."""

    def choose(self, chances: Chances, check: Check | None, secret: bool) -> Throw:
        return super().choose(chances, check, secret) if check else chances[0][0]

    def has_failed(self, since: int = 0) -> bool:
        """Whether any check has, leaving out the first `since`."""
        return not all(roll.band.succeeded for roll in self.rolls[since:])


def branches(kind: Callable[..., Result]) -> Iterator[Result]:
    """Dice for each way that things can go, lowest first. Play each out before asking for the next."""
    pending = [((), 1.0)]
    while pending:
        yield kind(*pending.pop(), pending)
