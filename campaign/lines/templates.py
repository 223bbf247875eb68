"""The templates of lines: `{hp}`, `{left:span}`, `{days:count day}` and `{name:?, called {name}|}`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import Any

from campaign.time.clock import Activity, Scene, spell, spell_wait
from campaign.words import capital, count, figure, listing, signed, terms

# Each words one value. `_word` has the rest: `count NOUN[/PLURAL]`, `plural NOUN`, the dates `moment` and
# `day`, the lists `and`, `or` and `join SEPARATOR`, `terms` for a sum's parts, `sums` for other lines' sums.
FORMATS: dict[str, Callable[[Any], str]] = {
    "": str,
    "figure": figure,
    "signed": signed,
    "span": spell,
    "minutes": lambda rounds: spell(rounds, 3),
    "rough": lambda rounds: spell(rounds, 2),
    "wait": spell_wait,
    "cap": capital,
    "lower": str.lower,
    "clause": lambda sentence: sentence.removesuffix("."),
    "scene": lambda key: Scene(key).label,
    "activity": lambda key: Activity(key).label.lower(),
}


@dataclass(frozen=True, slots=True)
class Range:
    """Stands for a figure where several lines are told as one."""

    least: int
    most: int


def fill(template: str, values: Mapping[str, Any], reader: Any) -> str:
    words = []
    for literal, name, spec in _parsed(template):
        words.append(literal)
        if name and spec.startswith("?"):
            # A value that is absent counts as false, so that a kind can gain one.
            words.append(fill(_branches(spec)[not reader.open(values.get(name))], values, reader))
        elif name:
            words.append(_word(reader.open(values[name]), spec, reader))
    return "".join(words)


@cache
def names_in(template: str) -> frozenset[str]:
    return frozenset(
        found for _, name, spec in _parsed(template) if name for found in (name, *names_in(spec))
    )


def _word(value: Any, spec: str, reader: Any) -> str:
    form, _, argument = spec.partition(" ")
    if form == "plural":
        return argument if value == 1 else f"{argument}s"
    if type(value) is Range:
        least = figure(value.least) if form == "count" else _word(value.least, spec, reader)
        return f"{least} to {_word(value.most, spec, reader)}"
    match form:
        case "count":
            one, _, several = argument.partition("/")
            return f"{value} {several}" if several and value != 1 else count(value, one)
        case "and" | "or":
            return listing(map(reader.say, value), form)
        case "join":
            return argument.join(filter(None, map(reader.say, value)))
        case "sums":
            return " · ".join(dict.fromkeys(filter(None, map(reader.sums, value))))
        case "terms":
            return terms([(reader.say(name), reader.open(worth)) for name, worth in value])
        case "moment":
            return reader.calendar.moment_name(value) if reader.calendar else ""
        case "day":
            return reader.calendar.day_name(value) if reader.calendar else ""
    return FORMATS[form](value if type(value) is int else reader.say(value))


@cache
def _parsed(template: str) -> list[tuple[str, str | None, str]]:
    return [(literal, name, spec or "") for literal, name, spec, _ in Formatter().parse(template)]


@cache
def _branches(spec: str) -> tuple[str, str]:
    """The two halves of "?this|that"."""
    depth = 0
    for place, letter in enumerate(spec):
        depth += (letter == "{") - (letter == "}")
        if letter == "|" and not depth:
            return spec[1:place], spec[place + 1 :]
    return spec[1:], ""
