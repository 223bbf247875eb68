"""The six columns, and the arithmetic of their sizes, losses and locks (B4, B5, B7)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from campaign.lines import LineKind, Phrase
from campaign.time.clock import DAY as ONE_DAY
from campaign.time.clock import HOUR as ONE_HOUR
from campaign.time.clock import MINUTE

COLUMNS = BREATHER, TIRED, HOUR, DAY, WOUND, LIFE = range(6)
STAMINA, WOUNDS = COLUMNS[:WOUND], COLUMNS[WOUND:]
SLOWEST_FIRST = STAMINA[::-1]
NAMES = ("Breather", "Tired", "Hour", "Day", "Wound", "Life")
KEYS = tuple(name.lower() for name in NAMES)
# The rounds of rest in which one point returns.
PERIODS = (1, 5 * MINUTE, ONE_HOUR, ONE_DAY, 7 * ONE_DAY, 30 * ONE_DAY)
BREATHER_SIZE = 5
# Points are dealt out one at a time, so a grid must stay of a size that a loop can cross.
MOST_POINTS = 10_000

# A figure for each column.
Points = Sequence[int]

POINTS = LineKind("battleaxe.points", "{points} {column}")


def blank() -> list[int]:
    return [0] * len(COLUMNS)


def listed(points: Points) -> list[Phrase]:
    """Such as 5 Breather and 1 Tired."""
    return [POINTS(points=n, column=name) for name, n in zip(NAMES, points, strict=True) if n]


@lru_cache(1024)
def sizes(wounds: int, stamina: int) -> tuple[int, ...]:
    """Points are dealt in turn, so an odd one falls to the slower column."""
    return BREATHER_SIZE, stamina // 3, (stamina + 1) // 3, (stamina + 2) // 3, wounds // 2, (wounds + 1) // 2


def in_turn(points: int, room: Points, order: Iterable[int]) -> list[int]:
    """Share out `points`, filling each column's `room` before the next. Any surplus is left out."""
    shares = blank()
    for column in order:
        shares[column] = min(points, room[column])
        points -= shares[column]
    return shares


def across(points: int, room: Points, order: Sequence[int]) -> list[int]:
    """Share out `points` one to a column, round and round."""
    shares = blank()
    while points and (with_room := [column for column in order if shares[column] < room[column]]):
        for column in with_room[:points]:
            shares[column] += 1
            points -= 1
    return shares


@lru_cache(4096)
def locks(size: tuple[int, ...], wound_lost: int, life_lost: int) -> tuple[int, ...]:
    by_wounds = in_turn(wound_lost, size, SLOWEST_FIRST)
    return *(max(by_wounds[column], min(life_lost, size[column])) for column in STAMINA), 0, 0
