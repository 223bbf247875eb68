import re
from typing import Any, NamedTuple

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from campaign.journal import rendering, saving
from campaign.journal.models import Topic
from campaign.journal.rendering import Written
from campaign.journal.secrets.secret_boxes import revealed_in
from campaign.journal.secrets.secret_links import links_in
from campaign.journal.topic_types import type_of
from campaign.models import Campaign

BACKLINKS = 10
_TICKED = re.compile(r'<input [^<]*? name="done" value="(\w+)"( checked)?')

register = template.Library()
register.filter("stamp", saving.stamp)


class Texts(NamedTuple):
    key: str
    open: str
    notes: str
    has_revealed: bool = False


class Backlinks(NamedTuple):
    sources: list[Topic]
    rest: str


@register.simple_tag(takes_context=True)
def texts_of(context: Context, row: Any) -> Texts:
    """The HTML of a row's text, and for a GM that of its notes."""
    member, topic_type = context["member"], type_of(row)
    text, notes = getattr(row, topic_type.text), row.gm_notes if member.is_gm else ""
    if not (text or notes):
        return Texts(topic_type.key, "", "")
    source = topic_type.topic_id(row)
    may_tick = topic_type.may_edit(row, member) and not member.borrowed
    writings = [Written(source, text), Written(source, notes, True)]
    drawn, drawn_notes = rendering.draw(member, writings, may_tick=may_tick)
    return Texts(topic_type.key, drawn, drawn_notes, member.is_gm and bool(revealed_in(text)))


@register.simple_tag(takes_context=True)
def prose(context: Context, html: str, key: str, row_id: int, secret: bool = False) -> str:
    """A drawn text, as a form if it has boxes to tick."""
    if not (boxes := _TICKED.findall(html)):
        return format_html('<div class="prose">{}</div>', html)
    values = {
        "action": context["campaign"].url("tick", key, row_id),
        "csrf_token": context["csrf_token"],
        "was": " ".join(box for box, is_done in boxes if is_done),
    }
    return render_to_string("journal/prose.html", values | {"html": html, "secret": secret})


@register.filter
def linked(words: object, campaign: Campaign) -> str:
    """Plain text, such as a note or a reminder, whose [[links]] work."""
    text, parts, done = str(words), list[str](), 0
    for link in links_in(text):
        address = campaign.url("follow", name=link.target)
        anchor = format_html('<a class="wiki" href="{}">{}</a>', address, link.words or link.target)
        parts += [escape(text[done : link.start]), anchor]
        done = link.end
    return mark_safe("".join([*parts, escape(text[done:])]))


@register.simple_tag(takes_context=True)
def backlinks_of(context: Context, row: Any) -> Backlinks:
    """None for a redraw, which leaves them alone."""
    topic_type = type_of(row)
    if "X-Redraw" in context["request"].headers or not topic_type.topic_id(row):
        return Backlinks([], "")
    found = rendering.backlinks(context["member"], row.topic, BACKLINKS + 1)
    rest = context["campaign"].url("mentions", topic_type.key, row.pk)
    return Backlinks(found[:BACKLINKS], rest if len(found) > BACKLINKS else "")


@register.simple_tag(takes_context=True)
def namesakes_of(context: Context, row: Any) -> list[Topic]:
    """For a GM: others of its kind with its name, which someone could not see when they chose it."""
    member = context["member"]
    others = type_of(row).namesakes(row, member) if member.is_gm else []
    return [other.topic for other in others]
