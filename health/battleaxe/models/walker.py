"""On the road, where a missed meal only warns: the game has no hunger."""

from campaign.dice import Dice
from campaign.time.clock import DAY
from health.battleaxe.models.chase import Chase
from health.battleaxe.models.exertion import Exertion
from health.road.models.traveller import NO_MEAL, Going, Traveller


class Walker(Exertion, Traveller):
    class Meta:
        abstract = True

    @property
    def is_carried(self) -> bool:
        return "unconscious" in self.conditions

    def day_distance(self, going: Going) -> tuple[float, list[str]]:
        return going.speed or 0, []

    def set_out(self) -> None:
        if (chase := Chase.latest(self.party)) and chase.is_on:
            chase.call_off()
        self.prone = False
        self.settle()

    def due(self, activity: str) -> int:
        return min(super().due(activity), self.meal_due())

    def advance(self, rounds: int, activity: str, dice: Dice) -> None:
        super().advance(rounds, activity, dice)
        if self.party.now % DAY == 0 and not (self.character.dead or self.find_meal()):
            self.tell(NO_MEAL)
