"""Maps as one member may read them: their pins, the party's place and the way that it has come."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from campaign.models import Member
from herbarium.models import Area, Map, Pin, Visit
from herbarium.models.map import ACROSS

MOST_VISITS = 200
# The width of the drawing that stands in for a map without JavaScript.
DRAWN = 1000


class Mark(NamedTuple):
    """A pin, with its spot on the drawing."""

    pin: Pin
    x: int
    y: int
    is_here: bool
    further_map: str


class Atlas:
    """A place that has no pin on a map counts as lying at the pin of a place that it is inside."""

    def __init__(self, member: Member) -> None:
        self.member = member
        places = Area.objects.visible_to(member).values_list("pk", "within", "page", "here")
        self.outer = {pk: within for pk, within, _, _ in places}
        self.place_of_page: dict[int | None, int] = {page: pk for pk, _, page, _ in places}
        self.here = next((pk for pk, _, _, here in places if here), None)

    @cached_property
    def maps(self) -> dict[int, Map]:
        return {one.area_id: one for one in Map.objects.visible_to(self.member).select_related("area")}

    def outwards(self, place: int | None) -> Iterator[int]:
        """That place and each around it, as far as the member can see."""
        unvisited = dict(self.outer)
        while place and place in unvisited:
            yield place
            place = unvisited.pop(place)

    def pins_on(self, map_: Map) -> list[Pin]:
        pins = Pin.objects.visible_to(self.member).filter(map=map_).select_related("topic")
        return list(pins.order_by("topic__folded", "pk"))

    def pin_for(self, place: int | None, pins: list[Pin]) -> Pin | None:
        pinned = {self.place_of_page.get(pin.topic.entry_id): pin for pin in pins}
        return next((pinned[one] for one in self.outwards(place) if one in pinned), None)

    def maps_showing(self, place: int) -> list[Map]:
        """Those with a pin for the place, or else for the nearest place around it."""
        pins = Pin.objects.visible_to(self.member).filter(topic__entry__area__in=list(self.outwards(place)))
        found = list(pins.order_by("pk").values_list("topic__entry__area", "map__area"))
        nearest_first = (area for one in self.outwards(place) for pinned, area in found if pinned == one)
        return [self.maps[area] for area in dict.fromkeys(nearest_first) if area in self.maps]


class Reading:
    def __init__(self, atlas: Atlas, map_: Map) -> None:
        self.map, self.height = map_, max(1, round(DRAWN * map_.height / map_.width))
        pins = atlas.pins_on(map_)
        here = atlas.pin_for(atlas.here, pins)
        marks = {}
        for pin in pins:
            further = atlas.maps.get(atlas.place_of_page.get(pin.topic.entry_id) or 0)
            x, y = pin.x * DRAWN // ACROSS, pin.y * self.height // ACROSS
            address = further.get_absolute_url() if further and further != map_ else ""
            marks[pin] = Mark(pin, x, y, pin is here, address)
        self.marks = list(marks.values())
        visits = Visit.objects.filter(campaign=atlas.member.campaign_id).order_by("-position", "-pk")
        visited = list(visits.values_list("area", flat=True)[:MOST_VISITS])
        stops = {place: atlas.pin_for(place, pins) for place in set(visited)}
        self.way = [marks[pin] for pin, _ in groupby(filter(None, map(stops.get, reversed(visited))))]
