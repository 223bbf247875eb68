"""Names for the days of the clock (T2). No timer depends on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db import models

from campaign.clock import DAY, NEVER, time_of_day


class Season(models.TextChoices):
    SPRING = "spring"
    SUMMER = "summer"
    AUTUMN = "autumn"
    WINTER = "winter"


class Month(NamedTuple):
    name: str
    days: int
    season: str


class Date(NamedTuple):
    year: int
    month: int
    day: int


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
