"""Finding the links and pictures of a Markdown text in place, so that all else stays as it was written."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from campaign.archive.obsidian.source import CODE_SPAN, outside_code

_MENTION = re.compile(
    rf"{CODE_SPAN}|\\.|"
    r"""<img\s[^<>]{0,400}?src=["'](?P<src>[^"'<>]{1,400}+)["'][^<>]{0,400}+>|"""
    r"(?P<shown>!?)(?:"
    r"\[\[(?P<wiki>[^\[\]\n]{1,400}+)\]\]|"
    r"\[(?P<words>[^\[\]\n]{0,400}+)\]\("
    r'(?P<url><[^<>\n]{1,400}+>|(?:[^\s()]|\([^\s()]{0,40}+\)){1,400}+)(?: "[^"\n]{0,400}+")?\))',
    re.MULTILINE,
)
_OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
_UNLINKABLE = str.maketrans("[]|", "［］｜")


class Mention(NamedTuple):
    """[[target|label]] or [label](target). One that is `shown` has a ! before it."""

    target: str
    label: str
    shown: bool
    is_wiki: bool

    def to(self, target: str, label: str = "", shown: bool = False) -> str:
        label = "" if label == target else label.translate(_UNLINKABLE)
        return f"{'!' * shown}[[{target.translate(_UNLINKABLE)}{'|' * bool(label)}{label}]]"


def rewrite(text: str, change: Callable[[Mention], str | None]) -> str:
    """`change` gives the new Markdown for a mention, or None to leave it."""

    def replace(found: re.Match[str]) -> str:
        if found["wiki"]:
            target, _, label = found["wiki"].replace("\\|", "|").partition("|")
        elif found["url"] and not _OUTSIDE.match(url := found["url"].strip("<>")):
            target, label = unquote(url), found["words"]
        elif found["src"] and not _OUTSIDE.match(found["src"]):
            target, label = unquote(found["src"]), ""
        else:
            return found[0]
        shown = bool(found["shown"] or found["src"])
        new = change(Mention(target.strip(), label.strip(), shown, bool(found["wiki"])))
        # In a table, a bare bar would end the cell.
        line = text[max(0, found.start() - 2000) : found.start()].rpartition("\n")[2]
        return found[0] if new is None else new.replace("|", "\\|") if line.lstrip().startswith("|") else new

    return outside_code(_MENTION, replace, text)
