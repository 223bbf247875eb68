from typing import Any, NamedTuple

from django import template
from django.template import Context

from campaign.journal import reading, writing
from campaign.journal.models import Topic
from campaign.journal.reading import Written
from campaign.journal.shelves import shelf_of

register = template.Library()
register.filter("stamp", writing.stamp)


class Texts(NamedTuple):
    key: str
    open: str
    notes: str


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
def backlinks_of(context: Context, row: Any) -> list[Topic]:
    return reading.backlinks(context["member"], row.topic) if shelf_of(row).topic_id(row) else []


@register.simple_tag(takes_context=True)
def namesakes_of(context: Context, row: Any) -> list[Topic]:
    """For a GM: others of its kind with its name, which someone could not see when they chose it."""
    member = context["member"]
    others = shelf_of(row).namesakes(row, member) if member.is_gm else []
    return [other.topic for other in others]
