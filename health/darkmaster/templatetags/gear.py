from django import template

from health.darkmaster.hero.armory import Weapon, gear_of
from health.darkmaster.hero.models.sheet import Skill
from health.darkmaster.models import Patient

register = template.Library()
register.filter("as_gear", gear_of)


@register.filter
def attacking_with(patient: Patient, weapon: Weapon) -> Skill:
    return patient.weapon_bonus(weapon)
