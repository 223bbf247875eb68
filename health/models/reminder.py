"""What lies ahead of the party: the GM's reminders, and spans that are still to be finished."""

from django.db import models

from campaign.models import Binnable, Campaign, State


class Reminder(Binnable):
    """The GM's private note on a moment, at which time stops (T6). Once dealt with, it is binned."""

    kept_in = "reminders"

    at = models.BigIntegerField()
    text = models.CharField(max_length=300)
    # Binned because it came and was dealt with, so the calendar still shows it.
    done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text

    @property
    def has_come(self) -> bool:
        return self.at <= self.campaign.clock


class Unfinished(State):
    """What is left of a Rest or a journey that stopped early, as the form that would take it up."""

    kept_in = "unfinished"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    action = models.CharField(max_length=40)
    # Such as "with 5 hours still to go".
    short_by = models.CharField(max_length=80, default="")
    filled = models.JSONField(default=dict)

    def get_absolute_url(self) -> str:
        return self.campaign.action_url(self.action, **self.filled)
