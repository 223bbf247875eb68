"""D1-D3: the open-ended d100, Skill Rolls and saves."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from campaign.dice import Band, Check, Throw
from campaign.lines import LineKind, Phrase
from campaign.words import Parts
from health.darkmaster.hero.figures import stepped

CRITICAL_FAILURE = Band("critical_failure", "Critical Failure")
FAILURE = Band("failure", "Failure")
PARTIAL = Band("partial", "Partial Success")
SUCCESS = Band("success", "Success")
OUTSTANDING = Band("outstanding", "Outstanding Success")
SKILL_STEPS = ((5, FAILURE), (75, PARTIAL), (100, SUCCESS), (175, OUTSTANDING))

DIFFICULTIES = {
    0: "Standard",
    -10: "Challenging",
    -20: "Hard",
    -30: "Very Hard",
    -40: "Extremely Hard",
    -50: "Heroic",
    -70: "Insane",
}
TAKING_THE_TIME = ("Taking the Time", 20)
LOW, HIGH = 5, 96
# A longer chain comes once in 25 billion throws.
LONGEST_COUNTED_CHAIN = 8

NEEDS = LineKind("darkmaster.needs", "needs {least} at level {level}")


@dataclass(frozen=True)
class OpenEnded:
    # F1: a first die up to this is a fumble, and ends the throw.
    clumsy: int = 0

    def throw(self, face: Callable[[int], int]) -> Throw:
        first = face(100)
        if first <= self.clumsy:
            return Throw(first, f"d100 {first}", botched=True)
        sign = 1 if first >= HIGH else -1 if first <= LOW else 0
        chain = [face(100)] if sign else []
        while chain and chain[-1] >= HIGH:
            chain.append(face(100))
        shown = f" {'+' if sign > 0 else '−'} ".join(map(str, [first, *chain]))
        return Throw(first + sign * sum(chain), f"d100 {shown}")

    def chances(self) -> list[tuple[Throw, float]]:
        return _open_ended_chances(self.clumsy)


class Plain:
    def throw(self, face: Callable[[int], int]) -> Throw:
        return Throw(value := face(100), f"d100 {value}")

    def chances(self) -> list[tuple[Throw, float]]:
        return [(Throw(face), 0.01) for face in range(1, 101)]


@cache
def _open_ended_chances(clumsy: int) -> list[tuple[Throw, float]]:
    ended: dict[int, float] = defaultdict(float)
    going = {0: 1.0}
    for _ in range(LONGEST_COUNTED_CHAIN):
        still: dict[int, float] = defaultdict(float)
        for so_far, chance in going.items():
            for face in range(1, 101):
                (still if face >= HIGH else ended)[so_far + face] += chance / 100
        going = still
    values: dict[int, float] = defaultdict(float, dict.fromkeys(range(max(LOW, clumsy) + 1, HIGH), 0.01))
    for chain, chance in ended.items():
        for offset in range(LOW):
            values[HIGH + offset + chain] += chance / 100
            if LOW - offset > clumsy:
                values[LOW - offset - chain] += chance / 100
    fumbles = [(Throw(1, botched=True), clumsy / 100)] if clumsy else []
    return fumbles + [(Throw(value), chance) for value, chance in sorted(values.items())]


D100, PLAIN_D100 = OpenEnded(), Plain()


def difficulty(value: int) -> tuple[str, int]:
    return DIFFICULTIES[value], value


def skill_check(label: Phrase, parts: Parts) -> Check:
    return Check(label, D100, parts, CRITICAL_FAILURE, SKILL_STEPS)


def save_check(label: Phrase, parts: Parts, level: int, wins_ties: bool) -> Check:
    goal = 50 + stepped(level)
    least = goal if wins_ties else goal + 1
    return Check(label, D100, parts, FAILURE, ((least, SUCCESS),), NEEDS(least=least, level=level))
