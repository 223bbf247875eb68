"""[[Links]] and ![[pictures]]."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote, urlencode

from django.utils.html import format_html
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaign.journal.markup.headings import anchor
from campaign.models.folded import key_of

WIKI = re.compile(r"(!?)\[\[([^\[\]\n]{1,400})\]\]")
# Stands in for the bar of [[name|label]] during parsing, where that would end a table's cell.
BAR = "\ufdd0"
OUTSIDE = re.compile(r"(https?:)?//", re.IGNORECASE)
PICTURE = re.compile(r"\.(avif|bmp|gif|jpe?g|png|webp)$", re.IGNORECASE)


class Wiki(NamedTuple):
    """[[name#heading|label]]. `whole` is the name with its heading, since a name may hold a # itself."""

    name: str
    heading: str
    label: str
    whole: str

    @property
    def words(self) -> str:
        return self.label or self.whole

    @property
    def keys(self) -> list[str]:
        return [key for key in dict.fromkeys([key_of(self.whole), key_of(self.name)]) if key]


class Surroundings(NamedTuple):
    """For one reader: the topics and the addresses of pictures by folded name, and where a page is made."""

    topics: Mapping[str, Any]
    pictures: Mapping[str, str]
    new_page: str
    # What a dashed link tells the new page of the one that it is on.
    origin: Mapping[str, str] = {}
    # By line, the keys of the tasks that the reader may tick.
    tasks: Mapping[int, str] = {}


def wiki_link(name: str) -> str:
    """The Markdown for a link to `name`, whatever it holds."""
    # Folding reads the full-width forms as the plain ones.
    return f"[[{name.translate(str.maketrans('[]|', '［］｜'))}]]"


def _read_wiki(state: StateInline, silent: bool) -> bool:
    found = WIKI.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    whole, _, label = (part.strip() for part in found[2].replace(BAR, "|").partition("|"))
    whole = whole.removesuffix("\\")
    if not key_of(whole):
        return False
    if not silent:
        if found[1] and PICTURE.search(whole):
            token = state.push("image", "img", 0)
            # Obsidian reads a number after the bar as a width.
            token.attrs, token.content = {"src": whole}, "" if re.fullmatch(r"[\dx]*", label) else label
        else:
            name, _, heading = whole.partition("#")
            state.push("wiki", "", 0).meta["wiki"] = Wiki(name.strip(), heading.strip(), label, whole)
    state.pos = found.end()
    return True


def _draw_wiki(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    wiki, around = tokens[index].meta["wiki"], env["around"]
    key = next((key for key in wiki.keys if key in around.topics), None)
    if key is None and not wiki.name:
        return format_html('<a href="#{}">{}</a>', anchor(wiki.heading), wiki.label or wiki.heading)
    if key is None:
        missing = '<a class="missing" href="{}?{}" title="No such page yet: write it">{}</a>'
        query = urlencode({"name": wiki.name, **around.origin})
        return format_html(missing, around.new_page, query, wiki.label or wiki.name)
    topic, heading = around.topics[key], "" if key == key_of(wiki.whole) else wiki.heading
    written = wiki.name if heading else wiki.whole
    url = topic.get_absolute_url() + (f"#{anchor(heading)}" if heading else "")
    label = wiki.label or (written if topic.folded == key else topic.name)
    return format_html('<a class="wiki" href="{}">{}</a>', url, label)


def figure_name(token: Token) -> str:
    return unquote(str(token.attrs["src"])).rpartition("/")[2]


def _draw_image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    source, name = str(token.attrs["src"]), figure_name(token)
    if OUTSIDE.match(source):
        # The content security policy loads nothing from another host.
        return format_html('<a href="{}">{}</a>', source, token.content or source)
    if url := env["around"].pictures.get(key_of(name)):
        return format_html('<img src="{}" alt="{}" loading="lazy">', url, token.content or name)
    return format_html('<span class="help">(missing picture: {})</span>', token.content or name)


def without_bars(markdown: str) -> str:
    return WIKI.sub(lambda found: found[0].replace("|", BAR), markdown)


def wiki_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("link", "wiki", _read_wiki)
    markdown.add_render_rule("wiki", _draw_wiki)
    markdown.add_render_rule("image", _draw_image)
