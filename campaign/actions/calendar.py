from typing import Any

from django import forms

from campaign.calendar import Calendar, Date, Month, Season
from campaign.dice import Dice
from campaign.fields import Name, Number
from campaign.play.action import Action, register
from campaign.words import count

MOST_MONTHS = 60
SPARE_ROWS = 3


@register
class EditCalendar(Action):
    slug = "calendar"
    title = "Calendar"
    intro = (
        "Clear a month's name to remove it, and use the empty rows to add some. "
        "This renames dates and moves no timer."
    )
    rule = "T2"
    template = "campaign/calendar_fields.html"
    gm_only = full_page = is_edit = True

    day = Number(1, 1000)
    month = Number(1, MOST_MONTHS, label="Month number")
    year = Number(-99_999, 99_999)

    def prepare(self) -> None:
        calendar = self.party.campaign.calendar
        self.initial.update(calendar.date(self.party.now)._asdict())
        posted = sum(f"name_{row}" in self.asked for row in range(MOST_MONTHS))
        self.rows = range(min(MOST_MONTHS, max(posted, len(calendar.months) + SPARE_ROWS)))
        for row in self.rows:
            self.fields |= {
                f"name_{row}": Name(label=f"Name of month {row + 1}", max_length=40, required=False),
                f"days_{row}": Number(1, 1000, label=f"Days in month {row + 1}", required=False),
                f"season_{row}": forms.ChoiceField(
                    label=f"Season of month {row + 1}", choices=Season.choices, required=False
                ),
            }
            self.initial[f"season_{row}"] = calendar.months[-1].season
        for row, month in enumerate(calendar.months):
            self.initial.update({f"{part}_{row}": value for part, value in month._asdict().items()})

    def month_rows(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}_{row}"] for part in Month._fields] for row in self.rows]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        named = [row for row in self.rows if data.get(f"name_{row}")]
        for name in [f"{part}_{row}" for row in named for part in Month._fields]:
            if name in data and not data[name]:
                self.add_error(name, "A month needs this.")
        if self.errors:
            return data
        if not named:
            raise forms.ValidationError("A calendar needs at least one month.")
        months = tuple(Month(*(data[f"{part}_{row}"] for part in Month._fields)) for row in named)
        if not self.edits.keys() & set(Date._fields):
            # Time may have passed since the form was drawn.
            data |= self.party.campaign.calendar.date(self.party.now)._asdict()
        if data["month"] - 1 not in named:
            raise forms.ValidationError({"month": f"Row {data['month']} holds no month."})
        today = Date(data["year"], named.index(data["month"] - 1) + 1, data["day"])
        try:
            data["calendar"] = Calendar(months).anchored(self.party.now, today)
        except ValueError as error:
            self.add_error("day", str(error))
        return data

    def perform(self, dice: Dice) -> None:
        calendar = self.cleaned_data["calendar"]
        self.party.campaign.adopt(calendar)
        year = f"{count(len(calendar.months), 'month')} and {count(calendar.year_days, 'day')}"
        self.party.log.tell(f"The year has {year}. Today is {calendar.day_name(self.party.now)}.", rule="T2")
