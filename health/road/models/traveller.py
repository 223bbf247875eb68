"""A patient on the road: their meals, and what a Travel asks of their ruleset."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple, cast

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.play.party import Party
from campaign.time.clock import DAY, NEVER, Scene, until_midnight
from health.models.patient import Patient
from health.road import food
from health.road.models.larder import Larder
from health.road.night import CampNight

EATEN = LineKind("eaten", "{count:count ration} eaten.", "The party has {left} left", rule="R5", routine=True)
NO_MEAL = LineKind("no_meal", "{who} has nothing to eat.", tone="bad", rule="R5")


class Going(NamedTuple):
    """What decides how far anyone gets today."""

    terrain: str
    mounted: bool
    # Kilometres a day, where the GM gives them.
    speed: int | None
    # Someone has to be carried.
    burdened: bool


class Traveller(Patient):
    # The skills that find food on the march, each with what its user is said to do.
    FOOD_SKILLS: ClassVar[Mapping[str, str]] = {}
    HAS_SLOW_PACE: ClassVar[bool] = False
    HUNGER_HARMS: ClassVar[bool] = False

    class Meta:
        abstract = True

    # What a ruleset supplies.

    @property
    def is_carried(self) -> bool:
        raise NotImplementedError

    def day_distance(self, going: Going) -> tuple[float, list[str]]:
        """Kilometres a day (a float is exact for halves), and what of their own holds them back."""
        raise NotImplementedError

    def food_bonus(self, skill: str) -> int:
        """What they would add to a roll for one of the `FOOD_SKILLS`."""
        raise NotImplementedError

    @property
    def food_searches(self) -> list[tuple[str, str, int]]:
        return [(skill, doing, self.food_bonus(skill)) for skill, doing in self.FOOD_SKILLS.items()]

    def set_out(self) -> None:
        """End whatever cannot last into a march."""

    def forage(self, skill: str, dice: Dice) -> None:
        """Search for food with one of `FOOD_SKILLS`."""
        raise NotImplementedError

    def find_camp(self, ground: str, dice: Dice) -> CampNight:
        """For the whole party, where the ruleset has rolls for camping."""
        return CampNight()

    @property
    def illnesses(self) -> int:
        """How many they have of what a place can carry."""
        return 0

    @property
    def onsets(self) -> list[tuple[str, int]]:
        """For GMs alone: what they have caught that has yet to show, and the rounds until it does."""
        return []

    def forget_slow_harms(self) -> None:
        """On a fork: drop whatever could kill only after a span had stopped for it."""

    def forget_secrets(self) -> None:
        """On a fork: drop whatever works in a way that the party's reader may not know."""

    # What every ruleset shares.

    def eats_rations_in(self, scene: str) -> bool:
        one = self.character
        on_packs = Larder.draws_on_packs(self.party)
        return on_packs and not (one.foe or one.hidden or one.needs_no_food or scene == Scene.HAVEN)

    @property
    def is_provided_for(self) -> bool:
        return not self.eats_rations_in(self.character.scene)

    @property
    def is_fed(self) -> bool:
        has_foraged = Larder.has_food_for(self.party, self.party.now)
        return self.is_provided_for or (has_foraged and not self.character.apart)

    def meal_due(self) -> int:
        """Rounds until the next midnight that takes a ration."""
        if self.is_provided_for or self.character.dead:
            return NEVER
        now = self.party.now
        has_foraged = Larder.has_food_for(self.party, now + 1) and not self.character.apart
        return until_midnight(now) + DAY * has_foraged

    def find_meal(self) -> bool:
        """R5: whether there is one, for which a ration is spent if need be."""
        if self.is_fed:
            return True
        if ration := food.next_ration(self.character):
            ration.change(-1)
            self.party.log.tally(EATEN, None, {"count": 1}, left=food.carried(self.party))
        return bool(ration)


def travellers(party: Party) -> list[Traveller]:
    return [cast(Traveller, one.patient) for one in food.company(party)]
