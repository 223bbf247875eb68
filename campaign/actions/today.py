from campaign.dice import Dice
from campaign.forms.dates import DateFields
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.time.clock import DAY

DAY_RENAMED = LineKind(
    "day_renamed",
    "The date moves {days:count day} {later:?on|back}. Today is {today:day}. No time has passed.",
    rule="T2",
)


@register
class Today(Action, DateFields):
    slug = "today"
    title = "Today is…"
    intro = "This renames the day. No time passes, and every timer and reminder stays as far off as it was."
    rule = "T2"
    template = "forms/date.html"
    gm_only = True

    def prepare(self) -> None:
        calendar = self.party.campaign.calendar
        self.use_calendar(calendar, calendar.date(self.party.now))

    def perform(self, dice: Dice) -> None:
        now, date = self.party.now, self.cleaned_data["date"]
        was = self.calendar.day_name(now)
        if date == self.calendar.date(now):
            raise Refusal(f"Today is already {was}.", "day")
        shift = self.calendar.moment(date) - now // DAY * DAY
        calendar = self.calendar.anchored(now, date)
        self.party.campaign.adopt(calendar)
        self.party.log.tell(DAY_RENAMED, today=now, days=abs(shift) // DAY, later=shift > 0)
