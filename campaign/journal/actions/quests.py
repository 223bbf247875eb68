"""Finishing a quest, and setting its deadline."""

from django import forms
from django.http import Http404

from campaign.dice import Dice
from campaign.forms.dates import DateFields
from campaign.forms.fields import Chips, Span
from campaign.journal.models import Entry, Quest, Visibility
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.time.clock import DAY, LONGEST_SPAN, MINUTE, spell
from campaign.words import whole_number


class QuestAction(Action):
    gm_only = True

    page = forms.CharField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        # What was done to a quest still replays once its page is binned, or is of another kind.
        pages = Entry.objects.filter(campaign=self.party.campaign.pk)
        if not self.replaying:
            pages = Entry.objects.visible_to(self.member).filter(kind=Entry.Kind.QUEST)
        if not (page := pages.filter(pk=whole_number(self.asked.get("page", "")) or 0).first()):
            raise Http404
        self.quest = Quest.of(self.party, page)
        self.intro = self.quest.title

    def obstacle(self) -> str:
        is_private = self.quest.page.visibility == Visibility.PRIVATE and not self.replaying
        return "The chronicle cannot tell of an Only me page. Make it GM only first." if is_private else ""

    def kept(self) -> Quest:
        quest = Quest.of(self.party, self.quest.page)
        return quest if quest.pk else self.party.add(quest)


@register
class SettleQuest(QuestAction):
    slug = "settle_quest"
    title = "How the quest stands"

    status = forms.ChoiceField(label="It is", choices=Quest.Status.choices, widget=Chips, initial="done")

    def perform(self, dice: Dice) -> None:
        if (status := self.cleaned_data["status"]) == self.quest.status:
            raise Refusal(f"{self.quest.title} is already marked as {status}.")
        self.kept().settle(status)


@register
class SetDeadline(QuestAction, DateFields):
    slug = "set_deadline"
    title = "Deadline"
    template = "journal/deadline_fields.html"

    after = Span(
        label="How far off",
        required=False,
        help_text="Such as 9 days. Or leave it empty, and give the last day on which it can be done.",
    )

    def prepare(self) -> None:
        super().prepare()
        calendar = self.party.campaign.calendar
        self.use_calendar(calendar, calendar.date(self.quest.due or self.party.now + 7 * DAY))
        for name in ("day", "month", "year"):
            self.fields[name].widget.attrs["data-when"] = "after="

    def perform(self, dice: Dice) -> None:
        after, now = self.cleaned_data["after"], self.party.now
        due = now + after if after else self.calendar.moment(self.cleaned_data["date"]) + DAY - MINUTE
        if due < now and not self.replaying:
            raise Refusal(f"That day has passed: it is now {self.calendar.moment_name(now)}.", "day")
        if due - now > LONGEST_SPAN:
            raise Refusal(f"A deadline can be at most {spell(LONGEST_SPAN)} off.", "year")
        self.kept().set_deadline(due)


@register
class DropDeadline(QuestAction):
    slug = "drop_deadline"
    title = button = "Take the deadline away"

    def obstacle(self) -> str:
        return f"{self.quest.title} has no deadline." if self.quest.due is None else super().obstacle()

    def perform(self, dice: Dice) -> None:
        self.kept().set_deadline(None)
