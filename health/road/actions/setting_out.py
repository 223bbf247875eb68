"""Laying out a way, and changing how the party takes it. Each ruleset registers these with its own fields."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number, Pick
from campaign.refusal import Refusal
from campaign.time.clock import Scene
from campaign.words import fold
from health.road import lines
from health.road.forms import OnTheWay, SearchChoices, Travelling
from health.road.models.travel import MOST_DAYS, Travel
from health.road.models.way import KnownLeg, Leg
from herbarium.maps.distance import suggested_km
from herbarium.models import Area
from herbarium.models.area import Terrain

LEGS = ("", "_2", "_3", "_4", "_5")
SEARCH_FIELDS = ("doing_", "where_", "herb_")
DAYS = {"ready": 0, "day": 1, "on": MOST_DAYS}


class Kilometres(Number):
    def read(self, text: str) -> int:
        return super().read(text.lower().removesuffix("km").strip())


class Choices(SearchChoices):
    """How the party travels."""

    template = "health/road/travel_fields.html"
    # The ruleset's fields, each named for the column of `Travel` that it sets, and those of them on show.
    columns: Sequence[str]
    shown: Sequence[str]

    def prepare(self) -> None:
        super().prepare()
        travel = Travel.of(self.party)
        for name in self.columns if travel else ():
            self.initial[name] = getattr(travel, name)
        for one in self.party.characters:
            if not (one.foe or one.hidden) and (self.is_bound or not (one.dead or one.waits or one.apart)):
                self.add_search_fields(one, travel, f"_{one.ref}")

    def choose(self, travel: Travel) -> None:
        for name in self.columns:
            setattr(travel, name, self.cleaned_data[name] or Travel._meta.get_field(name).get_default())  # type: ignore[union-attr]
        for one in self.party.characters:
            # A player may choose while the GM's form is open.
            is_new = not self.is_edit or any(f"{name}{one.ref}" in self.edits for name in SEARCH_FIELDS)
            if is_new and f"doing_{one.ref}" in self.fields:
                self.choose_search(one, travel, f"_{one.ref}")

    def groups(self) -> dict[str, list[forms.BoundField]]:
        return {
            "shown": [self[name] for name in self.shown],
            "folded": [self[name] for name in self.columns if name not in self.shown],
            "searches": [field for field in self if field.name.startswith(SEARCH_FIELDS)],
        }


class SetOut(Choices, Travelling):
    slug = "travel"
    title = "Travel"
    button = "Set out"

    to = Pick(label="To", required=False, blank="No named place")
    start = forms.ChoiceField(
        label="Go",
        initial="ready",
        widget=Chips,
        choices={"ready": "Not yet", "day": "One day", "on": "Until something happens"},
        help_text="“Not yet” puts the way on the Table, where the players choose what they do on the march.",
    )

    def prepare(self) -> None:
        super().prepare()
        places = sorted(Area.known(self.party, self.member, self.replaying), key=lambda one: fold(one.name))
        self.origin = next((one for one in places if one.here), None)
        self.offer("to", [one for one in places if self.is_bound or not one.here], self._label)
        for leg in LEGS:
            through = Pick(label="Through", required=False, blank="Open country")
            through.offer(places)
            self.fields |= {
                f"km{leg}": Kilometres.of(Leg, "km", label="Km", required=False),
                f"through{leg}": through,
                f"terrain{leg}": forms.ChoiceField(
                    label="Ground", choices=[("", "As the place"), *Terrain.choices], required=False
                ),
            }
        to = next((one for one in places if one.ref == self.asked.get("to")), None)
        if to and not (self.is_bound or KnownLeg.between(self.party, self.origin, to)):
            self.initial["km"] = self._by_the_map(to)
        if under_way := Travel.of(self.party):
            self.intro = f"This replaces the way that the party is on, with {under_way.left} km to go."

    def _by_the_map(self, to: Area | None) -> int | None:
        return suggested_km(self.member, self.origin, to) if to and self.origin else None

    def _label(self, place: Area) -> str:
        km = sum(leg.km for leg in KnownLeg.between(self.party, self.origin, place))
        return f"{place} ({km} km, as before)" if km else place.name

    def alternatives(self) -> list[tuple[str, str]]:
        url = self.party.campaign.action_url
        return [("No distance: count days", url("journey")), ("Food", url("provisions"))]

    def obstacle(self) -> str:
        return "The fight must end first." if self.party.campaign.scene == Scene.FIGHT else ""

    def way_out(self) -> tuple[str, str] | None:
        return "scene", "Change the scene"

    def legs(self) -> list[list[forms.BoundField]]:
        return [[self[f"{name}{leg}"] for name in ("km", "through", "terrain")] for leg in LEGS]

    def has_more_legs(self) -> bool:
        return any(field.value() for leg in self.legs()[1:] for field in leg)

    def _way(self) -> list[dict[str, Any]]:
        data, way = self.cleaned_data, []
        for leg in LEGS:
            km, through, terrain = (data[f"{name}{leg}"] for name in ("km", "through", "terrain"))
            if km:
                terrain = terrain or (through.terrain if through else Terrain.NORMAL.value)
                way.append({"km": km, "through": through, "terrain": terrain})
            elif through or terrain:
                raise Refusal("Say how long this leg is.", f"km{leg}")
        if data["to"] and not way:
            way = [leg.ground for leg in KnownLeg.between(self.party, self.origin, data["to"])]
        if not way and (km := self._by_the_map(data["to"])):
            raise Refusal(f"Say how far it is. By the map it is {km} km as the crow flies.", "to")
        if not way:
            raise Refusal("Say how far it is.", "km")
        return way

    def perform(self, dice: Dice) -> None:
        party, to, way = self.party, self.cleaned_data["to"], self._way()
        party.all(Travel).clear()
        travel = party.add(Travel(destination=to))
        travel.legs += [Leg(travel=travel, **ground) for ground in way]
        self.choose(travel)
        if to and self.origin and to != self.origin:
            KnownLeg.remember(party, party.twin(self.origin), to, travel.legs)
        if days := DAYS[self.cleaned_data["start"]]:
            self.go(travel, dice, days)
        else:
            party.log.tell(lines.GETS_READY, km=travel.km, to=to)


class ChangeTravel(OnTheWay, Choices):
    slug = "change_travel"
    title = "How the party travels"
    rule = "R6"
    gm_only = is_edit = True

    def alternatives(self) -> list[tuple[str, str]]:
        url = self.party.campaign.action_url
        return [("Another way", url("travel")), ("Give up", url("end_travel")), ("Food", url("provisions"))]

    def perform(self, dice: Dice) -> None:
        self.choose(travel := self.travel)
        self.party.log.tell(lines.CHANGED, mounted=travel.mounted, slow=travel.slow)
