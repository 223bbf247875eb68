"""Maps as one member may read them: their pins, the party's place and the way that it has come."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet

from campaign.accounts.access import prepared_by_seat
from campaign.models import Member
from campaign.models.prepared import prepared_records
from herbarium.models import Area, Map, Pin, Visit
from herbarium.models.map import ACROSS

MOST_VISITS = 200
# The width of the drawing that stands in for a map without JavaScript.
DRAWN = 1000


@prepared_by_seat(Area)
def _places(member: Member) -> QuerySet[Area]:
    return Area.objects.visible_to(member)


@prepared_by_seat(Map, along="area")
def maps_for(member: Member) -> QuerySet[Map]:
    return Map.objects.visible_to(member).order_by("pk")


@prepared_by_seat(Pin, along="topic")
def pins_for(member: Member) -> QuerySet[Pin]:
    return Pin.objects.visible_to(member).order_by("pk")


@prepared_records
def _visited(campaign_id: int) -> QuerySet:
    visits = Visit.objects.filter(campaign=campaign_id).order_by("-position", "-pk")
    return visits.values_list("area")[:MOST_VISITS]


class ShownPin(NamedTuple):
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
        places = _places(member)
        self.outer = {one.pk: one.within_id for one in places}
        self.place_of_page: dict[int | None, int] = {one.page_id: one.pk for one in places}
        self.here = next((one.pk for one in places if one.here), None)

    @cached_property
    def maps(self) -> dict[int, Map]:
        return {one.area_id: one for one in maps_for(self.member)}

    @cached_property
    def pins(self) -> list[Pin]:
        return pins_for(self.member)

    def outwards(self, place: int | None) -> Iterator[int]:
        """That place and each around it, as far as the member can see."""
        unvisited = dict(self.outer)
        while place and place in unvisited:
            yield place
            place = unvisited.pop(place)

    def pins_on(self, map_: Map) -> list[Pin]:
        return sorted((pin for pin in self.pins if pin.map_id == map_.pk), key=lambda pin: pin.topic.folded)

    def pin_for(self, place: int | None, pins: list[Pin]) -> Pin | None:
        pinned = {self.place_of_page.get(pin.topic.entry_id): pin for pin in pins}
        return next((pinned[one] for one in self.outwards(place) if one in pinned), None)

    def maps_showing(self, place: int) -> list[Map]:
        """Those with a pin for the place, or else for the nearest place around it."""
        areas = {one.pk: area for area, one in self.maps.items()}
        found = [(self.place_of_page.get(pin.topic.entry_id), areas.get(pin.map_id, 0)) for pin in self.pins]
        nearest_first = (area for one in self.outwards(place) for pinned, area in found if pinned == one)
        return [self.maps[area] for area in dict.fromkeys(nearest_first) if area in self.maps]

    def shown_for(self, area: Area) -> "ShownMap | None":
        """The place's own map, or else the nearest that shows it."""
        found = self.maps and (self.maps.get(area.pk) or next(iter(self.maps_showing(area.pk)), None))
        return ShownMap(self, found) if found else None


class ShownMap:
    def __init__(self, atlas: Atlas, map_: Map) -> None:
        self.map, self.height = map_, max(1, round(DRAWN * map_.height / map_.width))
        pins = atlas.pins_on(map_)
        here = atlas.pin_for(atlas.here, pins)
        marks = {}
        for pin in pins:
            further = atlas.maps.get(atlas.place_of_page.get(pin.topic.entry_id) or 0)
            x, y = pin.x * DRAWN // ACROSS, pin.y * self.height // ACROSS
            address = further.get_absolute_url() if further and further != map_ else ""
            marks[pin] = ShownPin(pin, x, y, pin is here, address)
        self.marks = list(marks.values())
        visited = [place for (place,) in _visited(atlas.member.campaign_id)]
        stops = {place: atlas.pin_for(place, pins) for place in set(visited)}
        self.way = [marks[pin] for pin, _ in groupby(filter(None, map(stops.get, reversed(visited))))]
