from django import template
from django.http import QueryDict
from django.utils.html import format_html_join

from campaign.play.action import Action
from campaign.play.script import as_posted
from campaign.time.clock import Scene
from campaign.words import percent
from characters.models import Character
from health.actions.rest import Rest
from health.outlook.forecast.party import Forecast
from health.outlook.needs.tasks import Task, tasks_for
from health.outlook.preview.dialog import Preview, as_drawn, has_outcomes, preview_of
from health.outlook.preview.span import shortcuts
from health.outlook.prognosis import Urgency

register = template.Library()
register.simple_tag(tasks_for)
register.filter(percent)


@register.simple_tag
def first_preview(action: Action) -> Preview | None:
    """The preview that a form is drawn with. One that came back with errors already shows them."""
    return preview_of(as_drawn(action)) if has_outcomes(action) and not action.errors else None


@register.simple_tag
def shortcuts_of(action: Action) -> dict[str, str]:
    return shortcuts(drawn) if isinstance(drawn := as_drawn(action), Rest) else {}


@register.filter
def first_for(tasks: list[Task], character: Character) -> Task | None:
    """The most urgent that can be done for them with what is to hand."""
    return next((task for task in tasks if task.character is character and not task.need.missing), None)


@register.filter
def pressing(tasks: list[Task]) -> list[Task]:
    """In a fight, that is only what is urgent and can be done there."""
    tasks = [task for task in tasks if not (task.is_only_a_tip or task.waits)]
    return [
        one for one in tasks if one.character.scene != Scene.FIGHT or one.need.urgency < Urgency.UNTREATED
    ]


@register.filter
def filled(action: Action) -> QueryDict:
    """The query that would open this form again as it is filled in."""
    return as_posted(as_drawn(action).inputs)


@register.filter
def rows(forecast: Forecast) -> str:
    """A chart's figures as rows of a table."""
    calendar, found = forecast.outlook.party.campaign.calendar, []
    for one in forecast.readings:
        fit = percent(one.fit) if forecast.is_estimated else "Yes" if one.fit else "No"
        cells = [one.points, one.penalty, fit, *([] if one.dead is None else [percent(one.dead)])]
        found.append((calendar.moment_name(one.at), format_html_join("", "<td>{}</td>", zip(cells))))
    return format_html_join("", '<tr><th scope="row">{}</th>{}</tr>', found)
