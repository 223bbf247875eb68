from django import template

from characters.models import Character

register = template.Library()


@register.simple_tag
def with_notes(character: Character) -> Character:
    """A party is loaded without its prose."""
    return Character.objects.select_related("topic").get(pk=character.pk)
