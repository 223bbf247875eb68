"""Heights and rows of figures, as people type them."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import Any

from campaign.forms.fields import Number, Typed
from campaign.words import listing

TALLEST = 600
# The heights that a number with no unit might be meant for.
LIKELY = range(12, 361)
INCHES_IN = {"in": Fraction(1), "ft": Fraction(12), "cm": Fraction(100, 254), "m": Fraction(10_000, 254)}
# Phones curl their quotes, and tidying turns a double prime into two single ones.
SPELLINGS = {
    "in": r"inch(?:es)?|ins?\.?|[\"”“]|['’‘′`]{2}",
    "ft": r"feet|foot|ft\.?|['’‘′`]",
    "cm": r"centimet(?:re|er)s?|cms?\.?",
    "m": r"met(?:re|er)s?|m\.?",
}
NUMBER = r"\d{1,4}(?:[.,]\d{1,2})?"
SMALLER_UNIT = {"ft": ("in", 12), "m": ("cm", 100)}
EXAMPLES = "5'6\", 5.5 ft, 66 in or 168 cm"


def feet_and_inches(inches: int) -> str:
    return f"{inches // 12}'{inches % 12}\""


def _number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))


def _inches(number: Fraction, unit: str) -> int:
    return int(number * INCHES_IN[unit] + Fraction(1, 2))


class Height(Typed):
    """A height, to the nearest inch."""

    def read(self, text: str) -> int:
        text = re.sub(" ?1⁄2", ".5", text.lower())
        inches = self._bare(text) if re.fullmatch(NUMBER, text) else self._with_units(text)
        if not 1 <= inches <= TALLEST:
            raise ValueError(f"Give a height from 1 inch to {TALLEST // 12} feet.")
        return inches

    def _bare(self, text: str) -> int:
        readings = {unit: _inches(_number(text), unit) for unit in INCHES_IN}
        fitting = [unit for unit, inches in readings.items() if inches in LIKELY]
        if len(fitting) > 1:
            raise ValueError(
                f"Is that {listing((f'{text} {unit}' for unit in fitting), 'or')}? Add the unit."
            )
        return readings[fitting[0]] if fitting else 0

    def _with_units(self, text: str) -> int:
        if found := re.fullmatch(rf"(\d+)[.,](1[01]) ?(?:{SPELLINGS['ft']})", text):
            raise ValueError(f"If that is {found[1]} feet {found[2]} inches, write {found[1]}'{found[2]}\".")
        for unit, spelling in SPELLINGS.items():
            if found := re.fullmatch(rf"({NUMBER}) ?(?:{spelling})", text):
                return _inches(_number(found[1]), unit)
        for unit, (smaller, to_one) in SMALLER_UNIT.items():
            both = rf"(\d{{1,2}}) ?(?:{SPELLINGS[unit]})[ ,-]*(?:and )?({NUMBER}) ?(?:{SPELLINGS[smaller]})?"
            if (found := re.fullmatch(both, text)) and _number(found[2]) < to_one:
                return _inches(int(found[1]) * to_one + _number(found[2]), smaller)
        raise ValueError(f"Write a height such as {EXAMPLES}.")

    def prepare_value(self, value: Any) -> Any:
        return feet_and_inches(value) if isinstance(value, int) else value


class Feet(Number):
    """A distance, with its unit or without."""

    def read(self, text: str) -> int:
        return super().read(re.sub(rf" ?(?:{SPELLINGS['ft']})$", "", text.lower()))


class TableRow(Typed):
    """A row of a table: `length` whole numbers."""

    def __init__(self, length: int, least: int, most: int, *, rising: bool = False, **options: Any) -> None:
        self.length, self.least, self.most, self.rising = length, least, most, rising
        super().__init__(**options)

    def read(self, text: str) -> list[int]:
        words = re.findall(r"[^\s,;/]+", text)
        if len(words) != self.length or not all(word.isdecimal() for word in words):
            raise ValueError(f"Give {self.length} whole numbers, with commas or spaces between them.")
        figures = [int(word) for word in words]
        if not all(self.least <= figure <= self.most for figure in figures):
            raise ValueError(f"Each must be from {self.least} to {self.most}.")
        if self.rising and any(first >= second for first, second in pairwise(figures)):
            raise ValueError("Each must be greater than the one before it.")
        return figures

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value
