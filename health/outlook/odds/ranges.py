"""Saying in one line what several say that differ only in their figures."""

import re
from collections.abc import Sequence
from functools import lru_cache

from campaign.time.clock import UNITS

_SPAN = r"\d+ (?:round|minute|hour|day)s?\b"
_FIGURE = re.compile(rf"({_SPAN}(?: {_SPAN})*|−?\d+)")


@lru_cache(1024)
def shape(line: str) -> str:
    """What lines share that differ only in their figures."""
    return re.sub(r"s\b", "", _FIGURE.sub("#", line)).replace("# foot", "# feet")


def ranged(lines: Sequence[str]) -> str:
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
