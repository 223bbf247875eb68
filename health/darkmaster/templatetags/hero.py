from django import template
from django.template import Context
from django.utils.html import format_html

from health.darkmaster.fight.models.defender import Arm
from health.darkmaster.hero.figures import LORES
from health.darkmaster.hero.models.sheet import Skill
from health.darkmaster.models import Patient

register = template.Library()


@register.simple_tag(takes_context=True)
def follows(context: Context, *name: str) -> str:
    """The attributes of an element that follows the answers. Only these are redrawn, so no tap is lost."""
    is_update = context["request"].htmx.trigger == "answers"
    return format_html('id="{}" hx-swap-oob="innerHTML"' if is_update else 'id="{}"', "-".join(name).lower())


@register.filter
def other_lores(patient: Patient) -> list[tuple[str, str]]:
    return [(key, name) for key, (name, _) in LORES.items() if key not in patient.skills]


@register.filter
def roll_bonus(patient: Patient, skill: Skill) -> int:
    return patient.roll_bonus(skill.key)


@register.filter
def attack_bonus(patient: Patient, arm: Arm) -> int:
    return patient.attack_bonus(arm)
