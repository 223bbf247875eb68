"""A named roll, and the band that its total falls in."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from campaign.lines import Phrase, Secret
from campaign.words import Parts, total

ROLL = "{label}: {result}."
ROLL_SUMS = "{dice}{parts:terms} = {total:figure}{goal:?, {goal}}"


class Throw(NamedTuple):
    """What the dice alone gave. `shown` is their arithmetic, such as "97 + 12"."""

    value: int
    shown: str = ""
    botched: bool = False


class Cup(Protocol):
    """The dice that a ruleset throws for a check."""

    def throw(self, face: Callable[[int], int]) -> Throw:
        """Throw, calling `face(sides)` for each die in order."""

    def chances(self) -> Iterable[tuple[Throw, float]]:
        """Every throw with its probability."""


class Band(NamedTuple):
    """An outcome. `key` is one of critical_failure, failure, partial, success and outstanding."""

    key: str
    name: str
    level: int = 0

    @property
    def succeeded(self) -> bool:
        return self.key in ("success", "outstanding")

    @property
    def failed(self) -> bool:
        return self.key in ("failure", "critical_failure")


class Check(NamedTuple):
    """`steps` pairs each band above `lowest` with the least total that reaches it, ascending."""

    label: Phrase
    cup: Cup
    parts: Parts
    lowest: Band
    steps: Sequence[tuple[int, Band]] = ()
    goal: Phrase | Secret | str = ""
    # What the odds call a botched throw, if they show it apart.
    botch: str = ""

    @property
    def is_veiled(self) -> bool:
        """Whether its odds would tell its reader what they may not know."""
        return isinstance(self.goal, Secret) and not self.goal.is_open

    def judge(self, throw: Throw) -> "Roll":
        score, band = throw.value + total(self.parts), self.lowest
        for least, better in self.steps:
            if score >= least and not throw.botched:
                band = better
        return Roll(self, throw, score, band)


class Roll(NamedTuple):
    check: Check
    throw: Throw
    total: int
    band: Band

    @property
    def values(self) -> dict[str, Any]:
        """For a line with the templates `ROLL` and `ROLL_SUMS`."""
        check = self.check
        return {
            "label": check.label,
            "result": self.band.name or self.total,
            "dice": self.throw.shown,
            "parts": [part for part in check.parts if part[1]],
            "total": self.total,
            "goal": check.goal,
        }
