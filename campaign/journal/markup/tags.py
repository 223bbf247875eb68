"""No HTML in a text reaches the page: a tag goes, and leaves its words and its line break."""

import re

import nh3
from markdown_it import MarkdownIt
from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.rules_inline import StateInline

_TAG = re.compile(rf"(?=</?(?P<name>[A-Za-z0-9-]+))(?:{open_tag}|{close_tag})")
LONGEST_TAG = 2000
# Anything else in angle brackets, such as <name of the inn>, is somebody's words.
KNOWN = (nh3.ALLOWED_TAGS | {"font", "big", "section", "tfoot", "label", "iframe", "input"}) - {"map", "area"}
ENDS_A_LINE = {"p", "div", "li", "tr", "summary", "dd", "h1", "h2", "h3", "h4", "h5", "h6"}


def _read_tag(state: StateInline, silent: bool) -> bool:
    found = _TAG.match(state.src, state.pos, min(state.posMax, state.pos + LONGEST_TAG))
    if not found or (name := found["name"].lower()) not in KNOWN:
        return False
    state.pos, closes = found.end(), found[0].startswith("</")
    if silent:
        return True
    ends_line = state.src[state.pos : state.pos + 1] in ("\n", "")
    if name in ("br", "hr") or (closes and name in ENDS_A_LINE):
        if not ends_line:
            state.push("hardbreak", "br", 0)
    elif closes and name in ("td", "th", "dt"):
        state.pending += " "
    if ends_line and not state.pending and state.src[found.start() - 1 : found.start()] in ("\n", ""):
        state.pos = min(state.pos + 1, state.posMax)  # Alone on its line, it leaves no gap.
    return True


def tags_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.after("autolink", "tag", _read_tag)
