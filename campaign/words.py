"""How figures and names are read from people, and written for them."""

import unicodedata
from collections.abc import Iterable
from typing import Any

# The parts of a sum, such as [("Healer", 45), ("Bruised", -20)]. A name may be a `Secret`.
Parts = list[tuple[Any, int]]

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
# Letters whose accent Unicode does not set apart, and the curly apostrophe.
_PLAIN = str.maketrans(dict(zip("łøđħŧıð’", "lodhtid'", strict=True)) | {"æ": "ae", "œ": "oe"})


def tidy(text: str) -> str:
    """One line as typed on any keyboard, with plain digits, hyphens and single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())


def fold(text: str) -> str:
    """What two names share when they differ only in case, accents or spacing."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def figure(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listing(items: Iterable[str], joiner: str = "and") -> str:
    *rest, last = list(items) or [""]
    return f"{', '.join(rest)} {joiner} {last}" if rest else last


def terms(parts: Parts) -> str:
    """The tail of a sum: " + Healer 45 − Bruised 20". Parts worth nothing are left out."""
    return "".join(f" {'+' if value > 0 else '−'} {name} {abs(value)}" for name, value in parts if value)


def total(parts: Parts) -> int:
    return sum([value for _, value in parts])


def capital(text: str) -> str:
    """With a capital first, and the rest as it is."""
    return text[:1].upper() + text[1:]


def titled(keys: Iterable[str]) -> dict[str, str]:
    """Choices that are called as their keys are."""
    return {key: key.title() for key in keys}


def whole_number(text: str) -> int | None:
    """An id or a place from an address, if that is digits alone and fits a column."""
    return int(text) if text.isdecimal() and len(text) < 19 else None


def percent(chance: float) -> str:
    """In whole percents, and never rounded to a certainty that it is not."""
    # The outcomes of an open-ended roll add up to a hair less than 1.
    near = round(chance, 9)
    if chance > 0 and near < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < near < 1 else f"{near:.0%}"
