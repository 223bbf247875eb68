"""Bringing together two edits that began from the same values."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from merge3 import Merge3

# Comparing takes up to the square of this. Changes spread over more pieces are shown as a clash.
MOST_PIECES = 6000
# Chinese and Japanese have no spaces to part their words.
_WORDS = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+\s*|\s+|.")


class Clash(NamedTuple):
    theirs: Any
    mine: Any


def pieces(text: str) -> list[str]:
    """Lines and the breaks between them, so that changes to neighbouring lines do not touch."""
    return [piece for piece in re.split(r"(\n+)", text) if piece]


def shared_ends(*versions: list[str]) -> tuple[int, int]:
    """How many pieces all versions share at their start, and then at their end."""

    def run(rows: Any) -> int:
        rows = list(rows)
        return next((count for count, row in enumerate(rows) if len(set(row)) > 1), len(rows))

    start = run(zip(*versions, strict=False))
    return start, run(zip(*(reversed(version[start:]) for version in versions), strict=False))


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Stretches of the two, side by side. A stretch is unchanged if its sides are equal."""
    start, end = shared_ends(old, new)
    yield "".join(old[:start]), "".join(old[:start])
    was, now = old[start : len(old) - end], new[start : len(new) - end]
    if max(len(was), len(now)) > MOST_PIECES:
        yield "".join(was), "".join(now)
    else:
        for _, a, b, c, d in SequenceMatcher(None, was, now).get_opcodes():
            yield "".join(was[a:b]), "".join(now[c:d])
    yield "".join(old[len(old) - end :]), "".join(old[len(old) - end :])


def stretches(old: str, new: str) -> list[list[str]]:
    """What stayed and what changed, by turns. Lines are compared first, and then their words."""
    runs: list[tuple[str, str]] = []
    for was, now in _runs(pieces(old), pieces(new)):
        runs += [(was, now)] if was == now else _runs(_WORDS.findall(was), _WORDS.findall(now))
    alike = groupby(filter(any, runs), lambda run: run[0] == run[1])
    return [["".join(side) for side in zip(*group, strict=True)] for _, group in alike]


@lru_cache(4)
def merge_text(base: str, theirs: str, mine: str) -> tuple[str, list[Clash]]:
    """The merged text. Where both changed the same lines it has both, and those are listed.

    Cached, so that it can be worked out before the campaign's lock is taken.
    """
    versions = [pieces(text) for text in (base, theirs, mine)]
    start, end = shared_ends(*versions)
    middles = [version[start : len(version) - end] for version in versions]
    too_long = max(map(len, middles)) > MOST_PIECES
    merged, clashes = versions[0][:start], []
    groups: Iterable[Any] = (
        [("conflict", *middles)] if too_long else Merge3(middles[0], middles[1], middles[2]).merge_groups()
    )
    for kind, *sides in groups:
        if kind != "conflict":
            merged += sides[0]
            continue
        if not too_long and (both := _side_by_side(*sides)) is not None:
            merged += both
            continue
        was, their, my = ("".join(side) for side in sides)
        if was.strip():
            clashes.append(Clash(their.strip(), my.strip()))
        merged.append(_both(their, my))
    return "".join(merged + versions[0][len(versions[0]) - end :]), clashes


def _side_by_side(base: list[str], *versions: list[str]) -> list[str] | None:
    """Both sets of changes, if they only touch, as a deleted line does an edited one beside it."""
    changes = sorted(
        {
            (start, end, tuple(version[first:last]))
            for version in versions
            for kind, start, end, first, last in SequenceMatcher(None, base, version).get_opcodes()
            if kind != "equal"
        }
    )
    if any(after[0] < before[1] or after[:2] == before[:2] for before, after in pairwise(changes)):
        return None
    merged = list(base)
    for start, end, new in reversed(changes):
        merged[start:end] = new
    # Each edit may have counted on a line break that the other took away.
    return None if any("\n" not in one + other for one, other in pairwise(merged)) else merged


def _both(theirs: str, mine: str) -> str:
    if not theirs.strip() or not mine.strip():
        return max(theirs, mine, key=lambda side: len(side.strip()))
    apart = theirs.endswith("\n") or mine.startswith("\n")
    return theirs + mine if apart else f"{theirs}\n\n{mine}"


def merge_lists(base: list[Any], theirs: list[Any], mine: list[Any]) -> list[Any]:
    """What either added, without what either took away."""
    return [
        one for one in dict.fromkeys([*theirs, *mine]) if one not in base or (one in theirs and one in mine)
    ]
