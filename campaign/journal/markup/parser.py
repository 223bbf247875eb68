"""The one parser, for what is typed in the editor and what a vault brings, and the limits of its work."""

from collections.abc import Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

from campaign.journal.markup.callouts import callouts_plugin
from campaign.journal.markup.headings import headings_plugin
from campaign.journal.markup.properties import properties_plugin
from campaign.journal.markup.tags import tags_plugin
from campaign.journal.markup.tasks import tasks_plugin
from campaign.journal.markup.wiki import wiki_plugin, without_bars

# The work that parsing one text may take, well above what the longest list or table needs.
# Length alone bounds nothing, since a table of 1,500 characters can ask for 62,500 cells.
MOST_STEPS = 150_000
# A quotation is one level, and a list two.
DEEPEST = 100


class TooIntricate(Exception):
    pass


def _count_step(state: StateBlock | StateInline, *place: Any) -> bool:
    """A rule that matches nothing, and is tried before all others."""
    state.env["steps"] += 1
    if isinstance(state, StateBlock):
        state.env["tokens"] = len(state.tokens)
    if state.env["steps"] + state.env["tokens"] > MOST_STEPS or state.level > DEEPEST:
        raise TooIntricate
    return False


def _draw_cell(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    side = str(token.attrs.get("style", "")).removeprefix("text-align:")
    return f'<{token.tag} class="{side}">' if side else f"<{token.tag}>"


# Past its own limit the library silently drops the rest of a text, so ours comes first.
markdown = MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": DEEPEST + 3})
markdown.enable(["table", "strikethrough"])
# A table asks at each row whether one of the rules that may end a quotation matches.
markdown.block.ruler.before("table", "step", _count_step, {"alt": ["paragraph", "blockquote"]})
markdown.inline.ruler.before("text", "step", _count_step)
markdown.use(callouts_plugin).use(properties_plugin).use(tasks_plugin).use(headings_plugin)
markdown.use(wiki_plugin).use(tags_plugin).use(gfm_autolink_plugin)
markdown.add_render_rule("th_open", _draw_cell)
markdown.add_render_rule("td_open", _draw_cell)
markdown.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>')
markdown.add_render_rule("table_close", lambda *_: "</table></div>")


def parse(source: str) -> list[Token]:
    return markdown.parse(without_bars(source), {"steps": 0, "tokens": 0})


def blocks(source: str) -> list[Token]:
    """Its blocks alone, with the lines of each: for finding parts of a text, not for drawing it."""
    tokens: list[Token] = []
    markdown.block.parse(without_bars(source), markdown, {"steps": 0}, tokens)
    return tokens
