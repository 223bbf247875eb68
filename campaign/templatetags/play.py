"""Buttons for actions, and figures in words. Every template has these without loading them."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign import words
from campaign.chronicle.reports import EventReport, report_of
from campaign.models import Campaign
from campaign.models.campaign import address
from campaign.play.pipeline import new_key
from campaign.time import clock

Refs = tuple[tuple[str, str], ...]
Drawn = TypeVar("Drawn")

LONGEST_REF = 80

register = template.Library()
register.filter("signed", words.signed)
register.filter("figure", words.figure)
register.filter("time_of_day", clock.time_of_day)
register.filter("spell", lambda rounds: clock.spell(rounds, units=2))
register.filter("spell_wait", clock.spell_wait)


@register.filter
def day_name(moment: int, campaign: Campaign) -> str:
    return campaign.calendar.day_name(moment)


@register.filter
def reworded(written: str, campaign: Campaign) -> str:
    return campaign.calendar.reword(written)


@register.filter
def moment_name(moment: int, campaign: Campaign) -> str:
    return campaign.calendar.moment_name(moment)


def _hidden(values: Iterable[tuple[str, str]]) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', values)


_KEYS = _hidden((name, "{}") for name in ("csrfmiddlewaretoken", "key", "clock"))


def _refs(values: dict[str, Any]) -> Refs:
    return tuple([(name, str(getattr(value, "ref", value))) for name, value in values.items()])


def _remembered(draw: Callable[..., Drawn]) -> Callable[..., Drawn]:
    """A form's button can pass on whatever the form was sent, so one with a long value is drawn anew."""
    recall = lru_cache(2**12, typed=True)(draw)

    def drawn(refs: Refs, *rest: object) -> Drawn:
        for _, ref in refs:
            if len(ref) > LONGEST_REF:
                return draw(refs, *rest)
        return recall(refs, *rest)

    return drawn


def _label(label: str, hint: object) -> str:
    return format_html('{}<span class="unseen"> {}</span>', label, hint) if hint else label


@register.simple_tag(takes_context=True)
def page_url(context: Context, name: str, *arguments: int | str) -> str:
    """`url`, for a page of this campaign."""
    return context["campaign"].url(name, *arguments)


@register.simple_tag(takes_context=True)
def act_url(context: Context, slug: str, **values: Any) -> str:
    return context["campaign"].action_url(slug, **values)


@register.simple_tag(takes_context=True)
def act(
    context: Context,
    slug: str,
    text: str,
    css: str = "button",
    hint: object = "",
    score: str = "",
    **values: Any,
) -> str:
    """A link that opens an action's dialog, filled in with `values`.

    `hint` is for screen readers, and `score` follows the text in bold.
    """
    return _link(_refs(values), context["campaign"].id, slug, css, str(text), str(hint or ""), score)


@_remembered
def _link(refs: Refs, campaign_id: int, slug: str, css: str, text: str, hint: str, score: str) -> str:
    url = address("act", campaign_id, slug, **dict(refs))
    label = _label(format_html("{} <strong>{}</strong>", text, score) if score else text, hint)
    return format_html('<a class="{0}" href="{1}" hx-get="{1}">{2}</a>', css, url, label)


@register.simple_tag(takes_context=True)
def action_keys(context: Context) -> str:
    """The hidden fields that every action's form carries."""
    return format_html(_KEYS, str(context["csrf_token"]), new_key(), context["campaign"].clock)


@_remembered
def _one_tap(refs: Refs, url: str, css: str, text: str, hint: str) -> tuple[SafeString, SafeString]:
    """A form's markup before and after the fields that differ each time."""
    start = format_html('<form class="press" method="post" action="{0}" hx-post="{0}">', url)
    end = '{}<button class="{}">{}</button></form>'
    return start, format_html(end, _hidden(refs), css, _label(text, hint))


@register.simple_tag(takes_context=True)
def press(context: Context, slug: str, text: str, css: str = "", hint: object = "", **values: Any) -> str:
    """A button that takes an action in one tap."""
    start, end = _one_tap(_refs(values), page_url(context, "act", slug), css, str(text), str(hint or ""))
    return start + action_keys(context) + end


@register.simple_tag(takes_context=True)
def on_event(context: Context, report: EventReport, verb: str, text: str, css: str, **values: Any) -> str:
    """A button that undoes, redoes or settles an event again."""
    start, end = _one_tap(_refs(values), page_url(context, verb, report.event.pk), css, str(text), "")
    return start + _hidden([("csrfmiddlewaretoken", str(context["csrf_token"]))]) + end


@register.simple_tag(takes_context=True)
def just_done(context: Context) -> EventReport | None:
    """The result to show after a redirect."""
    done = words.whole_number(context["request"].GET.get("done", ""))
    return report_of(done, context["member"]) if done else None


@register.filter
def ruleset_template(campaign: Campaign, name: str) -> str:
    return f"{campaign.ruleset_key}/{name}.html"


@register.filter
def needs_showing(fields: list[Any]) -> bool:
    """Whether folded fields hold an error or something typed."""
    return any(
        field.errors or (field.form.is_bound and field.name in field.form.changed_data) for field in fields
    )


@register.filter
def any_filled(fields: list[Any]) -> bool:
    return any(field.errors or field.value() for field in fields)
