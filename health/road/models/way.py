"""The legs of a way, and the ways that the party knows."""

from collections.abc import Sequence

from django.db import models

from campaign.dice import Dice
from campaign.forms.bounds import within
from campaign.models import State
from campaign.play.party import Party
from herbarium.models import Area
from herbarium.models.area import Terrain

LONGEST_LEG = 20_000


class Stretch(State):
    km = models.IntegerField(validators=within(1, LONGEST_LEG))
    terrain = models.CharField(max_length=10, choices=Terrain, default=Terrain.NORMAL.value)
    # The place that it crosses, if it has a name.
    through = models.ForeignKey(Area, models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def ground(self) -> dict[str, object]:
        return {"km": self.km, "terrain": self.terrain, "through": self.through}


class Leg(Stretch):
    parent, kept_in, linked = "travel", "legs", ("through",)

    travel = models.ForeignKey("health.Travel", models.CASCADE, related_name="+")

    def enter(self, dice: Dice) -> None:
        if not self.through:
            Area.leave(self.party)
        elif not self.through.here:
            self.through.arrive(dice, in_passing=True)


class KnownLeg(Stretch):
    """Part of the way that was last taken between two places."""

    on_demand = True
    linked = ("through",)

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    start = models.ForeignKey(Area, models.CASCADE, related_name="+")
    end = models.ForeignKey(Area, models.CASCADE, related_name="+")

    @staticmethod
    def between(party: Party, start: Area | None, end: Area) -> list["KnownLeg"]:
        """In the order in which one who leaves `start` meets them."""
        legs, ends = party.all(KnownLeg), (start and start.pk, end.pk)
        there = [leg for leg in legs if (leg.start_id, leg.end_id) == ends]
        return there or [leg for leg in reversed(legs) if (leg.end_id, leg.start_id) == ends]

    @staticmethod
    def remember(party: Party, start: Area, end: Area, legs: Sequence[Stretch]) -> None:
        known = KnownLeg.between(party, start, end)
        if [leg.ground for leg in known] == [leg.ground for leg in legs]:
            return
        for leg in known:
            party.all(KnownLeg).remove(leg)
        for stretch in legs:
            party.add(KnownLeg(start=start, end=end, **stretch.ground))
