from math import hypot

from campaign.models import Member
from herbarium.maps.atlas import Atlas
from herbarium.models import Area
from herbarium.models.map import ACROSS


def suggested_km(member: Member, start: Area, end: Area) -> int | None:
    """As the crow flies, on the closest map with a scale where `member` sees the two places apart."""
    atlas = Atlas(member)
    scaled = [(one.km_across, one) for one in atlas.maps_showing(start.pk) if one.km_across]
    for km, map_ in sorted(scaled, key=lambda pair: pair[0]):
        pins = atlas.pins_on(map_)
        here, there = atlas.pin_for(start.pk, pins), atlas.pin_for(end.pk, pins)
        if here and there and here != there:
            apart = hypot(here.x - there.x, (here.y - there.y) * map_.height / map_.width)
            return max(1, round(km * apart / ACROSS))
    return None
