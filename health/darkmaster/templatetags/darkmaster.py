from django import template

from campaign.models import Campaign
from campaign.play.party import Party
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.afflictions.models.bout import Bout
from health.darkmaster.models import Patient
from health.darkmaster.supplies import KIT, MENDING, STANCHERS, in_the_party
from health.darkmaster.wounds.models.injury import Injury
from health.darkmaster.wounds.models.wound import Wound
from herbarium.shared_pack import packs_for

register = template.Library()


@register.filter
def remedies(hurt: Wound | Injury | Bout) -> str:
    """What the party carries for it."""
    if isinstance(hurt, Bout):
        wanted = [*hurt.remedies, KIT]
    elif isinstance(hurt, Injury):
        wanted = [KIT] * hurt.can_be_treated + [MENDING] * (hurt.treated or hurt.lingering)
    else:
        wanted = [r for r in STANCHERS if not hurt.stanched or r in hurt.patient.severity.remedies]
    return in_the_party(hurt.patient.character, wanted) or "Nobody here carries a remedy."


@register.filter
def carried(patient: Patient, supply: str) -> bool:
    friends = [one for one in patient.party.characters if not (one.hidden or one.foe)]
    return any(one.carries(supply) for one in packs_for(*friends))


@register.filter
def known_afflictions(campaign: Campaign) -> list[Affliction]:
    return [one for one in Party(campaign).all(Affliction) if one.known]
