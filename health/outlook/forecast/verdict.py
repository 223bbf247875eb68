"""When a character or a company is fit, and how sure that is."""

import math
from typing import NamedTuple

from campaign.words import percent
from health.outlook.forecast.estimate import RUNS, Estimate

# The 95% margin of a share of RUNS, at its widest.
MARGIN = 1.96 * math.sqrt(0.25 / RUNS)


class Share(NamedTuple):
    """A share of the runs, with its 95% Wilson interval."""

    value: float

    @property
    def band(self) -> tuple[float, float]:
        weight = 1.96**2 / RUNS
        middle = (self.value + weight / 2) / (1 + weight)
        half = math.sqrt(weight * self.value * (1 - self.value) + weight**2 / 4) / (1 + weight)
        return max(0.0, middle - half), min(1.0, middle + half)

    def __str__(self) -> str:
        """What no run met with may still happen, so it never reads as a certainty."""
        least, most = self.band
        value = min(max(self.value, 1 / RUNS), 1 - 1 / RUNS)
        return percent(value) + f" ({100 * least:.0f} to {most:.0%})" * (0.01 <= value <= 0.99)


class Verdict(NamedTuple):
    """When someone is fit: `at` for certain, or as likely as not if it `is_estimate`."""

    at: int | None = None
    within: int = 0
    never: str = ""
    pending: bool = False
    is_estimate: bool = False
    # None where it would give a chance of death away. The moments then suppose that all recover.
    chance: Share | None = None
    # Nine runs in ten are fit by then.
    latest: int | None = None
    # The rations that it takes, beyond those carried.
    short: int = 0
    # For the GM: the chance that someone first catches the disease of the place.
    infection: float = 0.0


def estimated(estimates: list[Estimate], earliest: int, now: int, *, with_chance: bool) -> Verdict:
    """When all of these are fit. They recover independently, so their chances multiply."""
    until = min(one.until for one in estimates)
    moments = sorted({max(earliest, at) for one in estimates for at in one.fit if at <= until})
    chances = {
        at: math.prod(one.share_fit(at, RUNS if with_chance else one.fit.total()) for one in estimates)
        for at in moments
    }
    return Verdict(
        at=next((at for at, chance in chances.items() if chance >= 0.5), None),
        within=max(until, earliest) - now,
        is_estimate=True,
        chance=Share(max(chances.values(), default=0.0)) if with_chance else None,
        latest=next((at for at, chance in chances.items() if chance >= 0.9), None),
    )
