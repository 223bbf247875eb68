from typing import Any

from django import template
from django.template import Context

from campaign.journal import quests
from campaign.journal.models import Entry

register = template.Library()


@register.simple_tag(takes_context=True)
def standing_of(context: Context, page: Entry) -> quests.Standing:
    return quests.standings(context["member"], [page])[0]


@register.inclusion_tag("journal/deadlines.html", takes_context=True)
def deadline_warnings(context: Context, until: int) -> dict[str, Any]:
    """For a plan that ends at the moment `until`."""
    return {"campaign": context["campaign"], "missed": quests.deadlines(context["member"], until)}
