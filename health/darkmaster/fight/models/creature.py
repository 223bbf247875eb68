from typing import Any

from django.db import models

from campaign.models import State
from campaign.play.party import Party
from campaign.words import fold
from health.darkmaster.fight.stats import STOCK, Figures


class Creature(State):
    """One of the GM's own. A foe takes a copy of its figures, so editing it changes no fight."""

    on_demand = True

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    stat_block = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.stat_block["name"]

    @property
    def figures(self) -> Figures:
        return Figures.read(self.stat_block)

    @staticmethod
    def columns(figures: Figures) -> dict[str, Any]:
        return {"stat_block": figures.stored}


def bestiary(party: Party) -> dict[str, Figures]:
    """By name. One of the GM's own takes the place of a stock namesake."""
    found = {fold(one.name): one for one in (*STOCK.values(), *(own.figures for own in party.all(Creature)))}
    return {found[key].name: found[key] for key in sorted(found)}
