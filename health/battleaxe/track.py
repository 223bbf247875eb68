"""Where things stand on the picture of a chase, in percent of its width."""

from itertools import count
from typing import NamedTuple

from health.battleaxe.models import Chase

START, END = 7, 93
MOST_STEPS = 6


class Track(NamedTuple):
    """The chaser stands at the start, and the quarry as far along as the gap is wide."""

    chaser: int
    quarry: int
    # Each mark's place, and its distance in feet.
    marks: list[tuple[int, int]]

    @staticmethod
    def of(chase: Chase) -> "Track":
        round_numbers = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in round_numbers if step * MOST_STEPS >= chase.widest_gap)
        length = -(-chase.widest_gap // step) * step

        def place(feet: int) -> int:
            return START + round((END - START) * feet / length)

        return Track(START, place(chase.gap), [(place(feet), feet) for feet in range(0, length + 1, step)])
