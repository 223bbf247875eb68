from collections import Counter
from typing import Any

from django import template

from campaign.play.party import Party
from characters.models import Character
from herbarium.models import Dose
from herbarium.models.dose import Picked, bundles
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


@register.filter
def is_find(dose: Picked) -> bool:
    """Whether any of its bundle was foraged."""
    finds = (one for one in dose.pack if one.environment_id and one.name == dose.name)
    return bool(dose.environment_id) or any(one.likeness == dose.likeness for one in finds)


@register.filter
def truths(dose: Picked) -> list[tuple[str, int]]:
    """For GMs alone: how many of this one's bundle are really what."""
    disguised = (one for one in dose.pack if one.true_kind and one.likeness == dose.likeness)
    return list(Counter(str(one.really) for one in disguised).items())


def _carried(character: Any) -> Counter[str]:
    things = [*((item, item.count) for item in character.items), *bundles(character.doses)]
    counters = (f"{counter}: {counter.value}" for counter in character.counters)
    return Counter([*(f"{count} × {thing}" for thing, count in things), *counters])


@register.filter
def carried_unlike(character: Character, other: Character | None) -> list[str]:
    """The rows of their pack that another version of them does not have."""
    return list((_carried(character) - (_carried(other) if other else Counter())).elements())
