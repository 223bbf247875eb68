"""Moving one secret between a text and its GM-only notes.

In the notes, a secret is a box, a paragraph or an item of a list. Once revealed, it is a box marked
[!revealed|3] at the end of the text, whose number outlasts any edit of its words.
"""

import re
import textwrap
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from markdown_it.token import Token

from campaign.journal.markup import labels, parser
from campaign.journal.markup.wiki import BAR

REVEALED = "revealed"
_MARK = re.compile(r"\[!([^\[\]\n]{1,280})\]")
_CODE = re.compile(r"`[^`\n]{1,400}`")
_LISTS = ("bullet_list_open", "ordered_list_open")


class TextPart(NamedTuple):
    """The lines of a text from `first` up to `end`, without the marks of the box that they were in."""

    first: int
    end: int
    title: str
    body: str

    def boxed(self, mark: str) -> str:
        lines = [f"[!{mark}] {self.title}".strip(), *(self.body.split("\n") if self.body else [])]
        return "\n".join(f"> {line}" if line else ">" for line in lines)

    @property
    def markdown(self) -> str:
        return self.boxed("secret") if self.title else self.body


def _blocks(text: str) -> list[Token]:
    try:
        return [token for token in parser.blocks(text) if token.map]
    except parser.TooIntricate:
        return []


def _is_secret(token: Token) -> bool:
    if token.type != "callout_open":
        return False
    kind, *options, title = token.meta["labels"]
    is_marked = any(map(labels.is_secret_kind, [kind, *options])) or labels.is_for_gm(title)
    return is_marked and kind != REVEALED


def _part(token: Token, lines: list[str], is_box: bool = True) -> TextPart:
    first, end = token.map or (0, 0)
    if not is_box:
        return TextPart(first, end, "", "\n".join(lines[first:end]).strip("\n"))
    if not re.search(r"\w", "".join(lines[first + 1 : end])):
        # Its words were typed under it, with no > before them.
        while end < len(lines) and lines[end].strip():
            end += 1
    quotes = re.compile(rf"^(?:\s*> ?){{0,{lines[first].partition('[!')[0].count('>')}}}")
    body = textwrap.dedent("\n".join(quotes.sub("", line) for line in lines[first + 1 : end]))
    title = token.meta["labels"][-1].replace(BAR, "|").strip()
    return TextPart(first, end, "" if labels.is_bare_mark(title) else title, body.strip("\n"))


def without(text: str, parts: Iterable[TextPart]) -> str:
    lines = text.split("\n")
    for first, end, *_ in sorted(parts, reverse=True):
        is_apart = first > 0 and not lines[first - 1].strip() and not "".join(lines[end : end + 1]).strip()
        if not is_apart and first > 0 and lines[first].lstrip().startswith(">") and end < len(lines):
            # What stood above and below it must not run together.
            lines[first:end] = [""] * bool(lines[first - 1].strip() and lines[end].strip())
        else:
            del lines[first - is_apart : end]
    return "\n".join(lines).strip("\n")


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def secret_boxes(text: str) -> list[TextPart]:
    """The outermost boxes that are marked as the GM's, wherever they stand."""
    found, lines = list[TextPart](), text.split("\n")
    for token in filter(_is_secret, _blocks(text) if "[!" in text else []):
        if (part := _part(token, lines)).first >= (found[-1].end if found else 0):
            found.append(part)
    return found


def has_unclear_mark(text: str) -> bool:
    """Whether a [!secret] opens no box, or an empty one, so that the words that it meant are not known."""
    boxes = secret_boxes(text)
    rest = without(text, boxes)
    prose = (token.content for token in (_blocks(rest) if "[!" in rest else []) if token.type == "inline")
    marks = (mark for words in prose for mark in _MARK.findall(_CODE.sub("", words)))
    return any(not (box.title or box.body) for box in boxes) or any(map(labels.is_bare_mark, marks))


def move_to_notes(text: str, notes: str, spared: Container[tuple[str, str]] = ()) -> tuple[str, str]:
    """Both texts, with the first's secret boxes at the end of the second. `spared` has titles and bodies."""
    boxes = [box for box in secret_boxes(text) if (box.title, box.body) not in spared]
    return (
        (without(text, boxes), _joined(notes, *(box.boxed("secret") for box in boxes)))
        if boxes
        else (text, notes)
    )


def secrets_in(notes: str) -> Iterator[TextPart]:
    lines, done = notes.split("\n"), 0
    for token in _blocks(notes):
        if token.type not in _LISTS and (part := _part(token, lines, _is_secret(token))).first >= done:
            done = part.end
            if token.type not in ("heading_open", "hr") and (part.title or part.body):
                yield part


def revealed_in(text: str) -> dict[int, TextPart]:
    found, lines = {}, text.split("\n")
    for token in _blocks(text) if f"[!{REVEALED}|" in text else []:
        kind, number, *_ = token.meta.get("labels", ("", ""))
        if kind == REVEALED and re.fullmatch("[0-9]{1,6}", number):
            found[int(number)] = _part(token, lines)
    return found


def reveal(text: str, notes: str, secret: TextPart | None) -> tuple[str, str]:
    """Both texts, once `secret`, or else all of the notes, is in the open. One within it stays hidden."""
    if secret:
        body, notes = move_to_notes(secret.body, without(notes, [secret]))
        secret = secret._replace(body=body)
    else:
        while boxes := secret_boxes(notes):
            lines = notes.split("\n")
            for box in boxes:
                lines[box.first] = f"{lines[box.first].partition('[!')[0]}[!{REVEALED}] {box.title}".rstrip()
            notes = "\n".join(lines)
        secret, notes = TextPart(0, 0, "", notes), ""
    taken = revealed_in(text)
    number = next(number for number in range(1, len(taken) + 2) if number not in taken)
    return _joined(text, secret.boxed(f"{REVEALED}|{number}")), notes


def hide(text: str, notes: str, secret: TextPart) -> tuple[str, str]:
    return without(text, [secret]), _joined(notes, secret.markdown.replace(f"[!{REVEALED}]", "[!secret]"))
