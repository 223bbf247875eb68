"""Markdown with tables, [[links]] and ![[pictures]]. HTML in it stays text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote, urlencode

import nh3
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from campaign.models.folded import key_of

# The work that parsing one text may take, well above what the longest list or table needs.
# Length alone bounds nothing, since a table of 1,500 characters can ask for 62,500 cells.
MOST_STEPS = 150_000

_WIKI = re.compile(r"(!?)\[\[([^\[\]\n]{1,400})\]\]")
# Stands in for the bar of [[name|label]] during parsing, where that would end a table's cell.
_BAR = "\ufdd0"
_OUTSIDE = re.compile(r"(https?:)?//", re.IGNORECASE)
_PICTURE = re.compile(r"\.(avif|bmp|gif|jpe?g|png|webp)$", re.IGNORECASE)


class Wiki(NamedTuple):
    """[[name#heading|label]]. `whole` is the name with its heading, since a name may hold a # itself."""

    name: str
    heading: str
    label: str
    whole: str

    @property
    def keys(self) -> list[str]:
        return [key for key in dict.fromkeys([key_of(self.whole), key_of(self.name)]) if key]


class Surroundings(NamedTuple):
    """For one reader: the topics and the addresses of pictures by folded name, and where a page is made."""

    topics: Mapping[str, Any]
    pictures: Mapping[str, str]
    new_page: str


def wiki_link(name: str) -> str:
    """The Markdown for a link to `name`, whatever it holds."""
    # Folding reads the full-width forms as the plain ones.
    return f"[[{name.translate(str.maketrans('[]|', '［］｜'))}]]"


class _TooIntricate(Exception):
    pass


def _count_step(state: StateBlock | StateInline, *place: Any) -> bool:
    """A rule that matches nothing, and is tried before all others."""
    state.env["steps"] += 1
    if isinstance(state, StateBlock):
        state.env["tokens"] = len(state.tokens)
    if state.env["steps"] + state.env["tokens"] > MOST_STEPS:
        raise _TooIntricate
    return False


def _read_wiki(state: StateInline, silent: bool) -> bool:
    found = _WIKI.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    whole, _, label = (part.strip() for part in found[2].replace(_BAR, "|").partition("|"))
    whole = whole.removesuffix("\\")
    if not key_of(whole):
        return False
    if not silent:
        if found[1] and _PICTURE.search(whole):
            token = state.push("image", "img", 0)
            # Obsidian reads a number after the bar as a width.
            token.attrs, token.content = {"src": whole}, "" if re.fullmatch(r"[\dx]*", label) else label
        else:
            name, _, heading = whole.partition("#")
            state.push("wiki", "", 0).meta["wiki"] = Wiki(name.strip(), heading.strip(), label, whole)
    state.pos = found.end()
    return True


def _anchor(heading: str) -> str:
    return f"at-{slugify(key_of(heading), allow_unicode=True)}"


def _draw_wiki(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    wiki, around = tokens[index].meta["wiki"], env["around"]
    key = next((key for key in wiki.keys if key in around.topics), None)
    if key is None and not wiki.name:
        return format_html('<a href="#{}">{}</a>', _anchor(wiki.heading), wiki.label or wiki.heading)
    if key is None:
        missing = '<a class="missing" href="{}?{}" title="No such page yet: write it">{}</a>'
        return format_html(missing, around.new_page, urlencode({"name": wiki.name}), wiki.label or wiki.name)
    topic, heading = around.topics[key], "" if key == key_of(wiki.whole) else wiki.heading
    written = wiki.name if heading else wiki.whole
    url = topic.get_absolute_url() + (f"#{_anchor(heading)}" if heading else "")
    label = wiki.label or (written if topic.folded == key else topic.name)
    return format_html('<a class="wiki" href="{}">{}</a>', url, label)


def _figure_name(token: Token) -> str:
    return unquote(str(token.attrs["src"])).rpartition("/")[2]


def _draw_image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    source, name = str(token.attrs["src"]), _figure_name(token)
    if _OUTSIDE.match(source):
        # The content security policy loads nothing from another host.
        return format_html('<a href="{}">{}</a>', source, token.content or source)
    if url := env["around"].pictures.get(key_of(name)):
        return format_html('<img src="{}" alt="{}" loading="lazy">', url, token.content or name)
    return format_html('<span class="help">(missing picture: {})</span>', token.content or name)


def _draw_heading(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    """The page has its own h1, so the text's largest headings are h2."""
    token = tokens[index]
    level = min(6, int(token.tag[1]) - env["top"] + 2)
    if token.nesting < 0:
        return f"</h{level}>\n"
    return f'<h{level} id="{escape(_anchor(tokens[index + 1].content))}">'


def _draw_cell(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    side = str(token.attrs.get("style", "")).removeprefix("text-align:")
    return f'<{token.tag} class="{side}">' if side else f"<{token.tag}>"


_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
# A table asks at each row whether one of the rules that may end a quotation matches.
_markdown.block.ruler.before("table", "step", _count_step, {"alt": ["paragraph", "blockquote"]})
_markdown.inline.ruler.before("text", "step", _count_step)
_markdown.inline.ruler.before("link", "wiki", _read_wiki)
for _name, _rule in {
    "wiki": _draw_wiki,
    "image": _draw_image,
    "heading_open": _draw_heading,
    "heading_close": _draw_heading,
    "th_open": _draw_cell,
    "td_open": _draw_cell,
    "table_open": lambda *_: '<div class="scroll" tabindex="0"><table>',
    "table_close": lambda *_: "</table></div>",
}.items():
    _markdown.add_render_rule(_name, _rule)

_cleaner = nh3.Cleaner(
    attributes={
        "*": {"class", "id"},
        "a": {"href", "title"},
        "div": {"tabindex"},
        "img": {"src", "alt", "loading"},
        "ol": {"start"},
    },
    url_schemes={"http", "https", "mailto"},
)


class Text:
    """The editor refuses one that is too intricate. One that came another way is shown as typed."""

    def __init__(self, markdown: str) -> None:
        source = _WIKI.sub(lambda found: found[0].replace("|", _BAR), markdown)
        try:
            self.tokens, self.is_too_intricate = _markdown.parse(source, {"steps": 0}), False
        except _TooIntricate:
            self.tokens, self.is_too_intricate = [Token("code_block", "code", 0, content=markdown)], True
        for token in self._inline():
            token.content = token.content.replace(_BAR, "|")

    def _inline(self) -> Iterator[Token]:
        for token in self.tokens:
            yield from token.children or []
            yield token

    @property
    def links(self) -> set[str]:
        return {key for token in self._inline() if token.type == "wiki" for key in token.meta["wiki"].keys}

    @property
    def figures(self) -> set[str]:
        images = (token for token in self._inline() if token.type == "image")
        return {key_of(_figure_name(one)) for one in images if not _OUTSIDE.match(str(one.attrs["src"]))}

    @property
    def plain(self) -> str:
        """Its words alone, on one line."""
        words = []
        for token in self._inline():
            if token.type == "wiki":
                words.append(token.meta["wiki"].label or token.meta["wiki"].whole)
            elif token.type in ("text", "code_inline", "fence", "code_block"):
                words.append(token.content)
            elif token.block or token.type.endswith(("break", "image")):
                words.append(" ")
        return " ".join("".join(words).split())

    def html(self, around: Surroundings) -> SafeString:
        top = min((int(token.tag[1]) for token in self.tokens if token.type == "heading_open"), default=1)
        drawn = _markdown.renderer.render(self.tokens, _markdown.options, {"around": around, "top": top})
        return mark_safe(_cleaner.clean(drawn))
