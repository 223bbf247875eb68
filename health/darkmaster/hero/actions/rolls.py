"""Rolling a skill or a save from the sheet."""

from typing import ClassVar

from django import forms
from django.http import Http404

from campaign.dice import Dice
from campaign.forms.fields import Number, flag
from campaign.play.action import register
from campaign.play.secret_rolls import MayBeSecret
from campaign.refusal import objection
from campaign.time.clock import Scene
from campaign.words import Parts, listing, signed
from characters.forms import modifier_field
from health.darkmaster.forms import AboutPatient, Helped, difficulty_field
from health.darkmaster.hero.figures import LORES
from health.darkmaster.hero.models.sheet import HANDICAPS, MOST_LEVEL, SAVES, Skill
from health.darkmaster.rolls import TAKING_THE_TIME, difficulty


class FromSheet(MayBeSecret, AboutPatient):
    button = "Roll"
    rolls = True
    more_fields: ClassVar[tuple[str, ...]] = ("secret",)

    skill = forms.CharField(widget=forms.HiddenInput)
    modifier = modifier_field()

    def named(self, skills: list[Skill]) -> Skill:
        for skill in skills:
            if skill.key == self.asked.get("skill"):
                self.title = f"{self.who}: {skill.name} {signed(self.bonus_of(skill))}"
                return skill
        raise Http404

    def bonus_of(self, skill: Skill) -> int:
        return skill.bonus

    @property
    def extras(self) -> Parts:
        return [("modifier", self.cleaned_data["modifier"] or 0)]


@register
class RollSkill(Helped, FromSheet):
    slug = "roll"
    rule = "D2"
    field_order = ["difficulty"]
    more_fields = ("helpers", "secret")

    difficulty = difficulty_field()
    take_time = flag("Take the Time (+20)")

    def prepare(self) -> None:
        super().prepare()
        patient = self.patient
        skill = self.named([*patient.all_skills, *map(patient.skill, LORES)])
        if counted := [part for part in patient.skill_check(skill.key, []).parts[1:] if part[1]]:
            self.intro = f"Already counted: {listing(f'{name} {signed(by)}' for name, by in counted)}."
        if self.who.scene == Scene.FIGHT and not self.asked.get("take_time"):
            del self.fields["take_time"]
        for kind in patient.handicaps(skill.key):
            label = f"Lost {kind}: −20 to {HANDICAPS[kind][0]}"
            self.fields[f"lost_{kind}"] = flag(label, initial=kind == "eye" and skill.key == "ranged")

    def bonus_of(self, skill: Skill) -> int:
        return self.patient.roll_bonus(skill.key)

    def obstacle(self) -> str:
        return objection(self.who.require_able)

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        extras = [difficulty(data["difficulty"]), *self.extras]
        extras += [(f"lost {kind}", -20) for kind in HANDICAPS if data.get(f"lost_{kind}")]
        if data.get("take_time"):
            self.who.require_no_fight("Take the Time")
            extras.append(TAKING_THE_TIME)
        self.who.roll(self.patient.skill_check(data["skill"], extras), dice, "D2")


@register
class RollSave(FromSheet):
    slug = "save"
    rule = "D3"
    field_order = ["level"]

    level = Number(0, MOST_LEVEL, label="Against Attack Level", initial=1)

    def prepare(self) -> None:
        super().prepare()
        self.named([self.patient.save_bonus(key) for key in SAVES])

    def perform(self, dice: Dice) -> None:
        self.who.require_alive()
        self.patient.make_save(self.cleaned_data["skill"], self.cleaned_data["level"], self.extras, dice)
