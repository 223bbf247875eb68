from django.db.models import QuerySet

from campaign.models import Member
from campaign.pictures.models import shows
from herbarium.models import Herb, Map, MapPiece


@shows
def herb_pictures(member: Member) -> QuerySet:
    return Herb.objects.visible_to(member).values("picture")


@shows
def maps(member: Member) -> QuerySet:
    return Map.objects.visible_to(member).values("picture")


@shows
def map_pieces(member: Member) -> QuerySet:
    return MapPiece.objects.filter(map__in=Map.objects.visible_to(member)).values("picture")
