"""The words around a search's match."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate

from django.utils.safestring import SafeString, mark_safe

from campaign.words import fold

BEFORE, AFTER = 50, 110


@lru_cache(2**14)
def _fold_letter(letter: str) -> str:
    return " " if letter.isspace() else fold(letter)


def fold_letters(text: str) -> str:
    """`fold`, a letter at a time, so that a place in the result can be traced back to `text`."""
    return text.lower() if text.isascii() else "".join(map(_fold_letter, text))


def _ends(text: str) -> Sequence[int]:
    """Where each letter ends, once folded."""
    return range(1, len(text) + 1) if text.isascii() else list(accumulate(map(len, map(_fold_letter, text))))


def snippet(text: str, folded: str, words: list[str]) -> SafeString:
    """The stretch of `text` around its first match, with the matches marked."""
    pattern = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    first = found.start() if (found := pattern.search(folded)) else 0
    if len(folded) != len(text):
        ends = accumulate(map(len, map(_fold_letter, text)))
        first = next((place for place, end in enumerate(ends) if end > first), 0)
    start = max(0, first - BEFORE)
    start = start and (text.find(" ", start, first) + 1 or start)
    window = text[start : first + AFTER]
    ends_at = _ends(window)
    parts, done = ["…"] if start else [], 0
    for match in pattern.finditer(fold_letters(window)):
        opens = max(done, bisect_right(ends_at, match.start()))
        closes = max(opens + 1, bisect_right(ends_at, match.end()))
        parts += [escape(window[done:opens]), f"<mark>{escape(window[opens:closes])}</mark>"]
        done = closes
    parts += [escape(window[done:]), "…" if first + AFTER < len(text) else ""]
    return mark_safe("".join(parts))
