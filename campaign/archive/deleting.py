"""A deleted campaign is out of everyone's reach at once, and gone for good some days later."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from campaign.models import Campaign

GRACE = timedelta(days=30)


def delete(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(deleted=timezone.now())


def restorable_by(user: Any) -> QuerySet[Campaign]:
    theirs = Campaign.objects.filter(members__user=user, members__is_gm=True)
    return theirs.filter(deleted__gt=timezone.now() - GRACE).annotate(until=F("deleted") + GRACE)


def purge(**signal: Any) -> None:
    """Runs at each start, sign-in and deletion, so that the server needs no scheduler."""
    for campaign in Campaign.objects.filter(deleted__lte=timezone.now() - GRACE):
        campaign.delete()
