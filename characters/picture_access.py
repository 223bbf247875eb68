from django.db.models import QuerySet

from campaign.models import Member
from campaign.pictures.models import shows
from characters.models import Character


@shows
def portraits(member: Member) -> QuerySet:
    return Character.objects.visible_to(member).values("portrait")
