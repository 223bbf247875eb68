"""Changing a map so that a GM can put back what was there. The caller holds the campaign's lock."""

from campaign.models import Member
from campaign.pictures.models import MOST_FORMER, Picture
from campaign.pictures.pieces import Pieces
from herbarium.models import Area, FormerPicture, FormerPin, Map, Pin


def remember(pin: Pin, member: Member, removed: bool = False) -> None:
    """Keep the pin as it stands, before `member` changes or removes it."""
    spot = {"x": pin.x, "y": pin.y, "secret": pin.secret, "removed": removed}
    FormerPin.objects.create(map_id=pin.map_id, pin=pin, topic_id=pin.topic_id, changed_by=member, **spot)


def remove_pin(pin: Pin, member: Member) -> None:
    remember(pin, member, removed=True)
    if pin.secret:
        # Or putting back an earlier spot would reveal it.
        FormerPin.objects.filter(pin=pin).update(secret=True)
    pin.delete()


def put_pin_back(former: FormerPin, member: Member) -> None:
    pins = Pin.objects.visible_to(member).filter(map=former.map_id)
    pin = pins.filter(pk=former.pin_id or 0).first() or pins.filter(topic=former.topic_id).first()
    if pin:
        remember(pin, member)
    pin = pin or Pin(map_id=former.map_id)
    # Putting back never reveals.
    pin.secret = pin.secret or former.secret
    pin.topic_id, pin.x, pin.y = former.topic_id, former.x, former.y
    pin.save()
    former.delete()


def _change_picture(map_: Map, member: Member, picture_id: int, width: int, height: int) -> None:
    former = map_.former_pictures.create(
        picture_id=map_.picture_id, width=map_.width, height=map_.height, changed_by=member
    )
    map_.sharp_pieces.update(former=former)
    map_.picture_id, map_.width, map_.height, map_.binned = picture_id, width, height, False
    map_.save()


def hang_map(area: Area, pieces: Pieces, member: Member) -> Map:
    """Give `area` this picture as its map. Pins stay where they were, unless their map was removed."""
    picture, map_ = pieces.overview.keep(member), Map.objects.filter(area=area).first()
    if not map_:
        map_ = Map.objects.create(area=area, picture=picture, width=pieces.width, height=pieces.height)
    else:
        if map_.binned:
            map_.km_across = None
            for pin in map_.pins.all():
                remove_pin(pin, member)
        _change_picture(map_, member, picture.pk, pieces.width, pieces.height)
        for old in map_.former_pictures.order_by("-pk")[MOST_FORMER:]:
            Picture.objects.filter(
                pk__in=[old.picture_id, *old.pieces.values_list("picture", flat=True)]
            ).delete()
    for (left, top, right, bottom), part in pieces.parts.items():
        map_.pieces.create(picture=part.keep(member), left=left, top=top, right=right, bottom=bottom)
    return map_


def put_picture_back(former: FormerPicture, member: Member) -> None:
    _change_picture(former.map, member, former.picture_id, former.width, former.height)
    former.pieces.update(former=None)
    former.delete()
