from django.db import models

from campaign.models import Campaign, State
from campaign.play.party import Party
from campaign.words import listing
from herbarium.models import Area

MOST_KINDS = 8
MOST_OF_A_KIND = 50


class Encounter(State):
    """Foes that the GM has made ready. Players never see one."""

    on_demand = True
    linked = ("area",)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    area = models.ForeignKey(Area, models.SET_NULL, null=True, related_name="+")
    # Pairs of a creature's name in the bestiary and how many there are.
    foes = models.JSONField(default=list)
    # It has been brought on, so the Table no longer offers it.
    met = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def cast(self) -> str:
        return listing(f"{count} × {name}" for name, count in self.foes)

    @property
    def is_here(self) -> bool:
        return bool(self.area and self.area.here)

    @staticmethod
    def rename(party: Party, old: str, new: str) -> None:
        """Follow a creature to its new name."""
        for encounter in party.all(Encounter):
            encounter.foes = [[new if name == old else name, count] for name, count in encounter.foes]
