"""A deleted campaign is out of everyone's reach at once, and gone for good some days later."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from campaign.journal.models import Revision
from campaign.models import Campaign, Event, Member
from campaign.models.pacing import giving_way
from campaign.pictures.models import Picture

GRACE = timedelta(days=30)
BATCH = 200


def delete(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(deleted=timezone.now())


def deleted_seats(user: Any) -> QuerySet[Member]:
    """The user's, in campaigns that can still be brought back."""
    seats = Member.objects.filter(user=user, campaign__deleted__gt=timezone.now() - GRACE)
    return seats.select_related("campaign").annotate(until=F("campaign__deleted") + GRACE)


def purge(**signal: Any) -> None:
    """Runs at each start, sign-in and deletion, so that the server needs no scheduler."""
    for campaign in Campaign.objects.filter(deleted__lte=timezone.now() - GRACE):
        erase(campaign)


def erase(campaign: Campaign) -> None:
    """What grows without limit goes in batches, since on SQLite every table waits for a transaction."""
    bulk: list[QuerySet] = [
        Revision.objects.filter(topic__campaign=campaign),
        Event.objects.filter(campaign=campaign),
        Picture.objects.filter(campaign=campaign),
    ]
    for rows in bulk:
        ids = list(rows.values_list("pk", flat=True))
        for start in giving_way(range(0, len(ids), BATCH)):
            rows.filter(pk__in=ids[start : start + BATCH]).only("pk").delete()
    campaign.delete()
