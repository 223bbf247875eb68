from django.db import models

from campaign.models import Binnable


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
