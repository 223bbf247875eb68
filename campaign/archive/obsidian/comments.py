"""Comments, and secrets between a pair of marks. Both cut across blocks, so they go before those are read."""

import re
from collections.abc import Callable

from campaign.archive.obsidian.source import CODE_SPAN, Aside, Fences, Source
from campaign.journal.markup import labels

_COMMENT = r"%%(?P<comment>(?s:.*?))(?:%%|\Z)|<!--(?P<html>(?s:.*?))(?:-->|\Z)"
# "[//]: # (words)" defines a link that nothing uses, which is how plain Markdown writes a comment.
_REMARK = (
    r"^[ >]{0,40}\[[^\[\]\n]{1,60}\]: *(?:#|<>)(?![\w-]) *(?P<remark>\([^()]{0,2000}\).*|.+)|"
    r"\{>>(?P<critic>(?s:.{0,2000}?))<<\}|"
    # World Anvil's and MDX's, then Jinja's and Handlebars'.
    r"(?<!\S)\{?/\*(?P<starred>(?s:.{0,2000}?))\*/\}?|\{#\s(?P<jinja>(?s:.{0,2000}?))#\}|"
    r"\{\{!(?P<handlebars>(?s:.{0,2000}?))\}\}"
)
# "{{secret|words}}", "{{secret" on a line of its own, "\secret{words}" and "@Secret[id]{words}".
_TEMPLATE = r"\{\{(?P<braces>[^{}|:\n#/<%]{1,60})[|:\n]|[\\@](?P<command>\w{2,20})(?:\[[^\[\]\n]{0,80}\])?\{"
_OPENING = re.compile(
    rf"{CODE_SPAN}|{_COMMENT}|{_REMARK}|{_TEMPLATE}|<%(?P<template>(?s:.{{0,2000}}?))%>|"
    r"<(?P<tag>[a-zA-Z][\w-]{0,40})(?P<attributes>\s[^<>]{0,400})?>|"
    r"^[ >]{0,40}:::+ *(?P<colons>[^\s:].{0,200})|(?<!\[)\[(?P<square>[\w -]{2,20})\](?![(\]])|"
    r"(?<![^\s(*_])\|\|(?P<bars>[^\s|](?:[^|\n]|\|(?=[^\s|])){0,2000})\|\||"
    r"(?<![^\s(*_])\|\| (?P<spaced>[^|\n]{1,2000})\|\|(?![^|\n]{0,2000}\|)|>!(?P<spoiler>.{1,2000}?)!<",
    re.MULTILINE,
)
_COMMENTS = re.compile(_COMMENT)
_COLONS = re.compile(r"^[ >]{0,40}:::+ *(?P<name>.*)", re.MULTILINE)
_CLOSES = re.compile(r"\s*/|[\W_]*(?:end|stop)|.*\b(?:ends?|stop)[\W_]*$", re.IGNORECASE)
_BRACES = re.compile(r"(\{)|\}")
_UNSEEN = re.compile(
    r"display:\s*none|visibility(?::\s*hidden|=.(?:none|owner))|[\s\"'](?!aria)(?:\w+-)?hidden\b|(?<!-)color:\s*transparent|"
    r"(?:opacity|font-size):\s*0(?![.\d])",
    re.IGNORECASE,
)
# What names an element, from where its opening tag ends.
_CAPTIONS = {
    "details": re.compile(r"\s*<summary[^<>]*>(.{0,400}?)</summary>", re.IGNORECASE | re.DOTALL),
    "figure": re.compile(r"(?is)(?:(?!</figure).){0,2000}?<figcaption[^<>]*>(.{0,400}?)</figcaption>"),
}
# Each mark with no partner costs a search of all the rest.
LONGEST_MARK, MOST_ROUNDS, MOST_UNPAIRED = 60, 5, 30
UNPAIRED = "A mark that begins or ends a secret has no partner."


def take_comments(source: Source) -> None:
    # A comment can hold half a block of code, which hides the next comment until the first is gone.
    for _ in range(MOST_ROUNDS):
        before = source.text
        _Scan(source).run()
        if source.text == before or not ("```" in before or "~~~" in before):
            return
    source.doubts.append("Its comments and code could not be told apart.")


def _step(comment: re.Match[str]) -> int:
    """1 for a comment that begins a secret, -1 for one that ends it, and otherwise 0."""
    said = (comment["comment"] or comment["html"] or "").strip()
    if not said or len(said) > LONGEST_MARK:
        return 0
    said = re.sub(r"(?i)(?<=\w\w)(start|begin|end)$", r" \1", said)
    rest = re.sub(r"\b(?:ends?|stop|starts?|begins?|here)\b|^end", "", labels.words(said)).strip()
    is_mark = said.startswith("^") or labels.is_bare_mark(rest)
    if _CLOSES.match(said) and (is_mark or not rest):
        return -1
    return int(is_mark)


class _Scan:
    def __init__(self, source: Source) -> None:
        self.source, self.text = source, source.text
        self.unpaired = 0

    def run(self) -> None:
        text, fences, kept, done, place = self.text, Fences(self.text), [], 0, 0
        while found := _OPENING.search(text, place):
            start = found.start()
            if start in fences:
                place = start + 1
                continue
            end, instead = self._take(found) or (0, "")
            if end:
                line = text.rfind("\n", 0, start) + 1
                if not instead and text[end : end + 1] == "\n" and not text[line:start].strip(" \t>"):
                    # An empty line in its place would end a secret callout early.
                    start, end = max(line, done), end + 1
                kept += [text[done:start], instead]
                done = end
            place = end or found.end()
        self.source.text = "".join([*kept, text[done:]])

    def _take(self, found: re.Match[str]) -> tuple[int, str] | None:
        """Where what begins at `found` ends, and what stands in its place. None if it stays."""
        if found.lastgroup in ("comment", "html"):
            return self._comment(found)
        if found.lastgroup in ("remark", "critic", "starred", "jinja", "handlebars"):
            self.source.set_aside(Aside.COMMENT, found[found.lastgroup])
            return found.end(), ""
        if found.lastgroup in ("template", "bars", "spaced", "spoiler"):
            is_query = found.lastgroup == "template"
            words = f"`{found[0]}`" if is_query else found[found.lastgroup]
            self.source.set_aside(Aside.QUERY if is_query else Aside.SECRET, words)
            return found.end(), ""
        if (tag := found["tag"]) and self._is_secret_element(found):
            pair = re.compile(rf"<(/?){tag}(?:\s[^<>]*)?>", re.IGNORECASE)
            return self._secret(found, self._partner(found, pair, lambda one: -1 if one[1] else 1))
        if labels.looks_secret(found["braces"] or found["command"] or ""):
            return self._template(found)
        if found["colons"] and labels.looks_secret(found["colons"]):
            return self._secret(found, self._partner(found, _COLONS, lambda one: 1 if one["name"] else -1))
        if (name := found["square"]) and labels.is_bare_mark(name):
            pair = re.compile(rf"\[(/?){name}\]", re.IGNORECASE)
            if partner := self._partner(found, pair, lambda one: -1 if one[1] else 1):
                return self._secret(found, partner)
        return None

    def _is_secret_element(self, found: re.Match[str]) -> bool:
        tag, attributes = found["tag"].lower(), found["attributes"] or ""
        if tag in ("img", "br", "hr", "input"):
            return False
        caption = _CAPTIONS[tag].match(self.text, found.end()) if tag in _CAPTIONS else None
        classes = re.findall(r"(?:class|id|title|data-[\w-]+)\s*=\s*(\"[^\"]*|'[^']*|\S+)", attributes)
        flags = re.sub(r"=\s*(?:\"[^\"]*\"|'[^']*'|\S+)|\bdata-", " ", attributes).split()
        names = [tag, *flags, *" ".join(classes).split(), caption[1] if caption else ""]
        return (
            tag in ("style", "script")
            or bool(_UNSEEN.search(attributes))
            or any(map(labels.looks_secret, names))
        )

    def _template(self, found: re.Match[str]) -> tuple[int, str]:
        partner = self._partner(found, _BRACES, lambda one: 1 if one[1] else -1)
        inner = self.text[found.end() : partner.start()] if partner else ""
        if re.fullmatch(r"(?i)\W*(?:start|begin|end|stop|on|off|true|\d+)?\W*", inner):
            self.source.doubts.append(UNPAIRED)  # It is about the words around it.
        end, _ = self._secret(found, partner)
        return end + bool(found["braces"] and self.text.startswith("}", end)), ""

    def _comment(self, found: re.Match[str]) -> tuple[int, str]:
        step, said = _step(found), found["comment"] or found["html"] or ""
        if step > 0:
            partner = self._partner(found, _COMMENTS, _step)
            before = self.text[self.text.rfind("\n", 0, found.start()) + 1 : found.start()]
            if partner or not before.strip(" \t>") or re.search(r"(?i)\^|start|begin", said):
                return self._secret(found, partner)
            # After some words, it marks their line or section.
            return found.end(), " (GM only)"
        if step < 0:
            self.source.doubts.append(UNPAIRED)
        self.source.set_aside(Aside.COMMENT, said)
        return found.end(), ""

    def _partner(
        self, opening: re.Match[str], marks: re.Pattern[str], step: Callable[[re.Match[str]], int]
    ) -> re.Match[str] | None:
        if self.unpaired > MOST_UNPAIRED:
            self.source.doubts.append(UNPAIRED)
            return None
        depth = 1
        for mark in marks.finditer(self.text, opening.end()):
            if not (depth := depth + step(mark)):
                return mark
        self.unpaired += 1
        return None

    def _secret(self, opening: re.Match[str], partner: re.Match[str] | None) -> tuple[int, str]:
        if not partner:
            self.source.doubts.append(UNPAIRED)
        inner, end = partner.span() if partner else (len(self.text), len(self.text))
        self.source.set_aside(Aside.SECRET, self.text[opening.end() : inner])
        return end, ""
