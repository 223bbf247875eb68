from collections.abc import Callable, Iterable
from datetime import timedelta

from django.db import models
from django.utils import timezone

from campaign.journal.models.topic import Topic
from campaign.models import Campaign

# Whoever opens the campaign next morning is not shown last night's picture.
LASTS = timedelta(hours=4)
# Each gives the ids of pictures that belong to a topic and are seen with it, such as a place's map.
ATTACHED_PICTURES: list[Callable[[Topic], Iterable[int]]] = []


class ShowingQuerySet(models.QuerySet["Showing"]):
    def current(self, campaign_id: int) -> "ShowingQuerySet":
        return self.filter(campaign=campaign_id, created__gt=timezone.now() - LASTS)


class Showing(models.Model):
    """The page or picture that a GM has put on every screen. Each reader still passes the gate."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="+")
    picture = models.ForeignKey("pictures.Picture", models.CASCADE, null=True, related_name="+")
    # The GM was told that the picture is a secret, and lends it to everyone for as long as this lasts.
    uncovers = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    objects = ShowingQuerySet.as_manager()
