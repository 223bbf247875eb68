"""Finding food, and eating it."""

from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Pick
from campaign.play.action import register
from campaign.play.secret_rolls import MayBeSecret
from campaign.refusal import objection
from campaign.words import signed, titled
from characters.forms import modifier_field
from characters.models import Character
from health.darkmaster.forms import AboutPatient, Helped
from health.darkmaster.models import Patient
from herbarium.models import Outing

SKILLS = titled(Patient.FOOD_SKILLS)


def bonus(character: Any, skill: str) -> int:
    return character.patient.food_bonus(skill)


@register
class FindFood(MayBeSecret, Helped):
    slug = "find_food"
    title = "Forage for food"
    intro = "A Partial Success or better feeds everyone at the next midnight. It is the day’s search."
    button = "Search"
    rule = "R4"
    rolls = True
    more_fields = ("helpers", "modifier", "secret")

    by = Pick(label="Who searches")
    skill = forms.ChoiceField(choices=SKILLS, widget=Chips)
    modifier = modifier_field()

    def prepare(self) -> None:
        foragers = [one for one in self.mine if self.is_bound or not (one.dead or one.retired or one.foe)]
        self.foragers = sorted(foragers, key=self._rank)
        self.offer("by", self.foragers, self._label)
        named = [one for one in foragers if one.ref == self.asked.get("by")]
        for first in [*named, *self.foragers][:1]:
            self.initial["skill"] = max(SKILLS, key=lambda skill: bonus(first, skill))
        super().prepare()

    def _rank(self, one: Character) -> tuple[bool, int]:
        cannot = bool(one.patient.helpless or one.apart) or one.waits or one.hidden or Outing.is_done(one)
        return cannot, -max(bonus(one, skill) for skill in SKILLS)

    def _label(self, one: Character) -> str:
        return ", ".join([one.name, *(f"{name} {signed(bonus(one, key))}" for key, name in SKILLS.items())])

    def alternatives(self) -> list[tuple[str, str]]:
        return [("Herbs instead", self.party.campaign.action_url("forage"))]

    def obstacle(self) -> str:
        return "" if self.foragers else "You have no character who could search."

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        data["by"].patient.forage(data["skill"], dice, data["modifier"] or 0)


@register
class Eat(AboutPatient):
    slug = "eat"
    intro = "A meal ends hunger, but not Weary. Midnight brings the next meal all the same."
    button = "Eat"
    rule = "R5"

    def candidates(self) -> list[Character]:
        """Anyone may feed a companion."""
        return self.readable

    def prepare(self) -> None:
        super().prepare()
        self.title = f"A meal for {self.who}"

    def obstacle(self) -> str:
        return objection(self.patient.require_edible)

    def perform(self, dice: Dice) -> None:
        self.patient.eat()
