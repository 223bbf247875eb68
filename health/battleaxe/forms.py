"""Bases for the Battle-axe forms."""

from typing import Any, ClassVar, cast

from campaign.dice import Dice
from campaign.forms.fields import Number, flag
from campaign.play.action import Action
from campaign.refusal import Refusal
from characters.forms import AboutCharacter
from characters.models import Character
from health.battleaxe.hero_points import HeroPointChecks
from health.battleaxe.models import Patient
from health.battleaxe.models.sheet import MOST_SKILL


def patient_in(character: Character) -> Patient:
    return cast(Patient, character.patient)


def skill_field(label: str | None = None, **options: Any) -> Number:
    return Number(-MOST_SKILL, MOST_SKILL, label=label, required=False, **options)


class AboutPatient(AboutCharacter):
    @property
    def patient(self) -> Patient:
        return patient_in(self.who)


class Effort(Action):
    """Something that characters are put to. It warns of any who are in no state for it (B8)."""

    template = "battleaxe/effort_fields.html"
    # What follows the warning.
    fields_template = Action.template

    def doers(self) -> list[Character]:
        """Those whom the form could put to it: by default, whoever it was opened for."""
        named = [one for one in self.mine if one.ref in self.asked.getlist("who")]
        return named or [one for one in self.mine if not (one.foe or one.waits)]

    def cautions(self) -> list[str]:
        return [f"{one} is {state}." for one in self.doers() if (state := patient_in(one).caution)]


class Heroic(Effort):
    """Makes skill checks, on which hero points can be spent before the roll or after it (B1)."""

    rolls = True
    button = "Roll"
    more_fields: ClassVar[tuple[str, ...]] = ("hero", "modifier")

    hero = flag("Spend a hero point now", "It can also be spent after the roll, unless that is a bodge.")
    modifier = skill_field()

    @property
    def bonus(self) -> int:
        return self.cleaned_data["modifier"] or 0

    def after_the_first(self) -> dict[str, bool]:
        return {"hero": False}

    def require_a_check(self, is_made: bool) -> None:
        if self.cleaned_data["hero"] and not is_made:
            raise Refusal("There is no skill check here to spend a hero point on.", "hero")

    def run(self, dice: Dice) -> None:
        self.hero_checks = HeroPointChecks(self.cleaned_data["hero"], self.choice)
        for character in self.party.characters:
            patient_in(character).hero_checks = self.hero_checks
        super().run(dice)
        for character in self.party.characters:
            patient_in(character).hero_checks = None
        for roller, offer in self.hero_checks.offers():
            if patient_in(roller).hero_points:
                # The point is its owner's to spend, whoever sent the form.
                seat = None if roller.foe else roller.owner_id
                self.party.log.offers.append(offer._replace(gm_only=True, seat=seat))
