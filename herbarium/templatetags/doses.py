from typing import Any

from django import template

from campaign.play.party import Party
from herbarium.models import Dose
from herbarium.models.dose import bundles
from herbarium.shared_pack import shared_contents

register = template.Library()
register.filter(bundles)


@register.simple_tag
def shared_pack(party: Party) -> list[tuple[str, Any, int]]:
    return [(key, thing, count) for key, (thing, count) in shared_contents(party).items()]


@register.filter
def wilting(doses: list[Dose]) -> list[Dose]:
    """The dose that wilts first, if that is soon."""
    return sorted((dose for dose in doses if dose.wilts_soon), key=lambda dose: dose.wilts_in)[:1]


@register.filter
def new_finds(doses: list[Dose]) -> list[Dose]:
    """The latest of them, if there is one."""
    return [dose for dose in doses if dose.is_new_find][-1:]
