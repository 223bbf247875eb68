"""The callouts, sections and lines of a note that are marked as the GM's."""

import re
import textwrap
from collections.abc import Iterator

from markdown_it.token import Token

from campaign.archive.obsidian.audience import doubts_from_tags
from campaign.archive.obsidian.marked_lines import MOST_LABEL_WORDS, is_marked
from campaign.archive.obsidian.source import Aside, Source, Span, blocks, lines_of
from campaign.journal.markup import labels
from campaign.journal.markup.marks import SIGNS

_LINK = re.compile(r"!?\[\[[^\[\]\n]{1,400}\]\]|\[[^\[\]\n]{0,400}\]\([^()\n]{0,400}\)|\w{1,9}://\S+")
_CALLOUT = re.compile(r"\[!([^\[\]\n]{1,200})\][+-]?(.*)")
# "{% if gm %}", "{{< secret >}}", "{.secret}", "[section:secret]" and "[h2]Secrets", from sites and wikis.
_DIRECTIVE = re.compile(
    r"\{%([^{}\n]{1,80})%\}|\{\{([^{}]{1,2000})|<<([^<>\n]{1,80})>>|"
    r"\{:? ?([.#][^{}\n]{1,80})\}|"
    r"\[(\w{1,20}[:=|][^\[\]\n]{1,60})\](?=(?s:.{0,4000}?)\[/\w)|\[h\d\]([^\[\]\n]{1,80})"
)
# "// secret", "@@secret", "++gm" and "/w gm", from code and from chat.
_COMMAND = re.compile(r"(?<!\S)(?:/{2,4} ?|/(?:w )?|[@$+!]{1,3})([^\W\d][\w-]{1,40})")
_TAG = re.compile(rf"(?<![^\s,(*_])#((?:[^\W\d][\w/-]|[{SIGNS}])[\w/{SIGNS}-]{{0,60}})")
_PICTURE = re.compile(r"(?:\s*(?:!\[\[[^\[\]]+\]\]|!\[[^\[\]]*\]\([^()]*\)|<img\s[^<>]*>))+\s*")
_CAPTION = re.compile(
    r"\s*(?:([*_])[^*_]+\1|<(?:small|sub|sup|center|em|i|figcaption)\b.*|(?i:caption):.*)\s*"
)
_ABOUT_THE_REST = re.compile(
    r"\bthis (?:whole |entire )?(?:page|note|file|document)\b|\bthis (?:point|line)\b|"
    r"\b(?:everything|all|only|spoilers?|secrets?|notes) (?:below|ahead|beyond|from here)\b",
    re.IGNORECASE,
)
# A footnote's text, to the first line after an empty one that is not indented.
_FOOTNOTE = re.compile(
    r"^ {0,3}(\[\^[^\[\]\n]{1,80}\]):.*(?:\n(?! {0,3}\[\^)\S.*|\n++[ \t].*)*+", re.MULTILINE
)
_FOOTNOTE_MARK = re.compile(r"\[\^[^\[\]\n]{1,80}\]")
# The icon of a key, which may head a riddle's answer.
_KEY = re.compile(r"(?:lucide )?key(?: round| square)?")
BANNER = "It carries a warning to players."


def take_secrets(source: Source) -> None:
    lines, spans = source.text.split("\n"), list[Span]()
    for first, end in sorted(_Finder(source, lines).spans()):
        if spans and first < spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((first, end))
    for first, end in spans:
        source.set_aside(Aside.SECRET, _unwrapped(lines[first:end]))
    source.replace_lines((span, []) for span in spans)


def take_footnotes(source: Source) -> None:
    """Those to which the open text no longer points go with the secrets that did."""
    in_use = set(_FOOTNOTE_MARK.findall(_FOOTNOTE.sub("", source.text)))

    def take(footnote: re.Match[str]) -> str:
        if footnote[1] in in_use:
            return footnote[0]
        source.set_aside(Aside.SECRET, footnote[0])
        return ""

    if source.asides:
        source.text = _FOOTNOTE.sub(take, source.text)


def doubts_about(source: Source) -> Iterator[str]:
    """For marks whose reach is not plain, once the others have been taken out."""
    text = _LINK.sub("", source.text)
    if any(_is_secret_callout(*mark) for mark in _CALLOUT.findall(text)):
        yield "It has a secret callout whose end is not clear."
    directives = {part for one in _DIRECTIVE.findall(text) for part in re.split(r"[|=\n]", "".join(one))}
    if any(labels.looks_secret(one) or labels.words(one) == "comment" for one in directives) or any(
        map(labels.is_bare_mark, set(_COMMAND.findall(text)))
    ):
        yield "It has a secret whose end is not clear."
    yield from doubts_from_tags(set(_TAG.findall(text)))
    starts = (aside[:200] for _, aside in source.asides)
    warnings = (one for one in (*starts, *text.split("\n")) if _ABOUT_THE_REST.search(one))
    if labels.warns_off_players(text) or any(map(labels.looks_secret, warnings)):
        yield BANNER
    if not source.text.strip() and any(kind == Aside.SECRET for kind, _ in source.asides):
        yield "All of its text is marked as secret."


def _is_secret_callout(*parts: str) -> bool:
    """By its kind, its options and its title, in that order."""
    *kinds, title = parts
    is_locked = any(labels.is_secret_kind(kind) or _KEY.fullmatch(labels.words(kind)) for kind in kinds)
    return is_locked or labels.heads_secret(title)


def _unwrapped(lines: list[str]) -> str:
    """Without the quotations that it stood in, or the mark of its own callout."""
    before, mark, _ = lines[0].partition("[!")
    callout = _CALLOUT.search(lines[0]) if mark and before.rstrip().endswith(">") else None
    depth = (before if callout else re.split(r"[^\s>]", lines[0])[0]).count(">")
    bare = [re.sub(rf"^(?:\s*> ?){{0,{depth}}}", "", line) for line in lines]
    if callout:
        bare[0] = "" if labels.is_bare_mark(callout[2]) else callout[2].strip()
    return textwrap.dedent("\n".join(bare))


class _Finder:
    def __init__(self, source: Source, lines: list[str]) -> None:
        self.source, self.lines, self.tokens = source, lines, blocks(source.text)
        # The blocks that hold the token being read, and the level of the last heading.
        self.around: list[Token] = []
        self.rank = "h2"

    def spans(self) -> Iterator[Span]:
        if not self.tokens and self.source.text.strip():
            self.source.doubts.append("It has too much formatting to be searched for secrets.")
        covered = 0
        for place, token in enumerate(self.tokens):
            if token.nesting < 0:
                self.around.pop()
                continue
            for span in self._of(place, token) if lines_of(token)[1] > covered else ():
                covered = max(covered, span[1])
                yield span
            if token.nesting > 0:
                self.around.append(token)

    def _of(self, place: int, token: Token) -> Iterator[Span]:
        first, end = lines_of(token)
        if token.type == "callout_open" and _is_secret_callout(*token.meta["labels"]):
            if _ABOUT_THE_REST.search(" ".join(self.lines[first:end])[:200]):
                self.source.doubts.append(BANNER)
            if not re.search(r"\w", "".join(self.lines[first + 1 : end])):
                if labels.is_bare_mark(token.meta["labels"][-1] or "secret"):
                    self.source.doubts.append(BANNER)
                while end < len(self.lines) and self.lines[end].strip():
                    end += 1
            yield first, end
        elif token.type == "heading_open":
            self.rank = token.tag
            if labels.heads_secret(self.tokens[place + 1].content):
                yield first, self._section_end(place, token, token.tag)
        elif (token.type == "fence" and labels.looks_secret(token.info)) or (
            token.type in ("fence", "code_block") and any(map(is_marked, token.content.split("\n")))
        ):
            yield first, end
        elif token.type == "paragraph_open":
            yield from self._in_paragraph(place, token)
        elif token.type == "inline" and self.around[-1].tag in ("th", "td"):
            cell = _LINK.sub("", token.content)
            if self.around[-1].tag == "th" and labels.looks_secret(cell):
                yield lines_of(self.around[-4])
            elif labels.is_bare_mark(cell) or is_marked(cell):
                yield lines_of(self.around[-4 if self.around[-1].tag == "th" else -2])

    def _section_end(self, place: int, start: Token, rank: str) -> int:
        for later in range(place + 1, len(self.tokens)):
            token = self.tokens[later]
            if token.level < start.level:
                return lines_of(self.around[-1])[1]
            # A rule straight under a line of the secret makes a heading of that line, by accident.
            is_meant = token.markup.startswith("#") or start.markup in ("-", "=")
            if token.type == "heading_open" and token.level == start.level and token.tag <= rank and is_meant:
                return lines_of(token)[0]
        return len(self.lines)

    def _picture_of(self, number: int, line: str) -> int | None:
        """The line of the picture whose caption this is, being set like one or else short and next to it."""
        is_short = ":" not in line and len(line.split()) <= MOST_LABEL_WORDS
        reach = 2 if _CAPTION.fullmatch(line) else int(is_short)
        for above in reversed(range(max(number - reach, 0), number)):
            if words := self.lines[above].lstrip("> "):
                return above if _PICTURE.fullmatch(words) else None
        return None

    def _in_paragraph(self, place: int, paragraph: Token) -> Iterator[Span]:
        first, _ = lines_of(paragraph)
        lines = [_LINK.sub("link", line) for line in self.tokens[place + 1].content.split("\n")]
        stop = 0
        for number, line in enumerate(lines):
            is_short = len(line) < 80
            is_title = is_short and (
                labels.is_bare_mark(line)
                or (
                    bool(re.fullmatch(r"(\*\*|__)[^*_]+\1:?|#+\s?\w.*|<h\d.*", line))
                    and labels.heads_secret(line)
                )
            )
            picture = self._picture_of(first + number, line)
            if picture is not None and labels.looks_secret(line):
                yield picture, first + number + 1
            if number < stop or _CALLOUT.search(line) or not (is_title or is_marked(line)):
                continue
            if (
                _TAG.match(line)
                or line.startswith("{:")
                or (is_title and place == number == 0 and labels.warns_off_players(line))
            ):
                self.source.doubts.append(BANNER)
            if number == 0 and self.tokens[place - 1].type == "list_item_open":
                yield lines_of(self.around[-1])
                return
            if is_title or line.rstrip("*_ ").endswith(":"):
                yield first + number, self._section_end(place, paragraph, max(self.rank, "h2"))
                return
            # In a run of "**Name:** value" lines, the next one is another matter.
            later = range(number + 1, len(lines))
            stop = next((n for n in later if re.match(r"\*\*[^*]+(:\*\*|\*\*:)|\w+::", lines[n])), len(lines))
            yield first + number, first + stop
