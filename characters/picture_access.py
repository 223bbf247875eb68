from django.db.models import QuerySet

from campaign.models import Member
from campaign.pictures.models import shows
from characters.models import Character, FormerPortrait


@shows
def portraits(member: Member) -> QuerySet:
    return Character.objects.visible_to(member).values("portrait")


@shows
def former_portraits(member: Member) -> QuerySet:
    return FormerPortrait.objects.visible_to(member).values("picture")
