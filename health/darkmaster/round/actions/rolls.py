"""Rolls for the whole table: those that the GM asks for, and the dice box."""

from campaign.actions import free_roll
from campaign.dice import Dice, Roll
from campaign.forms.fields import Number
from campaign.play.action import register
from characters.forms import modifier_field
from characters.models import Character
from health.darkmaster.forms import Helped, difficulty_field
from health.darkmaster.hero.figures import SKILLS
from health.darkmaster.hero.models.sheet import MOST_LEVEL, SAVES
from health.darkmaster.models import Patient
from health.darkmaster.rolls import D100, DIFFICULTIES, difficulty
from health.fight.actions import asking
from health.models import AskedRoll


@register
class FreeRoll(free_roll.FreeRoll):
    intro = "Write d100oe for the open-ended d100."
    cups = dict.fromkeys(("d100oe", "d100!", "d100open", "d%oe", "oe", "open"), D100)


@register
class Ask(asking.Ask):
    rule = "D2"

    difficulty = difficulty_field("A skill’s difficulty")
    level = Number(0, MOST_LEVEL, label="A save’s Attack Level", initial=1)

    def skills(self) -> dict[str, str]:
        by_name = sorted(SKILLS.items(), key=lambda one: (one[0] != "perception", one[1]))
        return {key: name for key, (name, _) in (*by_name, *SAVES.items())}

    def terms(self) -> tuple[int, str]:
        data = self.cleaned_data
        if data["skill"] in SAVES:
            return data["level"], f"level {data['level']}"
        return data["difficulty"], DIFFICULTIES[data["difficulty"]] if data["difficulty"] else ""


@register
class Answer(Helped, asking.Answer):
    rule = "D2"
    more_fields = ("helpers", "modifier")

    modifier = modifier_field()

    def prepare(self) -> None:
        super().prepare()
        if all(self.is_save(row.skill) for row in self.awaited):
            self.fields.pop("helpers", None)

    def leaders(self) -> list[Character]:
        return [row.character for row in self.cleaned_data["roll"]]

    def is_save(self, skill: str) -> bool:
        return skill in SAVES

    def make(self, character: Character, asked: AskedRoll, dice: Dice) -> Roll:
        patient, extras = character.patient, [("modifier", self.cleaned_data["modifier"] or 0)]
        assert isinstance(patient, Patient)
        if self.is_save(asked.skill):
            return patient.make_save(asked.skill, asked.difficulty, extras, dice)
        check = patient.skill_check(asked.skill, [difficulty(asked.difficulty), *extras])
        return character.roll(check, dice, "D2")
