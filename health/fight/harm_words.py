"""The harm box's shorthand, such as "22 b6 i30 stun1". Each ruleset has its own words."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from campaign.forms.fields import Number, Typed
from campaign.lines.templates import fill
from campaign.time.clock import UNITS, read_span
from campaign.words import capital, listing

LONGEST_NAME = 80
# What follows a word.
NUMBER, TIME, MAYBE_TIME = "number", "time", "maybe time"

_GAP = re.compile(r"(?:[\s,;]|\.(?!\d)|\band\b)*", re.I)
_DAMAGE = re.compile(r"\+?(\d+)(?: ?(?:hp|hits?|dmg|damage)\b)?", re.I)
_WORD = re.compile(r"[^\W\d_]+")
_NAME = re.compile(r'\(([^)]*)\)?|["“”]([^"“”]*)["“”]?')
_NUMBER = re.compile(r" ?[:=-]? ?(\d+)")
_TIME = re.compile(rf" ?(?:for |in |[:=] ?)?(\d+(?:\.\d+)?(?: ?(?:{'|'.join(UNITS)})\b)?)", re.I)


class Word(NamedTuple):
    """The first of its `spellings` is its key. `says` is a line's template, of `n` and `name`."""

    spellings: str
    example: str
    says: str
    takes: str = ""
    most: int = 0
    named: bool = False
    repeats: bool = False
    # The key of a word that it qualifies.
    needs: str = ""

    @property
    def key(self) -> str:
        return self.spellings.split()[0]


class HarmTerm(NamedTuple):
    word: Word
    n: int = 0
    name: str = ""


class _AsWritten:
    """Reads the values of a `says`, which hold no secret."""

    say = staticmethod(str)

    def open(self, value: Any) -> Any:
        return value


def in_words(parts: Sequence[HarmTerm]) -> str:
    return capital(listing(fill(one.word.says, one._asdict(), _AsWritten()) for one in parts)) + "."


class Shorthand(Typed):
    """A bare number is the first of `words`."""

    longest = 300
    words: Sequence[Word] = ()

    def widget_attrs(self, widget: Any) -> dict[str, Any]:
        return super().widget_attrs(widget) | {"autocapitalize": "off", "autocorrect": "off"}

    def read(self, text: str) -> list[HarmTerm]:
        parts: list[HarmTerm] = []
        while text := _GAP.sub("", text, count=1):
            if found := _NAME.match(text):
                self._name_last(parts, (found[1] or found[2] or "").strip())
                text = text[found.end() :]
            else:
                part, text = self._next_part(text)
                parts.append(part)
        self._check(parts)
        return parts

    def _next_part(self, text: str) -> tuple[HarmTerm, str]:
        if found := _DAMAGE.match(text):
            return self._counted(self.words[0], found[1]), text[found.end() :]
        spelled = found[0] if (found := _WORD.match(text)) else text.split()[0]
        word = next((one for one in self.words if spelled.lower() in one.spellings.split()), None)
        if not word:
            hint = "Damage has no sign." if spelled[0] == "-" else "A name goes in brackets."
            raise ValueError(f"“{spelled}” is not a word of this box. {hint}")
        text = text[len(spelled) :]
        if word.takes == NUMBER and (found := _NUMBER.match(text)):
            return self._counted(word, found[1]), text[found.end() :]
        if word.takes in (TIME, MAYBE_TIME) and (found := _TIME.match(text)):
            return HarmTerm(word, read_span(found[1], "r")), text[found.end() :]
        if word.takes in (NUMBER, TIME):
            raise ValueError(f"“{spelled}” needs a {word.takes} after it, as in {word.example}.")
        if text[:1].isdecimal():
            raise ValueError(f"“{spelled}” takes no number.")
        return HarmTerm(word), text

    def _counted(self, word: Word, digits: str) -> HarmTerm:
        try:
            return HarmTerm(word, Number(1, word.most).read(digits))
        except ValueError as error:
            raise ValueError(f"{capital(word.key)}: {error}") from None

    def _name_last(self, parts: list[HarmTerm], name: str) -> None:
        named = [place for place, part in enumerate(parts) if part.word.named]
        if not named or parts[named[-1]].name:
            example = next(word.example for word in self.words if word.named)
            raise ValueError(f"A name follows what it names, as in {example}.")
        if len(name) > LONGEST_NAME:
            raise ValueError(f"A name has at most {LONGEST_NAME} characters.")
        parts[named[-1]] = parts[named[-1]]._replace(name=name)

    def _check(self, parts: list[HarmTerm]) -> None:
        keys = [part.word.key for part in parts]
        if not keys:
            raise ValueError("Fill this in.")
        for word in (part.word for part in parts):
            if keys.count(word.key) > 1 and not word.repeats:
                raise ValueError(f"This gives {word.key} twice. A word comes before its number.")
            if word.needs and word.needs not in keys:
                raise ValueError(f"“{word.key}” goes with {word.needs}, as in {word.example}.")
