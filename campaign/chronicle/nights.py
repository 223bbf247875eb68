"""The chronicle by nights of play. Each ends with an End the night mark; the last is still going."""

from datetime import datetime
from typing import NamedTuple

from campaign.chronicle.reports import EventReport
from campaign.models import Event, Line, Member
from campaign.models.event import END_NIGHT, EventQuerySet


class Night(NamedTuple):
    number: int
    # The ids of the mark before it and of its own.
    after: int
    mark: int | None = None
    ended: datetime | None = None
    name: str = ""

    def __str__(self) -> str:
        return f"Night {self.number}" + (f": {self.name}" if self.name else "" if self.mark else ", so far")

    @property
    def ref(self) -> str:
        return str(self.number)

    def narrow(self, events: EventQuerySet) -> EventQuerySet:
        events = events.filter(pk__gt=self.after)
        return events.filter(pk__lte=self.mark) if self.mark else events


def nights_of(member: Member) -> list[Night]:
    marks = Event.objects.filter(campaign=member.campaign_id, action=END_NIGHT).standing()
    nights: list[Night] = []
    after = 0
    lines = Line.objects.filter(event__in=marks)
    for mark, ended, values in lines.values_list("event", "event__created", "values"):
        nights.append(Night(len(nights) + 1, after, mark, ended, values.get("name", "")))
        after = mark
    return [*nights, Night(len(nights) + 1, after)]


def by_night(reports: list[EventReport], nights: list[Night]) -> list[tuple[Night, list[EventReport]]]:
    """In the order of `reports`."""
    groups: dict[Night, list[EventReport]] = {}
    for report in reports:
        night = next(night for night in reversed(nights) if night.after < report.event.pk)
        groups.setdefault(night, []).append(report)
    return list(groups.items())
