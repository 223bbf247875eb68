from django.db import models

from campaign.models import Campaign, State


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
