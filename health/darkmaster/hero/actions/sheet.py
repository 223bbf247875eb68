"""Making a character and keeping their sheet."""

from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, Suggesting, flag
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.words import fold
from characters import forms as characters
from characters.forms import SHEET_CHANGES
from characters.models import Character, Item
from health.darkmaster.forms import AboutPatient
from health.darkmaster.hero.figures import KINS, SKILLS, STATS
from health.darkmaster.hero.models.sheet import MOST_BODY, MOST_BONUS, MOST_DRIVE, SKILL_PARTS
from health.darkmaster.models import Patient
from health.darkmaster.supplies import KIT_USES

MOST_OWN_SKILLS = 30
SPARE_SKILL_ROWS = 3

ADDS_NOTHING = LineKind(
    "darkmaster.adds_nothing", "{who}’s {skill} is a finished bonus, so its {part} adds nothing."
)


def bonus_field(label: str, **options: Any) -> Number:
    return Number(-MOST_BONUS, MOST_BONUS, label=label, required=False, **options)


def kin_field() -> Name:
    widget = Suggesting()
    widget.suggestions = list(KINS)
    return Name(max_length=40, required=False, widget=widget, help_text="A known kin fills in its figures.")


def known_kin(name: str) -> str:
    return next((kin for kin in KINS if fold(kin) == fold(name).replace("half ", "half-")), name)


@register
class NewCharacter(characters.NewCharacter):
    intro = "A name and Body are enough. The rest of the sheet can wait."
    more_fields = ("kin", "healer", "nature", "tsr", "kit", "bandages")

    body = Number(1, MOST_BODY, help_text="The Body bonus, which is also Total HP.")
    kin = kin_field()
    healer = bonus_field("Healer bonus")
    nature = bonus_field("Nature bonus")
    tsr = bonus_field("Toughness Save bonus")
    kit = flag(f"Carries a Healer’s Kit ({KIT_USES} uses)")
    bandages = Number(0, 100, required=False)

    def equip(self, character: Character) -> None:
        data = self.cleaned_data
        patient = Patient(character=character, kin=known_kin(data["kin"]), tsr_bonus=data["tsr"])
        character.patient = patient
        patient.take_after(patient.kin)
        for skill in ("body", "healer", "nature"):
            patient.set_skill(skill, bonus=data[skill])
        for supply, count in {"kit": KIT_USES * data["kit"], "bandage": data["bandages"]}.items():
            if count:
                Item.stow(character, count, supply)


@register
class AddFoes(characters.AddFoes):
    field_order = ["name", "hp", "count"]
    more_fields = ("tsr",)

    hp = Number(1, MOST_BODY, label="HP each")
    tsr = bonus_field("Toughness Save bonus")

    def equip(self, character: Character) -> None:
        character.patient = patient = Patient(character=character, tsr_bonus=self.cleaned_data["tsr"])
        patient.set_skill("body", bonus=self.cleaned_data["hp"])


class SheetEdit(AboutPatient):
    full_page = is_edit = asks_first = True

    def edit(self, edits: dict[str, Any]) -> None:
        raise NotImplementedError

    def perform(self, dice: Dice) -> None:
        patient, edits = self.patient, self.require_edits()
        hp, total_hp = patient.hp, patient.total_hp
        told = self.who.tell(SHEET_CHANGES)
        self.edit(edits)
        if patient.body < 1:
            raise Refusal(f"That would make Body {patient.body}. It must be at least 1.")
        told.fill(edits=self.summary(edits))
        if patient.total_hp != total_hp:
            patient.body_changed(hp)

    def next_page(self) -> str:
        return self.who.get_absolute_url()


@register
class EditSheet(SheetEdit):
    slug = "edit_sheet"
    template = "darkmaster/sheet_fields.html"
    SECTIONS = {
        "Who": "name kin culture vocation level xp body",
        "Stats": " ".join(STATS),
        "Saves": "tsr_kin tsr_special tsr_bonus wsr_kin wsr_special wsr_bonus",
        "Defense and movement": "armor_limit defense_extra base_move",
        "Kin traits": "body_cap sleep_hours disease_bonus disease_immune",
        "Passions": "nature allegiance motivation",
    }

    name = Name()
    kin = kin_field()
    culture = Name(max_length=40, required=False)
    vocation = Name(max_length=40, required=False)
    level = Number.of(Patient, "level")
    xp = Number.of(Patient, "xp", label="XP", required=False)
    body = Number(1, MOST_BODY, required=False, help_text="Empty: from its parts.")
    tsr_kin = bonus_field("Toughness: kin")
    tsr_special = bonus_field("Toughness: special")
    tsr_bonus = bonus_field("Toughness: finished", help_text="Replaces its parts, and rises with each level.")
    wsr_kin = bonus_field("Willpower: kin")
    wsr_special = bonus_field("Willpower: special")
    wsr_bonus = bonus_field("Willpower: finished", help_text="Replaces its parts, and rises with each level.")
    armor_limit = Number.of(Patient, "armor_limit", label="Most Swiftness in armor", required=False)
    defense_extra = bonus_field("Shield and other")
    base_move = Number.of(Patient, "base_move", label="Move Rate, metres")
    body_cap = Number.of(Patient, "body_cap", label="Cap on Body", required=False)
    sleep_hours = Number.of(Patient, "sleep_hours", label="Hours to end Weary")
    disease_bonus = bonus_field("Save against disease")
    disease_immune = flag("Immune to disease")
    nature = Name(max_length=300, required=False)
    allegiance = Name(max_length=300, required=False)
    motivation = Name(max_length=300, required=False)

    def prepare(self) -> None:
        self.fields.update({stat: bonus_field(stat.title()) for stat in STATS})
        self.initial.update(name="", body=None)
        own = [name for name in self.fields if name not in self.initial]
        super().prepare()
        self.title = f"{self.who}’s sheet"
        self.initial.update({name: getattr(self.patient, name) for name in own})
        self.initial.update(name=self.who.name, body=self.patient.skills.get("body", {}).get("bonus"))

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names.split()]) for title, names in self.SECTIONS.items()]

    def edit(self, edits: dict[str, Any]) -> None:
        patient = self.patient
        if "kin" in edits:
            edits["kin"] = known_kin(edits["kin"])
            patient.take_after(edits["kin"])
        if "level" in edits:
            for name in edits.keys() & {"tsr_bonus", "wsr_bonus"}:
                setattr(patient, name, None)  # What is typed beside the level already counts it.
            patient.set_level(edits["level"])
        for name, value in edits.items():
            if name == "name":
                self.who.name = value
            elif name == "body":
                patient.set_skill("body", bonus=value)
            else:
                setattr(patient, name, getattr(Patient(), name) if value is None else value)


@register
class EditSkills(SheetEdit):
    slug = "edit_skills"
    intro = "A skill adds up its parts. A finished bonus replaces them, but still rises with new ranks."
    template = "darkmaster/skills_fields.html"
    COLUMNS = (*SKILL_PARTS, "bonus")

    def prepare(self) -> None:
        super().prepare()
        patient = self.patient
        self.title = f"{self.who}’s skills"
        own = patient.own_skill_keys
        self.first_free = first_free = int(own[-1][3:]) + 1 if own else 1
        spare = min(SPARE_SKILL_ROWS, MOST_OWN_SKILLS - len(own))
        self.keys = [*SKILLS, *own, *(f"own{first_free + n}" for n in range(spare))]
        for key in self.keys:
            entry = patient.skills.get(key, {})
            name = patient.skill(key).name if key in SKILLS or entry else "New skill"
            if key not in SKILLS:
                self.fields[f"{key}_name"] = Name(label=f"{name} name", max_length=40, required=False)
                stats = {"": "No stat", **{stat: stat.title() for stat in STATS}}
                self.fields[f"{key}_stat"] = forms.ChoiceField(
                    label=f"{name} stat", choices=stats, required=False
                )
            self.fields[f"{key}_ranks"] = Number(0, 200, label=f"{name} ranks", required=False)
            for part in self.COLUMNS[1:]:
                self.fields[f"{key}_{part}"] = Number(
                    -MOST_BONUS, MOST_BODY, label=f"{name} {part}", required=False
                )
            self.initial.update({f"{key}_{part}": value for part, value in entry.items()})

    def rows(self) -> list[dict[str, Any]]:
        return [
            {
                "standard": SKILLS.get(key),
                "naming": [] if key in SKILLS else [self[f"{key}_name"], self[f"{key}_stat"]],
                "figures": [self[f"{key}_{part}"] for part in self.COLUMNS],
            }
            for key in self.keys
        ]

    def edit(self, edits: dict[str, Any]) -> None:
        patient = self.patient
        # A row that was drawn empty may since have been taken by someone else's new skill.
        taken = [key for key in patient.own_skill_keys if not self.asked.get(f"initial-{key}_name")]
        moved = {key: f"own{self.first_free + SPARE_SKILL_ROWS + n}" for n, key in enumerate(taken)}
        for name, value in edits.items():
            key, part = name.split("_")
            is_finished = f"{key}_bonus" not in edits and "bonus" in patient.skills.get(key, {})
            if is_finished and key not in moved and self.cleaned_data.get(f"{key}_name", True):
                if part == "ranks":
                    patient.set_ranks(key, value)
                elif part != "name":
                    skill = patient.skill(key).name
                    patient.tell(ADDS_NOTHING, skill=skill, part=part)
            patient.set_skill(moved.get(key, key), **{part: value})
        for key in patient.own_skill_keys:
            if "name" in patient.skills[key]:
                continue
            if f"{key}_name" not in edits:
                raise Refusal("Give this skill a name.", f"{key}_name")
            patient.set_skill(key, **dict.fromkeys(patient.skills[key]))


@register
class Drive(AboutPatient):
    slug = "drive"
    title = "Drive"

    by = Number(-MOST_DRIVE, MOST_DRIVE, label="Change by")

    def perform(self, dice: Dice) -> None:
        self.patient.change_drive(self.cleaned_data["by"])
