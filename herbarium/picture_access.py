from django.db.models import QuerySet

from campaign.journal.models import Topic
from campaign.journal.models.showing import ATTACHED_PICTURES
from campaign.models import Member
from campaign.pictures.models import shows
from herbarium.models import FormerPicture, Herb, Map, MapPiece


@shows
def herb_pictures(member: Member) -> QuerySet:
    return Herb.objects.visible_to(member).values("picture")


@shows
def maps(member: Member) -> QuerySet:
    return (Map.objects.kept_for(member) if member.is_gm else Map.objects.visible_to(member)).values(
        "picture"
    )


@shows
def former_pictures(member: Member) -> QuerySet:
    return FormerPicture.objects.filter(map__in=Map.objects.kept_for(member)).values("picture")


@shows
def map_pieces(member: Member) -> QuerySet:
    if member.is_gm:
        return MapPiece.objects.filter(map__in=Map.objects.kept_for(member)).values("picture")
    return MapPiece.objects.filter(map__in=Map.objects.visible_to(member), former=None).values("picture")


def _map_of(topic: Topic) -> QuerySet:
    maps = Map.objects.filter(
        area__page__topic=topic, binned=False, area__binned=False, area__withdrawn=False
    )
    return maps.values_list("picture", flat=True)


ATTACHED_PICTURES.append(_map_of)
