"""Hunger, foraging, a day's distance and rest in a Haven (R4-R6, R9)."""

from typing import Any

from django.db import models

from campaign.dice import Dice
from campaign.forms.bounds import within
from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.time.clock import DAY, rounds_until, until_midnight
from campaign.words import count
from characters.models import Item
from health.darkmaster.afflictions.models.bout import EXHAUSTION_RISES
from health.darkmaster.fight.models.fighter import Fighter
from health.darkmaster.hero.models.vitals import DEADLY_EXHAUSTION
from health.darkmaster.models.recovery import EXHAUSTION_STEP, HAVEN, REST, Rates
from health.darkmaster.road.camp import find_camp
from health.models import Upcoming
from health.models.patient import Cause
from health.road import food
from health.road.models.larder import Larder
from health.road.models.traveller import NO_MEAL, Going, Traveller
from health.road.night import CampNight
from herbarium.models import Outing

# Kilometres a day by load and terrain: on foot, and mounted.
DISTANCES = {
    "light": {"normal": (50, 95), "rough": (30, 40), "arduous": (15, 8)},
    "encumbered": {"normal": (30, 65), "rough": (15, 25), "arduous": (8, 8)},
    "heavy": {"normal": (15, 30), "rough": (8, 15), "arduous": (3, 0)},
}
HASTENED = ("incapacitated", "stunned", "held", "hallucinating")
HUNGER = "hunger"

EATS = LineKind("darkmaster.eats", "{who} eats, and is hungry no more.", tone="good", rule="R5")
FINDS_FOOD = LineKind(
    "darkmaster.finds_food", "{who} finds {alone:?a ration|food for all}.", tone="good", rule="R4"
)
FINDS_NO_FOOD = LineKind("darkmaster.finds_no_food", "{who} finds no food.", rule="R4")


class Wayfarer(Fighter, Traveller):
    FOOD_SKILLS = {"hunting": "hunt", "nature": "gather food"}
    HAS_SLOW_PACE = HUNGER_HARMS = True

    # Midnights since the last meal.
    hungry = models.IntegerField(default=0, validators=within(0, 999_999))

    class Meta:
        abstract = True

    @property
    def is_carried(self) -> bool:
        return not self.conditions.isdisjoint(("incapacitated", "held"))

    def day_distance(self, going: Going) -> tuple[float, list[str]]:
        burden = self.burden
        if burden == "over":
            return 0, [self.burden_name]
        row = "heavy" if going.burdened else burden if burden in DISTANCES else "light"
        laden = [self.burden_name] * (row != "light" and not going.burdened)
        halved = [] if going.mounted else ["Weary"] * self.is_weary + ["lame"] * self.is_lame
        return DISTANCES[row][going.terrain][going.mounted] / 2 ** len(halved), laden + halved

    def food_bonus(self, skill: str) -> int:
        return self.roll_bonus(skill)

    def forage(self, skill: str, dice: Dice, modifier: int = 0) -> None:
        forager = self.character
        forager.require_able()
        forager.require_no_fight("forage")
        Outing.set_out(forager, for_food=True)
        check = self.skill_check(skill, [("modifier", modifier)])
        if forager.roll(check, dice, "R4").band.failed:
            self.tell(FINDS_NO_FOOD)
            return
        alone = bool(forager.apart or forager.waits or forager.hidden)
        if alone:
            Item.stow(forager, 1, food.RATION)
        else:
            Larder.of(self.party).feed_today()
        self.tell(FINDS_FOOD, alone=alone)

    def find_camp(self, ground: str, dice: Dice) -> CampNight:
        return find_camp(self.party, ground, dice)

    @property
    def illnesses(self) -> int:
        return len(self.bouts)

    @property
    def onsets(self) -> list[tuple[str, int]]:
        return [(one.name, one.left) for one in self.incubations]

    def forget_slow_harms(self) -> None:
        for bout in self.bouts:
            bout.daily_damage = bout.fail_damage = bout.fail_dying_time = ""

    def forget_secrets(self) -> None:
        self.bouts[:] = [bout for bout in self.bouts if bout.is_understood]

    @property
    def has_food_to_hand(self) -> bool:
        return self.is_fed or bool(food.next_ration(self.character))

    def require_edible(self) -> None:
        self.character.require_alive()
        if not self.hungry:
            raise Refusal(f"{self} is not hungry. Everyone eats at midnight.")
        if not self.has_food_to_hand:
            raise Refusal(f"There is nothing for {self} to eat.")

    def eat(self) -> bool:
        """Returns whether there was a meal."""
        if (has_meal := self.find_meal()) and self.hungry:
            self.hungry = 0
            self.tell(EATS)
        return has_meal

    def go_hungry(self, dice: Dice) -> None:
        self.hungry, self.slept, self.recuperated = self.hungry + 1, 0, 0
        self.tell(NO_MEAL)
        if self.hungry == 1:
            self.become_weary()
        elif self.make_save("tsr", 2 * self.hungry, [], dice).band.failed:
            self.exhaustion += EXHAUSTION_STEP
            self.tell(EXHAUSTION_RISES, exhaustion=self.exhaustion)
            if self.exhaustion >= DEADLY_EXHAUSTION:
                self.die(HUNGER)

    @property
    def kept_weary_by(self) -> str:
        return super().kept_weary_by or HUNGER * bool(self.hungry)

    @property
    def badges(self) -> list[tuple[str, bool]]:
        return super().badges + [("Hungry", False)] * bool(self.hungry and not self.character.dead)

    def dangers(self) -> set[str]:
        return super().dangers() | {"hungry"} if self.hungry else super().dangers()

    def own_upcoming(self) -> list[Upcoming]:
        found = super().own_upcoming()
        if self.hungry:
            midnight = "a meal" if self.has_food_to_hand else "a save"
            found.append(
                Upcoming(f"Hungry for {count(self.hungry, 'day')}: {midnight} at midnight", danger=True)
            )
        return found

    def rates(self, activity: str, start: int) -> Rates:
        rates = super().rates(activity, start)
        return rates._replace(sleep=0, exhaustion=0) if self.hungry else rates

    def _hastened(self, activity: str) -> list[Any]:
        """R9: the timers for which a round now counts as two."""
        if activity != REST or self.character.scene != HAVEN:
            return []
        effects = [effect for effect in self.character.effects if effect.condition in HASTENED]
        return [*effects, *(bout for bout in self.bouts if bout.left and bout.holding in HASTENED)]

    def due(self, activity: str) -> int:
        due = super().due(activity)
        if self.character.dead:
            return due
        meal = until_midnight(self.party.now) if self.hungry else self.meal_due()
        for timer in self._hastened(activity):
            due = min(due, rounds_until(timer.left, 2))
        return min(due, meal)

    def elapse(self, rounds: int, activity: str) -> list[Cause]:
        for timer in self._hastened(activity):
            timer.left -= rounds
        return super().elapse(rounds, activity)

    def conclude(self, causes: list[Cause], dice: Dice) -> None:
        if not causes and self.party.now % DAY == 0 and not self.eat():
            self.go_hungry(dice)
        super().conclude(causes, dice)
