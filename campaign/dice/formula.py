"""Dice as people write them: "2d10", "D5", "1d10 + 2", "3d10 minutes"."""

import re
from functools import lru_cache
from typing import NamedTuple

from campaign.time.clock import DAY, LONGEST_SPAN, UNIT_NAMES, UNITS, spell
from campaign.words import tidy

MOST_DICE = 20
MOST_SIDES = 100
MOST_ADDED = 1000


class Formula(NamedTuple):
    dice: int
    sides: int
    added: int = 0

    @staticmethod
    @lru_cache(256)
    def read(text: str) -> "Formula":
        """Raises ValueError with a sentence."""
        text = tidy(text).lower().replace("d%", "d100")
        if re.fullmatch(r"\+?\d{1,9}", text):
            formula = Formula(0, 0, int(text))
        elif found := re.fullmatch(r"(\d{1,9})? ?d ?(\d{1,9})(?: ?([+-]) ?(\d{1,9}))?", text):
            number, sides, sign, added = found.groups(default="")
            formula = Formula(int(number or 1), int(sides), int(sign + added or 0))
            if not (1 <= formula.dice <= MOST_DICE and 2 <= formula.sides <= MOST_SIDES):
                raise ValueError(f"Use 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.")
        else:
            raise ValueError("Write dice such as 2d10, d5 or 1d10 + 2, or a plain number.")
        if abs(formula.added) > MOST_ADDED:
            raise ValueError(f"The plain number may be at most {MOST_ADDED}.")
        return formula

    @property
    def highest(self) -> int:
        return self.dice * self.sides + self.added

    def __str__(self) -> str:
        if not self.dice:
            return str(self.added)
        added = f" {'+' if self.added > 0 else '-'} {abs(self.added)}" if self.added else ""
        return f"{self.dice}d{self.sides}{added}"


class RolledTime(NamedTuple):
    formula: Formula
    unit: int

    @staticmethod
    @lru_cache(256)
    def read(text: str) -> "RolledTime":
        """Raises ValueError with a sentence."""
        found = re.fullmatch(r"(.*[\d%]) ?([a-z]+)\.?", tidy(text).lower())
        if not found or found[2] not in UNITS:
            raise ValueError("Write dice or a number, then a unit: 1d10 minutes, 2 rounds, d5 days.")
        time = RolledTime(Formula.read(found[1]), UNITS[found[2]])
        if not 1 <= time.formula.highest * time.unit <= LONGEST_SPAN:
            raise ValueError(f"Give a time between 1 round and {spell(LONGEST_SPAN)}.")
        return time

    def __str__(self) -> str:
        unit = (UNIT_NAMES | {7 * DAY: "week"})[self.unit]
        return f"{self.formula} {unit}{'' if self.formula == (0, 0, 1) else 's'}"
