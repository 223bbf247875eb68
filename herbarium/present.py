from django.db.models import QuerySet

from campaign.accounts.access import prepared_by_seat
from campaign.models import Member
from herbarium.models import Area


@prepared_by_seat(Area, along="environment")
def _here(member: Member) -> QuerySet[Area]:
    return Area.objects.visible_to(member).filter(here=True)


def present_area(member: Member) -> Area | None:
    """Where the party is, if the member may know."""
    return next(iter(_here(member)), None)
