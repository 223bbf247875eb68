"""Saying in one line what several say that differ only in their figures."""

from collections.abc import Hashable, Sequence
from typing import Any

from campaign.lines.kinds import LineKind, Phrase, Secret
from campaign.lines.templates import Range, names_in

REPEATED = LineKind("repeated", "{line:clause} ({times} times).", "{latest:?{cut:?… · }{latest:sums}}")


def sentence(phrase: Phrase) -> Phrase:
    """Without the values that only its sums use."""
    if not isinstance(text := phrase.kind.text, str):
        return phrase
    names = names_in(text)
    return Phrase(phrase.kind, {name: value for name, value in phrase.values.items() if name in names})


def shape(value: Any) -> Hashable:
    """What values share that differ only in their figures."""
    match value:
        case Phrase() if isinstance(value.kind.text, str):
            return value.kind, frozenset((name, shape(part)) for name, part in value.values.items())
        case Secret():
            return Secret(shape(value.value), shape(value.cover), value.until)
        case tuple():
            return tuple(map(shape, value))
    return int if type(value) is int else value


def ranged(alike: Sequence[Any]) -> Any:
    """One value for several of one shape, such as "Held for 6 rounds to 10 minutes"."""
    first = alike[0]
    if all(one == first for one in alike):
        return first
    match first:
        case Phrase():
            values = {name: ranged([one.values[name] for one in alike]) for name in first.values}
            return Phrase(first.kind, values)
        case Secret():
            value, cover = ranged([one.value for one in alike]), ranged([one.cover for one in alike])
            return Secret(value, cover, first.until, first.reader)
        case tuple():
            return tuple(map(ranged, zip(*alike, strict=True)))
    return Range(min(alike), max(alike))
