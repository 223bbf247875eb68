from django import template
from django.db.models import QuerySet

from campaign.models.prepared import prepared
from characters.models import Character

register = template.Library()


@prepared(Character, along="topic")
def _whole(character_id: int) -> QuerySet[Character]:
    return Character.objects.filter(pk=character_id)


@register.simple_tag
def with_notes(character: Character) -> Character:
    """A party is loaded without its prose."""
    return _whole(character.pk)[0]
