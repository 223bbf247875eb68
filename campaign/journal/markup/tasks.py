"""- [ ] and - [x] as boxes, each of which knows its line of the text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.html import format_html
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.tasklists import tasklists_plugin

LONGEST_LABEL = 120


class TickBox(NamedTuple):
    """`line` counts from 0."""

    line: int
    is_done: bool


def _place_tasks(state: StateCore) -> None:
    for token in state.tokens:
        # The parser reads no HTML, so this can only be the plugin's box.
        if token.map and token.children and (box := token.children[0]).type == "html_inline":
            box.meta["task"] = TickBox(token.map[0], "checked=" in box.content)
            words = (
                one.meta["wiki"].words if one.type == "wiki" else one.content for one in token.children[1:]
            )
            box.type, box.content = "task", "".join(words).strip()[:LONGEST_LABEL]


def _draw_task(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    task, label = tokens[index].meta["task"], tokens[index].content or "Done"
    key = env["around"].tasks.get(task.line)
    use = format_html('name="done" value="{}"', key) if key else "disabled"
    box = '<input type="checkbox" aria-label="{}" data-line="{}" {}{}>'
    return format_html(box, label, task.line, use, " checked" * task.is_done)


def tasks_plugin(markdown: MarkdownIt) -> None:
    markdown.use(tasklists_plugin)
    markdown.core.ruler.after("github-tasklists", "tasks", _place_tasks)
    markdown.add_render_rule("task", _draw_task)
