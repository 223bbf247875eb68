"""The rolls that the GM asks for, in this game's terms."""

from campaign.dice import Dice, Roll
from campaign.forms.fields import Number
from campaign.play.action import register
from campaign.words import fold
from characters.models import Character
from health.battleaxe.forms import MOST_SKILL, Heroic, patient_in
from health.battleaxe.models.sheet import CONSTITUTION_DIFFICULTY, SKILLS
from health.fight.actions import asking
from health.models import AskedRoll

# No skill's name can be this, since a name has no space at its start.
CONSTITUTION = " constitution"


@register
class Ask(asking.Ask):
    rule = "B1"

    difficulty = Number(
        -MOST_SKILL, MOST_SKILL, initial=11, help_text=f"Constitution always needs {CONSTITUTION_DIFFICULTY}."
    )

    def skills(self) -> dict[str, str]:
        own = [name for one in self.mine for name in patient_in(one).own_skills]
        names = {fold(name): name for name in (*own, *map(str.title, SKILLS))}
        return dict(sorted(names.items())) | {CONSTITUTION: "Constitution"}

    def terms(self) -> tuple[int, str]:
        data = self.cleaned_data
        difficulty = CONSTITUTION_DIFFICULTY if data["skill"] == CONSTITUTION else data["difficulty"]
        return difficulty, f"needs {difficulty}"


@register
class Answer(asking.Answer, Heroic):
    rule = "B1"
    field_order = ["roll"]

    def doers(self) -> list[Character]:
        return [row.character for row in self.awaited if row.character]

    def is_save(self, skill: str) -> bool:
        return skill == CONSTITUTION

    def make(self, character: Character, asked: AskedRoll, dice: Dice) -> Roll:
        patient = patient_in(character)
        if self.is_save(asked.skill):
            self.require_a_check(False)
            return patient.check_constitution(dice, "B3", modifier=self.bonus)
        skill = patient.skill(asked.skill) or (asked.skill.title(), 0)
        check = patient.skill_check(skill, asked.difficulty, [("modifier", self.bonus)], levels=True)
        return character.roll(check, dice, "B1")
