from django import template
from django.template import Context

from campaign.models.rulesets import module_of
from campaign.templatetags.play import act_url
from characters.models import Character
from health.body.figure import ActionLink, BodyFigure

register = template.Library()


@register.simple_tag(takes_context=True)
def body_figure(context: Context, character: Character) -> BodyFigure:
    body = module_of(context["campaign"].ruleset_key, "body")
    return BodyFigure(body.signs(character.patient, context["member"]))


@register.simple_tag(takes_context=True)
def link_url(context: Context, link: ActionLink, character: Character) -> str:
    return act_url(context, link.slug, who=character, **link.values)
