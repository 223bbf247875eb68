"""Making a character and keeping their sheet."""

from typing import Any

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from characters import forms as characters
from characters.forms import SHEET_CHANGES
from characters.models import Character
from health.battleaxe.fields import EXAMPLES, Height
from health.battleaxe.forms import AboutPatient, skill_field
from health.battleaxe.models import Patient
from health.battleaxe.models.sheet import MOST_HERO_POINTS, SKILLS
from health.forms import Pinning

MOST_OWN_SKILLS = 60
FIGURES = ("height", "con", "bought", "fast_healing", "hero_points", *SKILLS)

GRID_RESIZED = LineKind("battleaxe.grid_resized", "{who}’s grid is resized.", "{standing:cap}", rule="B4")
SKILL_SET = LineKind("battleaxe.skill_set", "{who}’s {skill}: {known:?{was:figure} → }{now:figure}.")
SKILL_DROPPED = LineKind("battleaxe.skill_dropped", "{who} no longer has {skill}.")


def con_field() -> Number:
    return Number.of(Patient, "con", label="Constitution", required=False)


class SheetFields(Action):
    height = Height(help_text=f"Such as {EXAMPLES}.")
    con = con_field()
    bought = Number.of(Patient, "bought", label="Bought stamina", required=False)
    hero_points = Number.of(Patient, "hero_points", required=False)
    acrobatics = skill_field()
    endurance = skill_field()
    herbalism = skill_field()
    manoeuvre = skill_field()
    fast_healing = flag("Fast Healing")


@register
class NewCharacter(SheetFields, characters.NewCharacter):
    intro = "Height and Constitution size the grid. The rest of the sheet can wait."
    more_fields = ("hero_points", *SKILLS, "fast_healing")

    def equip(self, character: Character) -> None:
        figures = {name: self.cleaned_data[name] for name in FIGURES if self.cleaned_data[name]}
        character.patient = Patient(character=character, **figures)


@register
class EditSheet(SheetFields, AboutPatient):
    slug = "edit_sheet"
    intro = "A change of height, Constitution or stamina resizes the grid and keeps the harm taken."
    rule = "B4"
    template = "battleaxe/sheet_fields.html"
    full_page = is_edit = asks_first = True
    gm_fields = more_fields = ("given_wounds", "given_stamina")

    name = Name()
    given_wounds = Number.of(
        Patient,
        "given_wounds",
        label="Wounds, set directly",
        required=False,
        help_text="Empty: worked out.",
    )
    given_stamina = Number.of(
        Patient, "given_stamina", label="Stamina, set directly", required=False, help_text="Besides Breather."
    )

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who}’s sheet"
        self.initial.update({name: getattr(self.patient, name) for name in FIGURES + self.gm_fields})
        self.initial["name"] = self.who.name

    def perform(self, dice: Dice) -> None:
        patient, edits = self.patient, self.require_edits()
        size = patient.size
        for name, value in edits.items():
            blank: Any = 0 if name in FIGURES else None
            setattr(self.who if name == "name" else patient, name, blank if value is None else value)
        self.who.tell(SHEET_CHANGES, edits=self.summary(edits))
        if patient.size != size:
            patient.fit()
            self.who.tell(GRID_RESIZED, standing=patient.standing)

    def next_page(self) -> str:
        return self.who.get_absolute_url()


@register
class SetSkill(AboutPatient):
    slug = "set_skill"
    rule = "B1"

    name = Name(label="Skill", max_length=40, help_text="Such as Riding or Sword.")
    figure = skill_field(
        "Its figure", help_text="With its attributes already in it. Empty removes the skill."
    )

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who}’s skills"

    def perform(self, dice: Dice) -> None:
        patient, name, new = self.patient, self.cleaned_data["name"], self.cleaned_data["figure"]
        known = patient.skill(name)
        if not known and new is None:
            raise Refusal("Give the new skill its figure.", "figure")
        if not known and len(patient.own_skills) >= MOST_OWN_SKILLS:
            raise Refusal(f"A sheet holds at most {MOST_OWN_SKILLS} skills of its own.")
        patient.set_skill(name, new)
        if now := patient.skill(name):
            self.who.tell(SKILL_SET, skill=now[0], known=bool(known), was=known and known[1], now=now[1])
        else:
            self.who.tell(SKILL_DROPPED, skill=name)


@register
class PinSkills(Pinning, AboutPatient):
    def skills(self) -> dict[str, str]:
        return {name: name for name, _ in self.patient.skills}


@register
class HeroPoints(AboutPatient):
    slug = "hero_points"
    title = "Hero points"

    by = Number(-MOST_HERO_POINTS, MOST_HERO_POINTS, label="Change by")

    def perform(self, dice: Dice) -> None:
        self.patient.change_hero_points(self.cleaned_data["by"])
