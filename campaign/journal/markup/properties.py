"""The YAML between two rules at the top of a text, shown as a list of names and values."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from campaign.words import capital

# Reading YAML is slow, and happens whenever the text is drawn.
LONGEST_YAML = 20_000
Properties = dict[str, list[str]]

# YAML's escapes can spell characters that no page or database takes.
_UNFIT = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")


def read_properties(source: str) -> Properties | None:
    """Each name with its values as they are written, or None if `source` is no such list."""
    if len(source) > LONGEST_YAML:
        return None
    source = source.expandtabs(2)
    properties: Properties = {}
    seen: set[int] = set()
    try:
        # Nodes, not values: "no" and "007" stay as written, and no alias is expanded.
        root = yaml.compose(source, yaml.BaseLoader)
        if root and not isinstance(root, yaml.MappingNode):
            return None
        for key, value in root.value if root else ():
            name = " ".join(_values(key, source, seen))
            properties.setdefault(name, []).extend(_values(value, source, seen))
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError):
        return None
    return properties


def _values(node: Any, source: str, seen: set[int]) -> Iterator[str]:
    if id(node) in seen:
        return
    seen.add(id(node))
    written = source[node.start_mark.index : node.end_mark.index]
    if isinstance(node, yaml.ScalarNode):
        if (words := _UNFIT.sub("", node.value).strip()) and written not in ("null", "~"):
            yield words
    elif re.fullmatch(r"\[\[[^\[\]]+\]\]", written):
        yield written  # A link without quotes, which YAML takes for a list in a list.
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _values(item, source, seen)
    else:
        for key, value in node.value:
            if words := ", ".join(_values(value, source, seen)):
                yield f"{' '.join(_values(key, source, seen))}: {words}"


def for_yaml(properties: Properties) -> dict[str, Any]:
    """A single value needs no list."""
    return {name: values[0] if len(values) == 1 else values for name, values in properties.items()}


def write_properties(properties: dict[str, Any]) -> str:
    """As front matter, without the empty ones."""
    filled = {name: value for name, value in properties.items() if value}
    dumped = yaml.safe_dump(filled, allow_unicode=True, sort_keys=False, width=LONGEST_YAML)
    return f"---\n{dumped}---" if filled else ""


def _cell(tag: str, content: str) -> list[Token]:
    return [
        Token(f"{tag}_open", tag, 1, block=True),
        Token("inline", "", 0, content=content, children=[], block=True),
        Token(f"{tag}_close", tag, -1, block=True),
    ]


def _list_properties(state: StateCore) -> None:
    if not state.tokens or state.tokens[0].type != "front_matter":
        return
    properties = read_properties(state.tokens[0].content)
    if properties is None or (not properties and state.tokens[0].content.strip()):
        # A rule, some words and another rule. After a space, the first is read as that.
        state.tokens.clear()
        state.md.block.parse(f" {state.src}", state.md, state.env, state.tokens)
        return
    rows = []
    for name, values in properties.items():
        if values:
            rows += _cell("dt", capital(name.replace("_", " "))) + _cell("dd", ", ".join(values))
    opening = Token("properties_open", "dl", 1, attrs={"class": "properties"}, block=True)
    state.tokens[:1] = [opening, *rows, Token("properties_close", "dl", -1, block=True)] if rows else []


def properties_plugin(markdown: MarkdownIt) -> None:
    markdown.use(front_matter_plugin)
    markdown.core.ruler.after("block", "properties", _list_properties)
