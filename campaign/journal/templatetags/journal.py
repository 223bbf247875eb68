from typing import Any, NamedTuple

from django import template
from django.template import Context

from campaign.journal import reading, writing
from campaign.journal.models import Topic
from campaign.journal.reading import Written
from campaign.journal.shelves import shelf_of

BACKLINKS = 10

register = template.Library()
register.filter("stamp", writing.stamp)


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
    member, shelf = context["member"], shelf_of(row)
    text, notes = getattr(row, shelf.text), row.gm_notes if member.is_gm else ""
    if not (text or notes):
        return Texts(shelf.key, "", "")
    source = shelf.topic_id(row)
    return Texts(shelf.key, *reading.draw(member, [Written(source, text), Written(source, notes, True)]))


@register.simple_tag(takes_context=True)
def backlinks_of(context: Context, row: Any) -> Backlinks:
    """None for a redraw, which leaves them alone."""
    shelf = shelf_of(row)
    if "X-Redraw" in context["request"].headers or not shelf.topic_id(row):
        return Backlinks([], "")
    found = reading.backlinks(context["member"], row.topic, BACKLINKS + 1)
    rest = f"{context['campaign'].get_absolute_url()}texts/{shelf.key}/{row.pk}/mentions/"
    return Backlinks(found[:BACKLINKS], rest if len(found) > BACKLINKS else "")


@register.simple_tag(takes_context=True)
def namesakes_of(context: Context, row: Any) -> list[Topic]:
    """For a GM: others of its kind with its name, which someone could not see when they chose it."""
    member = context["member"]
    others = shelf_of(row).namesakes(row, member) if member.is_gm else []
    return [other.topic for other in others]
