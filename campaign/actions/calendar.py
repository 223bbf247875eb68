from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Number
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.time.calendar import (
    FARTHEST_YEAR,
    LONGEST_MONTH,
    LONGEST_MONTH_NAME,
    MOST_MONTHS,
    Calendar,
    Date,
    Month,
    Season,
    label_for,
)

SPARE_ROWS = 3
PARTS = ("name", "days", "season")

CALENDAR_SET = LineKind(
    "calendar_set", "The year has {months:count month} and {days:count day}. Today is {today:day}.", rule="T2"
)


@register
class EditCalendar(Action):
    slug = "calendar"
    title = "Calendar"
    intro = (
        "Clear a month's name to remove it, and use the empty rows to add some. "
        "This moves no timer, and journal entries keep their dates."
    )
    rule = "T2"
    template = "campaign/calendar_fields.html"
    gm_only = full_page = is_edit = True

    day = Number(1, LONGEST_MONTH)
    month = Number(1, MOST_MONTHS, label="Month number")
    year = Number(-FARTHEST_YEAR, FARTHEST_YEAR)

    def prepare(self) -> None:
        calendar = self.party.campaign.calendar
        self.initial.update(calendar.date(self.party.now)._asdict())
        posted = sum(f"name_{row}" in self.asked for row in range(MOST_MONTHS))
        self.rows = range(min(MOST_MONTHS, max(posted, len(calendar.months) + SPARE_ROWS)))
        for row in self.rows:
            self.fields |= {
                f"name_{row}": Name(
                    label=f"Name of month {row + 1}", max_length=LONGEST_MONTH_NAME, required=False
                ),
                f"days_{row}": Number(1, LONGEST_MONTH, label=f"Days in month {row + 1}", required=False),
                f"season_{row}": forms.ChoiceField(
                    label=f"Season of month {row + 1}", choices=Season.choices, required=False
                ),
            }
            self.initial[f"season_{row}"] = calendar.months[-1].season
        places = [("", "At the end"), *((n, f"Before {one.name}") for n, one in enumerate(calendar.months))]
        for row in self.rows[len(calendar.months) :]:
            self.fields[f"before_{row}"] = forms.TypedChoiceField(
                label=f"Place of month {row + 1}",
                choices=places,
                coerce=int,
                empty_value=None,
                required=False,
            )
        for row, month in enumerate(calendar.months):
            self.initial.update({f"{part}_{row}": getattr(month, part) for part in PARTS})

    def month_rows(self) -> list[tuple[list[forms.BoundField], forms.BoundField | None]]:
        """Each row's cells, and the choice of where a new month goes."""
        places = {row: self[f"before_{row}"] for row in self.rows if f"before_{row}" in self.fields}
        return [([self[f"{part}_{row}"] for part in PARTS], places.get(row)) for row in self.rows]

    def _in_order(self, rows: list[int]) -> list[int]:
        def place(row: int) -> tuple[int, bool]:
            before = self.cleaned_data.get(f"before_{row}")
            return (row, True) if before is None else (before, False)

        return sorted(rows, key=place)

    def _origins(self, rows: list[int]) -> dict[int, int]:
        """Which of the present months each row is: the one of its name, or else the one that it renames."""
        names = {row: self.cleaned_data[f"name_{row}"] for row in rows}
        old = {index: month.name for index, month in enumerate(self.party.campaign.calendar.months)}
        found: dict[int, int] = {}
        same_name = [(row, index) for row in rows for index in old if names[row] == old[index]]
        same_row = [(row, row) for row in rows if row in old]
        for row, index in [*(pair for pair in same_name if pair in same_row), *same_name, *same_row]:
            if row not in found and index not in found.values():
                found[row] = index
        return found

    def _months(self, rows: list[int], origins: dict[int, int]) -> tuple[Month, ...]:
        was, months = self.party.campaign.calendar, []
        taken = {label for index in origins.values() for label in was.labels[index]}
        for row in rows:
            name, days, season = (self.cleaned_data[f"{part}_{row}"] for part in PARTS)
            labels = was.labels[origins[row]] if row in origins else ()
            if not labels or was.months[origins[row]].name != name:
                label = label_for(name, taken - set(labels))
                labels = (*(one for one in labels if one != label), label)
                taken.add(label)
            months.append(Month(name, days, season, labels))
        return tuple(months)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        named = [row for row in self.rows if data.get(f"name_{row}")]
        for name in [f"{part}_{row}" for row in named for part in PARTS]:
            if name in data and not data[name]:
                self.add_error(name, "A month needs this.")
        if self.errors:
            return data
        if not named:
            raise forms.ValidationError("A calendar needs at least one month.")
        named = self._in_order(named)
        origins = self._origins(named)
        months = self._months(named, origins)
        if not self.edits.keys() & set(Date._fields):
            # Time may have passed since the form was drawn.
            data |= self.party.campaign.calendar.date(self.party.now)._asdict()
            data["month"] = next(
                (r + 1 for r, was in origins.items() if was + 1 == data["month"]), data["month"]
            )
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
        self.party.log.tell(
            CALENDAR_SET, months=len(calendar.months), days=calendar.year_days, today=self.party.now
        )
