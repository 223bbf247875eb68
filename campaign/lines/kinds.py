"""Kinds of line, and the values that fill them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign.lines.templates import Range, fill

KINDS: dict[str, "LineKind"] = {}


@dataclass(frozen=True, eq=False)
class LineKind:
    """Its key and the names of its values are stored data: reword it freely, but keep those.

    `text` is a template, or a function from the values to words. Calling a kind makes a `Phrase`.
    """

    key: str
    text: str | Callable[..., str]
    sums: str = ""
    rule: str = ""
    tone: str = ""
    story: str = ""
    # The template of its clause in a recap, if that is not its own.
    recap: str = ""
    # Free of figures, so that players may read it of a foe.
    plain: bool = False
    secret: bool = False
    # It happens day after day, so a Travel leaves it a tap away.
    routine: bool = False
    # How a recap says it of several at once, with `who` as a list.
    together: "LineKind | None" = None

    do_not_call_in_templates = True

    def __post_init__(self) -> None:
        if KINDS.setdefault(self.key, self) is not self:
            raise ValueError(f"Two kinds of line have the key {self.key}.")

    def __call__(self, /, **values: Any) -> "Phrase":
        return Phrase(self, frozen(values))


@dataclass(frozen=True, slots=True)
class Phrase:
    """A kind with its values: a whole line, a part of one, or the label of a roll."""

    kind: LineKind
    values: dict[str, Any]

    def __hash__(self) -> int:
        return hash((self.kind, frozenset(self.values.items())))

    def __str__(self) -> str:
        text = self.kind.text
        return fill(text, self.values, _LIVE) if isinstance(text, str) else text(**self.values)

    def without(self, *names: str) -> "Phrase":
        return Phrase(self.kind, {name: value for name, value in self.values.items() if name not in names})

    @property
    def key(self) -> str:
        """What a roll is known by. It outlasts any rewording."""
        return f"{self.kind.key}({','.join(identity(self.values[name]) for name in sorted(self.values))})"


class Keyed(str):
    """Words that may change, for something whose `key` does not. Rolls are known by the key."""

    key: str

    @classmethod
    def of(cls, key: object, words: str) -> "Keyed":
        made = cls(words)
        made.key = str(key)
        return made


@dataclass(frozen=True, slots=True)
class Secret:
    """A value for the GM. Players read `cover`, for good or `until` a "topic:key" is revealed.

    Make one with `party.secret`. As a string it is then what that party's reader may have.
    """

    value: Any
    cover: Any = ""
    until: str = ""
    reader: Any = field(default=None, compare=False)

    @property
    def is_open(self) -> bool:
        return bool(self.reader and self.reader.knows(self))

    def __str__(self) -> str:
        return str(self.value if self.is_open else self.cover)


class _Live(NamedTuple):
    """Reads each secret as its own reader would."""

    calendar: None = None

    def open(self, value: Any) -> Any:
        return self.open(value.value if value.is_open else value.cover) if type(value) is Secret else value

    def say(self, value: Any) -> str:
        return str(value)


_LIVE = _Live()
# A whole line that is a secret. Where its cover is nothing, players have no line at all.
VEILED = LineKind("veiled", "{line}", "{sums}")
_PLAIN = {int, str, bool, type(None)}
_FROZEN = {*_PLAIN, Keyed, Phrase, Secret, Range}


def frozen(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value if type(value) in _FROZEN else freeze(value) for name, value in values.items()}


def freeze(value: Any) -> Any:
    """A row goes on changing, so a line keeps its `mention`, or else its name."""
    if type(value) in _FROZEN:
        return value
    if isinstance(value, (list, tuple)):
        return tuple([part if type(part) in _FROZEN else freeze(part) for part in value])
    return getattr(value, "mention", None) or str(value)


def identity(value: Any) -> str:
    """What a value is known by, whoever reads it."""
    if isinstance(value, Secret):
        return value.until or identity(value.value)
    return value.key if isinstance(value, (Keyed, Phrase)) else str(value)


def to_json(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    match value:
        case tuple():
            return [part if type(part) in _PLAIN else to_json(part) for part in value]
        case dict():
            return {name: part if type(part) in _PLAIN else to_json(part) for name, part in value.items()}
        case Phrase():
            return {"kind": value.kind.key, "values": to_json(value.values)}
        case Secret():
            return {"secret": to_json(value.value), "cover": to_json(value.cover), "until": value.until}
        case Range():
            return {"least": value.least, "most": value.most}
    return str(value) if isinstance(value, Keyed) else value


def from_json(stored: Any) -> Any:
    if type(stored) in _PLAIN:
        return stored
    match stored:
        case {"kind": key, "values": values}:
            return Phrase(KINDS[key], {name: from_json(part) for name, part in values.items()})
        case {"secret": value, "cover": cover, "until": str(until)}:
            return Secret(from_json(value), from_json(cover), until)
        case {"least": int(least), "most": int(most)}:
            return Range(least, most)
        case list():
            return tuple(map(from_json, stored))
        case dict():
            raise ValueError("This is no value of a line.")
    return stored
