"""What a thing in a pack could be used for. Each ruleset answers in its module `uses`."""

from typing import Any

from django import template
from django.template import Context

from campaign.models.rulesets import module_of
from campaign.templatetags.play import act
from health.outlook.forks import packs_at_hand

register = template.Library()


@register.inclusion_tag("characters/use.html", takes_context=True)
def use_menu(context: Context, thing: Any) -> dict[str, Any]:
    holder = thing.character
    rules = module_of(holder.campaign.ruleset_key, "uses")
    if holder.dead or not rules.is_usable(thing):
        return {}
    company = {id(one): one for one in packs_at_hand(holder) if not one.dead}
    links = [
        act(context, slug, label, "", who=one, by=holder, **values)
        for one in company.values()
        for slug, label, values in rules.uses_of(thing, one.patient)
    ]
    return {"thing": thing, "links": links}
