"""One Markdown file of a vault, taken apart."""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from campaign.archive.links import CODE
from campaign.archive.markdown import GM_CALLOUT
from campaign.archive.text import one_line
from campaign.journal.models import Visibility
from campaign.models.folded import key_of

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n((?:.{0,2000}\n){0,200}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
# Comments, which Obsidian's readers never see, and callouts that are a GM's, as in an export from here.
_SECRET = re.compile(
    rf"{CODE}|%%(?P<comment>(?s:.*?))(?:%%|\Z)|<!--(?P<html>(?s:.*?))(?:-->|\Z)|"
    rf"^(?:{re.escape(GM_CALLOUT)}\n|> ?\[!(?i:secret|gm|dm)\][+-]? *)"
    r"(?P<callout>(?:(?<!\n).*\n?)?(?:>.*\n?)*)",
    re.MULTILINE,
)
# Obsidian's own marks. Its ids of blocks go, since links here lead to whole pages.
_DIALECT = re.compile(
    rf"{CODE}|\[\[[^\[\]\n]{{1,400}}+\]\]|\]\([^\s()]{{1,2000}}+\)|"
    r"^(?P<quote>(?:> ?){1,9})\[!(?P<callout>[\w-]{1,40})\][+-]? *+(?P<title>.*)|"
    r"(?<!=)==(?P<marked>[^\s=][^=\n]{0,400}+)(?<! )==|"
    r"\[\^(?P<footnote>[\w-]{1,40})\]|(?P<block> \^[a-zA-Z0-9-]{1,40}$)",
    re.MULTILINE,
)


@dataclass
class Note:
    text: str
    gm_notes: str = ""
    tags: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    kind: str = ""
    # As an export from here writes it.
    visibility: str = ""
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._secrets: list[str] = []
        if found := _FRONT_MATTER.match(self.text):
            self._read_front_matter(found[1], self.text[found.end() :].strip("\n"))
        self.text = _DIALECT.sub(_plainly, _SECRET.sub(self._set_aside, self.text)).strip("\n").rstrip()
        self.gm_notes = _DIALECT.sub(_plainly, "\n\n".join(filter(None, self._secrets)))

    def text_under(self, title: str) -> str:
        """Without a first heading that only repeats the title."""
        found = re.search(r"(?m)^#+ (.*)\n*", self.text)
        if found and found[0].startswith("# ") and key_of(found[1].strip()) == key_of(title):
            return (self.text[: found.start()] + self.text[found.end() :]).rstrip()
        return self.text

    def _read_front_matter(self, source: str, body: str) -> None:
        """Properties that a page has no field for stay as its first lines."""
        try:
            # Nodes, not values: "no" and "007" stay as written, and no alias is expanded.
            properties = yaml.compose(source.expandtabs(2), yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError):
            self.remarks.append("Its front matter is not valid YAML, so it stays as text and gives no tags.")
            self.text = f"{source}\n{body}"
            return
        if properties and not isinstance(properties, yaml.MappingNode):
            return  # A rule, some words and another rule.
        kept = []
        for key, value in properties.value if properties else ():
            name = "".join(_words(key)).casefold()
            if name in ("tags", "tag"):
                # One line of tags is parted by commas or, if it has none, by spaces.
                line = isinstance(value, yaml.ScalarNode) and "," not in value.value
                self.tags += one_line(value.value).split() if line else _words(value)
            elif name in ("aliases", "alias"):
                self.aliases += _words(value)
            elif name == "visibility" and (readers := "".join(_words(value)).casefold()) in Visibility.values:
                self.visibility = readers
            else:
                if name in ("kind", "type"):
                    self.kind = "".join(_words(value))
                kept.append(source.expandtabs(2)[key.start_mark.index : value.end_mark.index].rstrip())
        self.text = "\n".join([*kept, "", body])

    def _set_aside(self, found: re.Match[str]) -> str:
        if found.lastgroup not in ("comment", "html", "callout"):
            return found[0]
        secret = found["comment"] or found["html"] or re.sub(r"(?m)^> ?", "", found["callout"] or "")
        self._secrets.append(secret.strip())
        return ""


def _plainly(found: re.Match[str]) -> str:
    if found["callout"]:
        return f"{found['quote']}**{found['title'].strip() or found['callout'].capitalize()}**"
    if found["marked"]:
        return f"**{found['marked']}**"
    if found["footnote"]:
        # In square brackets, its text would be read as the address of a link.
        return f"({found['footnote']})"
    return "" if found["block"] else found[0]


def _words(node: Any) -> list[str]:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    words = [item.value for item in items if isinstance(item, yaml.ScalarNode)]
    # YAML's escapes can spell characters that no database stores.
    return list(map(one_line, words))
