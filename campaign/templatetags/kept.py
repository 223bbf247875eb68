"""`{% kept a b %}…{% endkept %}` draws a part of a page once, for as long as `a` and `b` stay the same.

The key is made of the data itself, so nothing is ever invalidated, and an empty store gives the same page.
Players share their parts, so a part can tell only whether its reader is a GM, and never who they are.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from django import template
from django.db import connection
from django.template.base import FilterExpression, NodeList, Parser, Token

from campaign.models import Campaign, Member
from campaign.models.prepared import sharing
from campaign.models.records import fingerprint

MOST_BYTES = 4_000_000
# The clock moves too often to be in every key. A character's fingerprint has it.
SETTINGS = [name for name in Campaign.GAME_STATE if name != "clock"]

register = template.Library()


class Fragments:
    """It starts afresh when it is full. It holds bytes, since one minus sign doubles a string's size."""

    def __init__(self) -> None:
        self.parts: dict[Any, bytes] = {}
        self.size = 0

    def get(self, key: Any) -> str | None:
        part = self.parts.get(key)
        return None if part is None else part.decode()

    def keep(self, key: Any, html: str) -> None:
        self.parts[key] = part = html.encode()
        # An entry takes room even if it is empty.
        self.size += len(part) + 200
        if self.size > MOST_BYTES:
            self.parts, self.size = {}, 0


STORE = Fragments()


@cache
def _anyone(is_gm: bool) -> Member:
    return Member(is_gm=is_gm)


class Kept(template.Node):
    def __init__(self, nodelist: NodeList, values: list[FilterExpression]) -> None:
        self.nodelist, self.values = nodelist, values

    def render(self, context: template.Context) -> str:
        key = self.key(context)
        html = STORE.get(key)
        return self.draw(context, key) if html is None else html

    def key(self, context: template.Context) -> tuple["Kept", bytes]:
        member, campaign = context["member"], context["campaign"]
        audience = campaign.pk, campaign.ruleset_key, member.is_gm
        settings = [getattr(campaign, name) for name in SETTINGS]
        return self, fingerprint(audience, settings, [value.resolve(context) for value in self.values])

    def draw(self, context: template.Context, key: Any) -> str:
        queries = []

        def note(execute: Callable[..., Any], *query: Any) -> Any:
            queries.append(query)
            return execute(*query)

        anyone = {"member": _anyone(context["member"].is_gm), "user": None, "request": None}
        # A shared answer would hide its query.
        with sharing(None), connection.execute_wrapper(note), context.push(anyone):
            html = self.nodelist.render(context)
        # A query reads what the key does not cover, and a form must have keys of its own each time.
        if not (queries or "csrfmiddlewaretoken" in html):
            STORE.keep(key, html)
        return html


@register.tag
def kept(parser: Parser, token: Token) -> Kept:
    nodelist = parser.parse(["endkept"])
    parser.delete_first_token()
    return Kept(nodelist, [parser.compile_filter(value) for value in token.split_contents()[1:]])
