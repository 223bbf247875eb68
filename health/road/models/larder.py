from django.db import models

from campaign.lines import LineKind
from campaign.models import State
from campaign.play.party import Party
from campaign.time.clock import until_midnight

PROVISIONS = LineKind("provisions", "The party {on_packs:?lives off its packs|is provided for}.", rule="R3")


class Larder(State):
    """Where the party's meals come from (R3, R4). A campaign with no such row is provided for."""

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    on_packs = models.BooleanField(default=False)
    # The last midnight for which food has been found.
    fed_until = models.BigIntegerField(default=0)

    @staticmethod
    def of(party: Party) -> "Larder":
        return next(iter(party.all(Larder)), None) or party.add(Larder())

    @staticmethod
    def draws_on_packs(party: Party) -> bool:
        larders = party.all(Larder)
        return bool(larders) and larders[0].on_packs

    @staticmethod
    def has_food_for(party: Party, moment: int) -> bool:
        larders = party.all(Larder)
        return bool(larders) and moment <= larders[0].fed_until

    def feed_today(self) -> None:
        self.fed_until = self.party.now + until_midnight(self.party.now)

    def live_off_packs(self, on_packs: bool = True) -> None:
        self.on_packs = on_packs
        self.party.log.tell(PROVISIONS, on_packs=on_packs)
