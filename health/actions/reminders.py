"""The GM's reminders. Every line about one is secret."""

import re

from campaign.dice import Dice
from campaign.forms.dates import DateFields
from campaign.forms.fields import Name, Span, Typed
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.time.clock import DAY, HOUR, LONGEST_SPAN, MINUTE, spell, time_of_day
from health.models import Reminder

MOST_REMINDERS = 200

REMINDER_SET = LineKind("reminder_set", "Pinned to {when:moment}: {text}", secret=True, rule="T6")
REMINDER_DROPPED = LineKind("reminder_dropped", "Reminder {done:?dealt with|removed}: {text}", secret=True)


class TimeOfDay(Typed):
    """Rounds since midnight, from "14:30", "14.30", "14" or "2:30 pm"."""

    def read(self, text: str) -> int:
        found = re.fullmatch(r"(\d\d?)(?:[:.h]?([0-5]\d)(?::([0-5])0)?)? ?(?:([ap])\.?m\.?)?", text.lower())
        if not found or not (1 <= int(found[1]) <= 12 if found[4] else int(found[1]) < 24):
            raise ValueError("Write a time of day such as 08:00 or 21:30.")
        hours = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
        return hours * HOUR + int(found[2] or 0) * MINUTE + int(found[3] or 0)


@register
class Remind(Action, DateFields):
    slug = "remind"
    title = "Reminder"
    intro = "Time stops at this moment. The players are not told why."
    button = "Pin it"
    rule = "T6"
    template = "health/reminder_fields.html"
    gm_only = True

    text = Name.of(Reminder, "text", label="Remind me of")
    after = Span(
        label="How far off", required=False, help_text="Such as 9 days. Or leave it empty, and give a date."
    )
    time = TimeOfDay(label="Time", required=False, help_text="With a date, or with a whole number of days.")

    def prepare(self) -> None:
        self.start_at(self.party.now - self.party.now % MINUTE + DAY)

    def start_at(self, moment: int) -> None:
        calendar = self.party.campaign.calendar
        self.use_calendar(calendar, calendar.date(moment))
        self.initial["time"] = time_of_day(moment)
        self.time_at_first = moment % DAY
        for name in ("day", "month", "year"):
            self.fields[name].widget.attrs["data-when"] = "after="

    def reminder(self) -> Reminder:
        if len(self.party.all(Reminder)) >= MOST_REMINDERS:
            raise Refusal(
                f"A campaign holds at most {MOST_REMINDERS} reminders that are still to be dealt with."
            )
        return self.party.add(Reminder())

    def moment(self) -> int:
        data, now = self.cleaned_data, self.party.now
        after, time = data["after"], self.time_at_first if data["time"] is None else data["time"]
        if not after:
            return self.calendar.moment(data["date"]) + time
        if after % DAY == 0:
            return now - now % DAY + after + time
        if not self.replaying and time not in (self.time_at_first, (now + after) % DAY):
            falls = f"{spell(after)} from now is at {time_of_day(now + after)}"
            raise Refusal(f"{falls}. Leave Time empty, or give whole days.", "time")
        return now + after

    def perform(self, dice: Dice) -> None:
        data, now, at = self.cleaned_data, self.party.now, self.moment()
        if at <= now:
            raise Refusal(f"That moment has passed: it is now {self.calendar.moment_name(now)}.", "day")
        if at - now > LONGEST_SPAN:
            raise Refusal(f"A reminder can be at most {spell(LONGEST_SPAN)} off.", "year")
        reminder = self.reminder()
        reminder.at, reminder.text = at, data["text"]
        self.party.log.tell(REMINDER_SET, when=at, text=reminder)


@register
class MoveReminder(Remind):
    slug = "move_reminder"
    title = "Change the reminder"
    button = "Save"

    def prepare(self) -> None:
        self.pinned = self.fixed("reminder", self.party.all(Reminder))
        self.start_at(self.pinned.at)
        self.initial["text"] = self.pinned.text

    def reminder(self) -> Reminder:
        return self.cleaned_data["reminder"]


@register
class DropReminder(Action):
    slug = "drop_reminder"
    title = button = "Take the reminder down"
    gm_only = True

    def prepare(self) -> None:
        self.intro = self.fixed("reminder", self.party.all(Reminder)).text

    def perform(self, dice: Dice) -> None:
        reminder = self.cleaned_data["reminder"]
        reminder.binned, reminder.done = True, reminder.has_come
        self.party.log.tell(REMINDER_DROPPED, done=reminder.done, text=reminder)
