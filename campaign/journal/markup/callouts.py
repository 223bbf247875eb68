"""A quotation that starts with [!kind] is a titled box. With - or + after the mark, it folds."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from campaign.words import capital

_MARK = re.compile(
    r"\[!(?P<kind>[^\[\]|]{1,80})(?:\|(?P<options>[^\[\]]{0,200}))?\](?P<fold>[+-]?)(?P<title>.*)"
)
TONES = {
    **dict.fromkeys(("warning", "caution", "attention", "important", "question"), "amber"),
    **dict.fromkeys(("danger", "error", "failure", "fail", "bug", "missing"), "red"),
    **dict.fromkeys(("tip", "hint", "success", "check", "done", "revealed"), "green"),
}


def _read_title(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if not state.tokens or state.tokens[-1].type != "blockquote_open":
        return False
    found = _MARK.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    if not found:
        return False
    box, fold, kind = state.tokens[-1], found["fold"], found["kind"].strip()
    box.type, box.tag = "callout_open", "details" if fold else "div"
    box.attrs = {"class": f"callout {TONES.get(kind.lower(), '')}".strip()}
    if fold == "+":
        box.attrs["open"] = ""
    box.meta = {"labels": [kind, *(found["options"] or "").split("|"), found["title"]]}
    tag = "summary" if fold else "p"
    state.push("callout_title_open", tag, 1).attrs = {"class": "callout-title"}
    title = state.push("inline", "", 0)
    title.content = found["title"].strip() or capital(kind.replace("-", " "))
    title.map, title.children = [line, line + 1], []
    state.push("callout_title_close", tag, -1)
    state.line = line + 1
    return True


def _close_boxes(state: StateCore) -> None:
    opened: list[Token] = []
    for token in state.tokens:
        if token.type in ("blockquote_open", "callout_open"):
            opened.append(token)
        elif token.type == "blockquote_close":
            box = opened.pop()
            token.type, token.tag = box.type.replace("open", "close"), box.tag


def callouts_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("table", "callout", _read_title)
    markdown.core.ruler.after("block", "callouts", _close_boxes)
