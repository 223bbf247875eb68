import re
from collections.abc import Iterator

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it.token import Token

from campaign.journal.markup import parser
from campaign.journal.markup.tasks import TickBox
from campaign.journal.markup.wiki import BAR, OUTSIDE, Surroundings, figure_name
from campaign.models.folded import key_of

_ENDED = re.compile(r"[.!?…:;,。！？][\"'”’»)]*$")
_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"input"},
    attributes={
        "*": {"class", "id"},
        "a": {"href", "title"},
        "details": {"open"},
        "div": {"tabindex"},
        "img": {"src", "alt", "loading"},
        "input": {"type", "checked", "disabled", "aria-label", "data-line", "name", "value"},
        "ol": {"start"},
    },
    url_schemes={"http", "https", "mailto"},
)


class Text:
    """The editor refuses one that is too intricate. One that came another way is shown as typed."""

    def __init__(self, markdown: str) -> None:
        try:
            self.tokens, self.is_too_intricate = parser.parse(markdown), False
        except parser.TooIntricate:
            self.tokens, self.is_too_intricate = [Token("code_block", "code", 0, content=markdown)], True
        for token in self._inline():
            token.content = token.content.replace(BAR, "|")

    def _inline(self) -> Iterator[Token]:
        """With the properties last, so that a summary starts with the text itself."""
        body = next((n + 1 for n, token in enumerate(self.tokens) if token.type == "properties_close"), 0)
        for token in self.tokens[body:] + self.tokens[:body]:
            yield from token.children or []
            yield token

    @property
    def tasks(self) -> list[TickBox]:
        return [token.meta["task"] for token in self._inline() if token.type == "task"]

    @property
    def links(self) -> set[str]:
        return {key for token in self._inline() if token.type == "wiki" for key in token.meta["wiki"].keys}

    @property
    def figures(self) -> set[str]:
        images = (token for token in self._inline() if token.type == "image")
        return {key_of(figure_name(one)) for one in images if not OUTSIDE.match(str(one.attrs["src"]))}

    @property
    def plain(self) -> str:
        """Its words alone, on one line."""
        return " ".join(self._blocks())

    @property
    def run_on(self) -> str:
        """The same, with a dot after each heading, item or cell that no punctuation ends."""
        parts = (one if _ENDED.search(one[-3:]) else f"{one} ·" for one in self._blocks())
        return " ".join(parts).removesuffix(" ·")

    def _blocks(self) -> list[str]:
        blocks: list[list[str]] = [[]]
        for token in self._inline():
            if token.type == "wiki":
                blocks[-1].append(token.meta["wiki"].words)
            elif token.type in ("text", "code_inline", "fence", "code_block"):
                blocks[-1].append(token.content)
            elif token.block:
                blocks.append([])
            elif token.type.endswith(("break", "image")):
                blocks[-1].append(" ")
        return [words for block in blocks if (words := " ".join("".join(block).split()))]

    def html(self, around: Surroundings) -> SafeString:
        top = min((int(token.tag[1]) for token in self.tokens if token.type == "heading_open"), default=1)
        env = {"around": around, "top": top}
        drawn = parser.markdown.renderer.render(self.tokens, parser.markdown.options, env)
        return mark_safe(_cleaner.clean(drawn))
