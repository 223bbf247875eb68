from django import template
from django.template import Context

from characters.models import Character
from characters.notes import NotesForm

register = template.Library()


@register.simple_tag
def with_notes(character: Character) -> Character:
    """A party is loaded without its prose."""
    return Character.objects.select_related("topic").get(pk=character.pk)


@register.simple_tag(takes_context=True)
def notes_form(context: Context, character: Character) -> NotesForm | None:
    """None for a redraw, which leaves the form alone."""
    request = context["request"]
    return None if "X-Redraw" in request.headers else NotesForm(request, character)
