from typing import cast

from django.db import models

from campaign.dice import Dice
from campaign.models import State
from characters.models import Character
from health.road.models.traveller import Traveller
from herbarium.models import Area, Herb, Kind, Outing
from herbarium.topics import true_name

HERB_KINDS = set(Kind.values) - {Kind.SPECIAL.value}


class Searcher(State):
    """One who looks for food or herbs on each day of a Travel (R7)."""

    parent, kept_in, linked = "travel", "searchers", ("character", "herb", "area")

    travel = models.ForeignKey("health.Travel", models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    # A skill that finds food, or a kind of herb.
    sought = models.CharField(max_length=20)
    poison = models.CharField(max_length=80, blank=True, default="")
    herb = models.ForeignKey(Herb, models.SET_NULL, null=True, related_name="+")
    # Where herbs are looked for, if not in the place that the party is crossing.
    area = models.ForeignKey(Area, models.SET_NULL, null=True, related_name="+")

    @property
    def traveller(self) -> Traveller:
        assert self.character  # Only one in the bin reads as None, and they are not with the party.
        return cast(Traveller, self.character.patient)

    @property
    def seeks_food(self) -> bool:
        return self.sought in self.traveller.FOOD_SKILLS

    @property
    def doing(self) -> str:
        if self.seeks_food:
            return self.traveller.FOOD_SKILLS[self.sought]
        return f"look for {self.herb if self.herb and not self.herb.hidden else f'{self.sought} herbs'}"

    @property
    def place(self) -> Area | None:
        area = self.area or self.travel.leg.through
        return area if area and area.environment else None

    @property
    def hindrance(self) -> str:
        """Why there will be no search today, if there will not."""
        traveller, for_food = self.traveller, self.seeks_food
        if helpless := traveller.helpless:
            return f"is {helpless}"
        who = traveller.character
        if Outing.is_done(who) or any(one.for_food != for_food for one in Outing.today(who)):
            return "has searched today"
        return "" if for_food or (self.place and self.sought in HERB_KINDS) else "has nowhere to find herbs"

    def search(self, dice: Dice) -> None:
        if self.seeks_food:
            self.traveller.forage(self.sought, dice)
        elif place := self.place:
            poison = self.poison, self.poison and true_name(self.poison, self.party)
            place.search(self.traveller.character, self.sought, dice, herb=self.herb, poison=poison)
