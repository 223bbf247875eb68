from django import template

from campaign.clock import DAY
from herbarium.models import Dose

register = template.Library()


@register.filter
def bundles(doses: list[Dose]) -> list[tuple[Dose, int]]:
    """One dose of each bundle, with the bundle's size."""
    found: dict[tuple, list[Dose]] = {}
    for dose in doses:
        found.setdefault(dose.likeness, []).append(dose)
    return [(bundle[0], len(bundle)) for bundle in found.values()]


@register.filter
def wilting(doses: list[Dose]) -> list[Dose]:
    """The dose that wilts first, if that is soon."""
    return sorted((dose for dose in doses if dose.wilts_soon), key=lambda dose: dose.wilts_in)[:1]


@register.filter
def new_finds(doses: list[Dose]) -> list[Dose]:
    """The latest find, if it is under a day old and still has no name."""
    return [dose for dose in doses if dose.can_be_named and dose.party.now - dose.picked_at < DAY][-1:]
