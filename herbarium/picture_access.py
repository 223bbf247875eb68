from django.db.models import QuerySet

from campaign.journal.models import Topic
from campaign.journal.models.showing import ATTACHED_PICTURES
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


def _map_of(topic: Topic) -> QuerySet:
    maps = Map.objects.filter(area__page__topic=topic, area__binned=False, area__withdrawn=False)
    return maps.values_list("picture", flat=True)


ATTACHED_PICTURES.append(_map_of)
