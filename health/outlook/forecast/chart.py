"""The geometry of a character's chart: points above, penalty below, over one axis of time."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from campaign.time.clock import DAY, HOUR, MINUTE
from campaign.words import capital, figure

LEFT, RIGHT = 32, 328
POINTS_AT, PENALTY_AT = (34, 104), (134, 164)
# The unit in which the axis is labelled, and the steps that it may take.
TICKS = [(MINUTE, "min", (15,)), (HOUR, "h", (1, 3, 12)), (DAY, "d", (1, 2, 5, 15, 30, 60))]
MOST_TICKS = 7
PIN_WIDTH = 14


class Spread(NamedTuple):
    """The middle run, between the runs that are a tenth from either end."""

    low: int
    middle: int
    high: int

    @classmethod
    def of(cls, counts: Iterable[tuple[int, int]]) -> "Spread":
        """From pairs of a value and how many runs had it."""
        values, runs = zip(*sorted(counts), strict=True)
        reached = list(accumulate(runs))
        return cls(*(values[bisect_right(reached, reached[-1] * part)] for part in (0.1, 0.5, 0.9)))

    def __str__(self) -> str:
        band = f" ({figure(self.low)} to {figure(self.high)})" if self.low != self.high else ""
        return figure(self.middle) + band


class Reading(NamedTuple):
    at: int
    points: Spread
    penalty: Spread
    fit: float
    dead: float | None


class Label(NamedTuple):
    """`place` is along the axis that it labels."""

    place: int
    text: str


class Panel(NamedTuple):
    key: str
    name: str
    top: int
    line: str
    band: str
    levels: list[Label]


class Chart(NamedTuple):
    panels: list[Panel]
    ticks: list[Label]
    pins: list[Label]
    # Where the character is fit, or dies.
    end: Label | None


def draw(
    readings: Sequence[Reading],
    name: str,
    most: int,
    milestones: Sequence[int],
    fit_at: int | None,
    dies_at: int | None,
) -> Chart:
    start, end = readings[0].at, readings[-1].at

    def x(moment: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * (moment - start) / (end - start))

    if dies_at is not None and dies_at <= end:
        readings = [*(one for one in readings if one.at < dies_at), readings[-1]._replace(at=dies_at)]
    points = [(x(one.at), one.points) for one in readings]
    # A penalty changes in steps, so each holds until the next reading.
    penalties = [(x(to.at), at.penalty) for pair in pairwise(readings) for at, to in (pair[:1] * 2, pair)]
    penalties.append((x(readings[-1].at), readings[-1].penalty))
    moment, word = (fit_at, "Fit") if dies_at is None else (dies_at, "Dies")
    return Chart(
        panels=[
            _panel("points", capital(name), POINTS_AT, points, most),
            _panel("penalty", "Penalty", PENALTY_AT, penalties, 0),
        ],
        ticks=_ticks(start, end, x),
        pins=_pins(x(at) for at in milestones if at <= end),
        end=Label(x(moment), word) if moment and start < moment <= end else None,
    )


def _panel(key: str, name: str, at: tuple[int, int], spreads: list[tuple[int, Spread]], most: int) -> Panel:
    values = [0, most, *(value for _, spread in spreads for value in spread)]
    (top, bottom), least, most = at, min(values), max(values)

    def y(value: int) -> int:
        return round(top + (bottom - top) * (most - value) / max(1, most - least))

    def path(points: Iterable[tuple[int, int]]) -> str:
        return " ".join(f"{x},{y(value)}" for x, value in points)

    outline = [*((x, one.high) for x, one in spreads), *((x, one.low) for x, one in reversed(spreads))]
    has_band = any(one.low != one.high for _, one in spreads)
    # Zero is labelled only where its label has room.
    levels = {most, least} | ({0} if min(y(0) - top, bottom - y(0)) > 10 else set())
    labels = [Label(y(level), figure(level)) for level in sorted(levels)]
    return Panel(
        key, name, top, path((x, one.middle) for x, one in spreads), path(outline) * has_band, labels
    )


def _ticks(start: int, end: int, x: Callable[[int], int]) -> list[Label]:
    steps = ((unit, name, step) for unit, name, sizes in TICKS for step in sizes)
    unit, name, step = next(one for one in steps if one[0] * one[2] * MOST_TICKS >= end - start)
    counts = range(step, (end - start) // unit + 1, step)
    return [Label(LEFT, "now"), *(Label(x(start + count * unit), f"{count} {name}") for count in counts)]


def _pins(places: Iterable[int]) -> list[Label]:
    """Numbered as the milestones are. Of those too close to tell apart, the first is shown."""
    pins: list[Label] = []
    for number, place in enumerate(places, 1):
        if not pins or place - pins[-1].place >= PIN_WIDTH:
            pins.append(Label(place, str(number)))
    return pins
