"""A note's text while parts are taken out of it. All else stays as it was written."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum
from itertools import accumulate

from markdown_it.token import Token

from campaign.journal.markup import parser
from campaign.journal.markup.properties import LONGEST_YAML, Properties, read_properties

CODE_SPAN = r"(?<!`)(?P<ticks>`{1,3})(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
Span = tuple[int, int]


class Aside(Enum):
    """What goes to the GM-only notes, in the order of its claim to the room there."""

    SECRET, COMMENT, QUERY = range(3)


def blocks(text: str) -> list[Token]:
    try:
        return parser.blocks(text)
    except parser.TooIntricate:
        return []


def lines_of(token: Token) -> Span:
    first, end = token.map or (0, 0)
    return first, end


def front_matter(text: str) -> Token | None:
    tokens = blocks(text[: 2 * LONGEST_YAML]) if text.startswith("---") else []
    return tokens[0] if tokens and tokens[0].type == "front_matter" else None


def split_properties(text: str) -> tuple[Properties, str]:
    """Its properties, and the rest."""
    if (front := front_matter(text)) and (properties := read_properties(front.content)):
        return properties, "\n".join(text.split("\n")[lines_of(front)[1] :]).lstrip("\n")
    return {}, text


class Fences:
    """Where the blocks of code are, by character."""

    def __init__(self, text: str) -> None:
        tokens = blocks(text) if "```" in text or "~~~" in text else []
        fenced = [lines_of(token) for token in tokens if token.type == "fence"]
        starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))] if fenced else []
        self._edges = [starts[line] for span in fenced for line in span]

    def __contains__(self, place: int) -> bool:
        return bisect_right(self._edges, place) % 2 == 1


def outside_code(pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], text: str) -> str:
    fences = Fences(text)
    return pattern.sub(lambda found: found[0] if found.start() in fences else change(found), text)


@dataclass
class Source:
    text: str
    asides: list[tuple[Aside, str]] = field(default_factory=list)
    # Why the whole note is for the GM.
    doubts: list[str] = field(default_factory=list)

    def set_aside(self, kind: Aside, text: str) -> None:
        if text.strip():
            self.asides.append((kind, text.strip()))

    def replace_lines(self, changes: Iterable[tuple[Span, list[str]]]) -> None:
        """The spans are in order, and do not overlap."""
        old, new, done = self.text.split("\n"), list[str](), 0
        for (first, end), lines in changes:
            new += old[done:first] + lines
            done = end
        self.text = "\n".join(new + old[done:])
