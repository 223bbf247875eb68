"""Buttons for actions, and figures in words. Every template has these without loading them."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import Context
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaign import words
from campaign.chronicle.reports import EventReport, report_of
from campaign.models import Campaign
from campaign.play.pipeline import new_key
from campaign.time import clock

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


def _hidden(values: dict[str, Any]) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', values.items())


def _refs(values: dict[str, Any]) -> dict[str, Any]:
    return {name: getattr(value, "ref", value) for name, value in values.items()}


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
    refs = [(name, str(value)) for name, value in _refs(values).items()]
    return _link(page_url(context, "act", slug), tuple(refs), css, str(text), str(hint or ""), score)


@lru_cache(2**12, typed=True)
def _link(page: str, refs: tuple[tuple[str, str], ...], css: str, text: str, hint: str, score: str) -> str:
    url = f"{page}?{urlencode(refs)}" if refs else page
    label = _label(format_html("{} <strong>{}</strong>", text, score) if score else text, hint)
    return format_html('<a class="{0}" href="{1}" hx-get="{1}">{2}</a>', css, url, label)


@register.simple_tag(takes_context=True)
def action_keys(context: Context) -> str:
    """The hidden fields that every action's form carries."""
    clock = context["campaign"].clock
    return _hidden({"csrfmiddlewaretoken": context["csrf_token"], "key": new_key(), "clock": clock})


def _one_tap(url: str, hidden: str, css: str, label: str) -> str:
    form = '<form class="press" method="post" action="{0}" hx-post="{0}">{1}{2}</form>'
    return format_html(form, url, hidden, format_html('<button class="{}">{}</button>', css, label))


@register.simple_tag(takes_context=True)
def press(context: Context, slug: str, text: str, css: str = "", hint: object = "", **values: Any) -> str:
    """A button that takes an action in one tap."""
    hidden = action_keys(context) + _hidden(_refs(values))
    return _one_tap(act_url(context, slug), hidden, css, _label(text, hint))


@register.simple_tag(takes_context=True)
def on_event(context: Context, report: EventReport, verb: str, text: str, css: str, **values: Any) -> str:
    """A button that undoes, redoes or settles an event again."""
    url = page_url(context, verb, report.event.pk)
    return _one_tap(url, _hidden({"csrfmiddlewaretoken": context["csrf_token"], **values}), css, text)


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
