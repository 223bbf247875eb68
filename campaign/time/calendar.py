"""Names for the days of the clock (T2). No timer depends on them."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from django.db import models

from campaign.time.clock import DAY, NEVER, time_of_day

MOST_MONTHS, LONGEST_MONTH, FARTHEST_YEAR = 60, 1000, 99_999
LONGEST_MONTH_NAME = 40


class Season(models.TextChoices):
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"


class Month(NamedTuple):
    name: str
    days: int
    season: str
    # What written dates call it, the newest last. They outlast a new name, and no two months share one.
    labels: tuple[str, ...] = ()


class Date(NamedTuple):
    year: int
    month: int
    day: int


def label_for(name: str, taken: Collection[str]) -> str:
    return next(one for n in count(1) if (one := f"{name} #{n}" if n > 1 else name) not in taken)


def default_months() -> list[list[Any]]:
    names = (
        "Thaw Seedtime Blossom Greenleaf Highsun Haymoon Harvest Leaffall Mistmoon Frost Longnight Snowmoon"
    )
    return [[name, 30, Season.values[index // 3]] for index, name in enumerate(names.split())]


@dataclass(frozen=True)
class Calendar:
    """The clock's day 0 falls `first_day` days after the start of `first_year`."""

    months: tuple[Month, ...]
    first_year: int = 1
    first_day: int = 0

    @classmethod
    def stored(cls, months: list[list[Any]], first_year: int, first_day: int) -> "Calendar":
        found = (Month(name, days, season, tuple(labels)) for name, days, season, *labels in months)
        return cls(tuple(found), first_year, first_day)

    @cached_property
    def labels(self) -> list[tuple[str, ...]]:
        found: list[tuple[str, ...]] = []
        for month in self.months:
            found.append(month.labels or (label_for(month.name, [one for own in found for one in own]),))
        return found

    @cached_property
    def year_days(self) -> int:
        return sum(month.days for month in self.months)

    def date(self, moment: int) -> Date:
        years, day = divmod(moment // DAY + self.first_day, self.year_days)
        index = 0
        while day >= self.months[index].days:
            day -= self.months[index].days
            index += 1
        return Date(self.first_year + years, index + 1, day + 1)

    def moment(self, date: Date) -> int:
        """The midnight at which `date` begins. Raises ValueError if there is no such day."""
        if not 1 <= date.month <= len(self.months):
            raise ValueError(f"The year has {len(self.months)} months.")
        month = self.months[date.month - 1]
        if not 1 <= date.day <= month.days:
            raise ValueError(f"{month.name} has {month.days} days.")
        day = sum(earlier.days for earlier in self.months[: date.month - 1]) + date.day - 1
        return ((date.year - self.first_year) * self.year_days + day - self.first_day) * DAY

    def anchored(self, moment: int, date: Date) -> "Calendar":
        """The same months, shifted so that `moment` falls on `date`."""
        day_of_year = Calendar(self.months, date.year).moment(date) // DAY
        return Calendar(self.months, date.year, day_of_year - moment // DAY)

    def season(self, moment: int) -> str:
        return self.months[self.date(moment).month - 1].season

    def season_ends(self, moment: int) -> int:
        date = self.date(moment)
        season, end = self.season(moment), (moment // DAY - date.day + 1) * DAY
        for month in self.months[date.month - 1 :] + self.months[: date.month - 1]:
            if month.season != season:
                return end
            end += month.days * DAY
        return NEVER

    def day_name(self, moment: int) -> str:
        date = self.date(moment)
        return f"{date.day} {self.months[date.month - 1].name} {date.year}"

    def moment_name(self, moment: int) -> str:
        return f"{self.day_name(moment)}, {time_of_day(moment)}"

    # A written date, such as "3 Thaw 1", is text, and so stays the same whatever the calendar becomes.

    def write(self, date: Date) -> str:
        return f"{date.day} {self.labels[date.month - 1][-1]} {date.year}"

    def read(self, written: str) -> Date:
        """Its month is 0 if that has been removed, and its day may be past the month's end."""
        day, label, year = _parts(written)
        return Date(year, next((n for n, own in enumerate(self.labels, 1) if label in own), 0), day)

    def reword(self, written: str) -> str:
        """As it is shown: with its month's present name, if the month is still there."""
        if not written:
            return ""
        year, month, day = self.read(written)
        name = self.months[month - 1].name if month else re.sub(r" #\d+$", "", _parts(written)[1])
        return f"{day} {name} {year}"

    def place(self, written: str, near: int) -> int:
        """The midnight at which it sorts. With its month gone, it keeps as `near` as its year allows."""
        year, month, day = self.read(written)
        if month:
            return self.moment(Date(year, month, max(1, min(day, self.months[month - 1].days))))
        first = self.moment(Date(year, 1, 1))
        return max(first, min(near // DAY * DAY, first + (self.year_days - 1) * DAY))


def _parts(written: str) -> tuple[int, str, int]:
    day, _, rest = written.partition(" ")
    label, _, year = rest.rpartition(" ")
    return int(day), label, int(year)
