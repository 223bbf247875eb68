"""What a thing in a pack could be used for. Each ruleset answers in its module `uses`."""

from importlib import import_module
from typing import Any

from django import template
from django.apps import apps
from django.template import Context

from campaign.templatetags.play import act
from health.outlook.forks import packs_at_hand

register = template.Library()


@register.inclusion_tag("characters/use.html", takes_context=True)
def use_menu(context: Context, thing: Any) -> dict[str, Any]:
    holder = thing.character
    rules = import_module(f"{apps.get_app_config(holder.campaign.ruleset_key).name}.uses")
    if holder.dead or not rules.is_usable(thing):
        return {}
    company = {id(one): one for one in packs_at_hand(holder) if not one.dead}
    links = [
        act(context, slug, label, "", who=one, by=holder, **values)
        for one in company.values()
        for slug, label, values in rules.uses_of(thing, one.patient)
    ]
    return {"thing": thing, "links": links}
