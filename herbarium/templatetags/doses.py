from django import template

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
