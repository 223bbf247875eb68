from django.db.models import QuerySet

from campaign.models import Member
from campaign.pictures.models import shows
from herbarium.models import Herb


@shows
def herb_pictures(member: Member) -> QuerySet:
    return Herb.objects.visible_to(member).values("picture")
