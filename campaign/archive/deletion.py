"""A deleted campaign is out of everyone's reach at once, and gone for good some days later."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from campaign.models import Campaign, Member

GRACE = timedelta(days=30)


def delete(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(deleted=timezone.now())


def deleted_seats(user: Any) -> QuerySet[Member]:
    """The user's, in campaigns that can still be brought back."""
    seats = Member.objects.filter(user=user, campaign__deleted__gt=timezone.now() - GRACE)
    return seats.select_related("campaign").annotate(until=F("campaign__deleted") + GRACE)


def purge(**signal: Any) -> None:
    """Runs at each start, sign-in and deletion, so that the server needs no scheduler."""
    for campaign in Campaign.objects.filter(deleted__lte=timezone.now() - GRACE):
        campaign.delete()
