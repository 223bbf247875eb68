"""Where the party has been, and what hangs in the air where it is (D31)."""

from django.db import models

from campaign.dice import Dice
from campaign.forms.bounds import within
from campaign.models import State
from campaign.play.party import Party
from campaign.time.clock import DAY
from characters.models import Character


class Visit(State):
    """One arrival. In their order, they are the way that the party has come."""

    on_demand = True

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    area = models.ForeignKey("herbarium.Area", models.CASCADE, related_name="+")
    at = models.BigIntegerField()


class Infection(State):
    """The disease of the place where the party is. It is the GM's secret, and there is at most one.

    It has a row of its own so that passing time need not load every place.
    """

    on_demand = True

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    disease = models.CharField(max_length=80)
    # Rounds until the next saves.
    left = models.IntegerField(default=DAY, validators=within(1, DAY))

    @staticmethod
    def around(party: Party) -> "Infection | None":
        """None on a player's fork, whose odds and forecasts would betray it."""
        return None if party.twins and not party.reader.is_gm else next(iter(party.all(Infection)), None)

    @property
    def exposed(self) -> list[Character]:
        return [one for one in self.party.characters if not (one.foe or one.dead or one.waits or one.apart)]

    def strike(self, dice: Dice) -> None:
        self.left = DAY
        self.party.campaign.ruleset.infect(self.party, self.exposed, self.disease, dice)
