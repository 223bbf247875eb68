"""Each heading has an anchor of its own, and others for the ways in which a link may name it."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

from django.utils.html import format_html, format_html_join
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.anchors.index import unique_slug

from campaign.models.folded import key_of

LONGEST_SLUG, LONGEST_PATH = 80, 3


def _slug(heading: str) -> str:
    return slugify(key_of(heading[: 4 * LONGEST_SLUG]), allow_unicode=True)[:LONGEST_SLUG]


def _joined(slugs: Iterable[str]) -> str:
    return f"at-{'--'.join(slugs)}"


def anchor(path: str) -> str:
    """For "Treasure", or for "Cellar#Treasure": the one under Cellar."""
    return _joined(map(_slug, path.split("#")[-LONGEST_PATH:]))


def _words(token: Token) -> str:
    wiki = token.meta.get("wiki")
    return wiki.label or wiki.whole if wiki else token.content


def _name_headings(state: StateCore) -> None:
    """A link is drawn without reading its target, so the target holds every path that could lead to it."""
    taken: set[str] = set()
    repeats: dict[str, int] = {}
    above: dict[str, str] = {}
    for place, token in enumerate(state.tokens):
        if token.type != "heading_open":
            continue
        children = state.tokens[place + 1].children or []
        slug = _slug("".join(map(_words, children)))
        above = {tag: one for tag, one in above.items() if tag < token.tag}
        token.meta["id"] = unique_slug(_joined([slug]), taken, repeats)
        paths = [(*way, slug) for n in range(1, LONGEST_PATH) for way in combinations(above.values(), n)]
        # Obsidian names a heading that holds [[name|label]] by both.
        both = (f"{w.whole} {w.label}" if (w := one.meta.get("wiki")) else one.content for one in children)
        others = dict.fromkeys(map(_joined, [*paths, (_slug("".join(both)),)]))
        token.meta["others"] = [one for one in others if one not in taken]
        taken.update(others)
        above[token.tag] = slug


def _draw_heading(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """The page has its own h1, so the text's largest headings are h2."""
    token = tokens[index]
    level = min(6, int(token.tag[1]) - env["top"] + 2)
    if token.nesting < 0:
        return f"</h{level}>\n"
    others = format_html_join("", '<span id="{}"></span>', zip(token.meta["others"]))
    return format_html('<h{} id="{}">{}', level, token.meta["id"], others)


def headings_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.push("headings", _name_headings)
    markdown.add_render_rule("heading_open", _draw_heading)
    markdown.add_render_rule("heading_close", _draw_heading)
