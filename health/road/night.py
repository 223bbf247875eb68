from collections.abc import Callable
from typing import NamedTuple

from campaign.dice import Dice
from campaign.play.party import Party
from campaign.time.clock import HOUR, Activity, Scene
from health.passing_time import pass_span


class CampNight(NamedTuple):
    """How a night in camp passes (R7). By default it is a good one."""

    hours: int = 16
    activity: str = Activity.REST.value
    scene: str = Scene.SAFE.value
    # What follows once all of its hours have passed.
    then: Callable[[Party], None] = lambda party: None
    stops_travel: bool = False

    def spend(self, party: Party, dice: Dice) -> bool:
        """Returns whether the table must respond before the party goes on."""
        if self.hours:
            party.campaign.scene = self.scene
        passed = pass_span(party, self.hours * HOUR, lambda _: self.activity, dice)
        if passed.rounds == self.hours * HOUR:
            self.then(party)
        return self.stops_travel or passed.stopped
