from django import template

from campaign.models.campaign import address
from characters.emblem import seed_of
from characters.models import Character

register = template.Library()


@register.filter
def likeness(character: Character) -> str:
    """The address of their portrait, or else of their emblem."""
    if character.portrait_id:
        return address("thumbnail", character.campaign_id, character.portrait_id)
    return address("emblem", character.campaign_id, character.pk, v=seed_of(character.name, character.foe))
