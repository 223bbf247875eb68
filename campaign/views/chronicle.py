from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request, seated
from campaign.chronicle.nights import by_night, nights_of
from campaign.chronicle.reports import report_of, reports
from campaign.forms.fields import Number, Pick, flag
from campaign.journal.paging import Page, link_with
from campaign.models import Event, Line, Member
from campaign.play.party import Party
from campaign.views.replies import dialog

PAGE = 50
LARGEST_ID = 2**63 - 1


class Filters(forms.Form):
    who = Pick(label="Character", required=False, blank="Everyone")
    night = Pick(required=False, blank="Every night")
    story = flag("Only the story")
    before = Number(1, LARGEST_ID, required=False)
    after = Number(1, LARGEST_ID, required=False)

    def offer(self, **rows: Iterable[Any]) -> None:
        for name, field in self.fields.items():
            if isinstance(field, Pick):
                field.offer(rows[name])


@seated
def event(request: Request, member: Member, event_id: int) -> HttpResponse:
    """Every line of an event of which the Table shows the first few."""
    if event_id > LARGEST_ID or not (report := report_of(event_id, member)):
        raise Http404
    title = member.campaign.calendar.moment_name(report.event.at)
    return dialog(request, "campaign/event.html", {"report": report, "title": title})


@seated
def chronicle(request: Request, member: Member) -> HttpResponse:
    """Newest first. One night reads from its beginning instead, for catching up."""
    filters, nights = Filters(request.GET, label_suffix=""), nights_of(member)
    filters.offer(who=Party.of(member).visible_to(member), night=nights[::-1])
    if not filters.is_valid():
        raise Http404
    asked, events = filters.cleaned_data, Event.objects.all()
    if character := asked["who"]:
        lines = Line.objects.filter(Q(character=character) | Q(actor=character), event=OuterRef("pk"))
        events = events.filter(Exists(lines.readable_by(member)))
    if asked["story"]:
        lines = Line.objects.filter(event=OuterRef("pk")).exclude(story="")
        events = events.standing().filter(Exists(lines.readable_by(member)))
    # Pages go on from an event and have no numbers, which would shift as play goes on.
    if night := asked["night"]:
        events = night.narrow(events).filter(pk__gt=asked["after"] or 0).visible_to(member)
        first = list(events.order_by("pk").values_list("pk", flat=True)[: PAGE + 1])
        events = Event.objects.filter(pk__in=first)
        found, edge, label = reports(events, member, PAGE + 1)[::-1], "after", "Later that night"
    else:
        events = events.filter(pk__lt=asked["before"] or LARGEST_ID)
        found, edge, label = reports(events, member, PAGE + 1), "before", "Older"
    more = link_with(request, edge, found[PAGE - 1].event.pk) if len(found) > PAGE else ""
    page = Page(by_night(found[:PAGE], nights), more, label)
    return render(request, "campaign/chronicle.html", {"filters": filters, "night": night, "page": page})
