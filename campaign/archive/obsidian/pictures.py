"""Pictures, and links to them, whose file name, words or title mark them as the GM's."""

import re
from urllib.parse import unquote

from campaign.archive.obsidian.audience import is_secret_file
from campaign.archive.obsidian.paths import PICTURE_ENDINGS
from campaign.archive.obsidian.source import CODE_SPAN, Aside, Source, outside_code
from campaign.journal.markup import labels

_MENTION = re.compile(
    rf"{CODE_SPAN}|<img(?P<attributes>\s[^<>]{{1,800}}+)>|(?P<shown>!?)(?:"
    r"\[\[(?P<file>[^\[\]|#\n]{1,400}+)(?P<options>[^\[\]\n]{0,400}+)\]\]|"
    r"\[(?P<words>[^\[\]\n]{0,400}+)\](?:\[[^\[\]\n]{0,80}+\]|"
    r"\((?P<url><[^<>\n]{1,400}+>|[^\s()]{1,400}+)(?P<title>(?:[^()\n]|\([^()\n]*+\)){0,400}+)\)))",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*["']([^"']*)""")


def take_pictures(source: Source) -> None:
    def take(found: re.Match[str]) -> str:
        if not _is_marked(found):
            return found[0]
        source.set_aside(Aside.SECRET, found[0])
        return ""

    source.text = outside_code(_MENTION, take, source.text)


def _is_marked(found: re.Match[str]) -> bool:
    attributes = {name.lower(): value for name, value in _ATTRIBUTE.findall(found["attributes"] or "")}
    file = unquote(attributes.pop("src", "") or found["file"] or found["url"] or "").strip("<> \\")
    said = [found["title"]]
    if (
        found["attributes"]
        or file.lower().endswith(PICTURE_ENDINGS)
        or (found["shown"] and not found["file"])
    ):
        said += [found["words"], found["options"], *attributes.values()]
        if is_secret_file(file.rpartition("/")[2]):
            return True
    return any(map(labels.looks_secret, filter(None, said)))
