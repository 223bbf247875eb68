from typing import Any

from django import forms

from campaign.forms.fields import Number
from campaign.time.calendar import FARTHEST_YEAR, LONGEST_MONTH, Calendar, Date


class DateFields(forms.Form):
    """A day, month and year of a game calendar, cleaned to `date`. Drawn by forms/date.html."""

    day = Number(1, LONGEST_MONTH)
    month = forms.TypedChoiceField(coerce=int)
    year = Number(-FARTHEST_YEAR, FARTHEST_YEAR)

    def use_calendar(self, calendar: Calendar, initial: Date) -> None:
        self.calendar = calendar
        months = self.fields["month"]
        assert isinstance(months, forms.ChoiceField)
        months.choices = [(n, f"{month.name} ({month.season})") for n, month in enumerate(calendar.months, 1)]
        self.initial.update(initial._asdict())

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        if all(name in data for name in Date._fields):
            data["date"] = Date(data["year"], data["month"], data["day"])
            try:
                self.calendar.moment(data["date"])
            except ValueError as error:
                self.add_error("day", str(error))
        return data
