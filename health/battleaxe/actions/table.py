"""The harm box and asked rolls, in this game's terms."""

from campaign.dice import Dice, Roll
from campaign.forms.fields import Number
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.words import fold
from characters.models import Character
from health.battleaxe.columns import MOST_POINTS
from health.battleaxe.forms import MOST_SKILL, Heroic, patient_in
from health.battleaxe.models import Patient
from health.battleaxe.models.sheet import CONSTITUTION_DIFFICULTY, SKILLS
from health.fight.actions import asking, harm
from health.fight.harm_words import MAYBE_TIME, NUMBER, TIME, HarmTerm, Word
from health.models import AskedRoll

# No skill's name can be this, since a name has no space at its start.
CONSTITUTION = " constitution"
KINDS = {"piercing": "piercing", "skip": "skip_breather", "aimed": "day_first"}
CONDITIONS = {"stun": "stunned", "out": "unconscious"}


@register
class HarmBox(harm.HarmBox):
    rule = "B5"
    example = "7 piercing (left arm) stun2"
    long_form = ("hit", "Hit")
    words = (
        Word("damage dmg hit", "7 (left arm)", "{n} damage{name:? to the {name}}", NUMBER, MOST_POINTS, True),
        Word("piercing pierce missile p", "7 piercing", "half of it straight to wounds", needs="damage"),
        Word("skip skips", "7 skip", "skipping Breather", needs="damage"),
        Word("aimed aim", "7 aimed", "aimed at Day", needs="damage"),
        Word("exert ex x", "x3", "exertion for {n} stamina", NUMBER, MOST_POINTS),
        Word("stun stunned", "stun2", "Stunned for {n:?{n:span}|1 round}", MAYBE_TIME),
        Word("prone", "prone", "Prone"),
        Word("out unconscious ko", "out 10m", "Unconscious for {n:span}", TIME),
        Word("dies die", "dies6", "dies in {n:span}", TIME),
    )

    def inflict(self, patient: Patient, part: HarmTerm, keys: set[str]) -> None:
        match part.word.key:
            case "damage":
                kind, *others = [KINDS[key] for key in keys & KINDS.keys()] or ["ordinary"]
                if others:
                    raise Refusal("A hit is of one kind: piercing, skip or aimed.", "harm")
                patient.hit(part.n, kind, part.name)
            case "exert":
                patient.exert(part.n)
            case "prone":
                patient.prone = True
            case "dies":
                patient.add_effect("a mortal wound", part.n, "dying")
            case "stun" | "out" as key:
                patient.add_effect("", part.n or 1, CONDITIONS[key])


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
