from typing import Any, NamedTuple

from django import template
from django.template import Context

from campaign.journal import rendering, saving
from campaign.journal.models import Topic
from campaign.journal.rendering import Written
from campaign.journal.topic_types import type_of

BACKLINKS = 10

register = template.Library()
register.filter("stamp", saving.stamp)


class Texts(NamedTuple):
    key: str
    open: str
    notes: str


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
    return Texts(
        topic_type.key, *rendering.draw(member, [Written(source, text), Written(source, notes, True)])
    )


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
