"""Making a character and keeping their sheet."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, Suggesting, flag
from campaign.models import Event
from campaign.play.action import register
from campaign.play.party import Party
from campaign.words import titled
from characters import forms as characters
from characters.forms import SHEET_CHANGES
from characters.models import Character, Item
from health.darkmaster.fight.models.creature import bestiary
from health.darkmaster.forms import AboutPatient
from health.darkmaster.hero.development import STARTING_XP
from health.darkmaster.hero.figures import STATS
from health.darkmaster.hero.models.growth import LONGEST_BACKGROUNDS
from health.darkmaster.hero.models.sheet import MOST_BODY, MOST_BONUS, MOST_DRIVE
from health.darkmaster.hero.origins import CULTURES, KINS, VOCATIONS, spelled_as_in
from health.darkmaster.models import Patient
from health.darkmaster.supplies import KIT_USES


def bonus_field(label: str, **options: Any) -> Number:
    return Number(-MOST_BONUS, MOST_BONUS, label=label, required=False, **options)


def figure_field(name: str, label: str, **options: Any) -> Number:
    return Number.of(Patient, name, label=label, required=False, **options)


def origin_field(column: str, names: Iterable[str], help_text: str = "") -> Name:
    widget = Suggesting()
    widget.suggestions = list(names)
    return Name.of(Patient, column, widget=widget, help_text=help_text)


@register
class NewCharacter(characters.NewCharacter):
    intro = "A name and Body are enough. The rest of the sheet can wait."
    more_fields = ("kin", "healer", "nature", "tsr", "xp", "kit", "bandages")

    body = Number(1, MOST_BODY, help_text="The Body bonus, which is also Total HP.")
    kin = origin_field("kin", KINS, "A known kin fills in its traits.")
    xp = figure_field("xp", "XP", initial=STARTING_XP)
    healer = bonus_field("Healer bonus")
    nature = bonus_field("Nature bonus")
    tsr = figure_field("tsr_bonus", "Toughness Save bonus")
    kit = flag(f"Carries a Healer’s Kit ({KIT_USES} uses)")
    bandages = Number(0, 100, required=False)

    def equip(self, character: Character) -> None:
        data = self.cleaned_data
        patient = Patient(character=character, kin=spelled_as_in(KINS, data["kin"]), tsr_bonus=data["tsr"])
        patient.xp = data["xp"] or 0
        character.patient = patient
        patient.take_after(patient.kin)
        for skill in ("body", "healer", "nature"):
            patient.set_skill(skill, bonus=data[skill])
        for supply, count in {"kit": KIT_USES * data["kit"], "bandage": data["bandages"]}.items():
            if count:
                Item.stow(character, count, supply)


@register
class AddFoes(characters.AddFoes):
    field_order = ["creature", "count", "name", "hp"]
    more_fields = ("tsr",)

    creature = forms.ChoiceField(required=False)
    hp = Number(1, MOST_BODY, label="HP each", required=False)
    tsr = figure_field("tsr_bonus", "Toughness Save bonus")

    def prepare(self) -> None:
        super().prepare()
        self.creatures = bestiary(self.party)
        self.options("creature", {"": "None: only a name and HP"} | {name: name for name in self.creatures})
        self.fields["name"].required = False
        for name in ("name", "hp"):
            self.fields[name].help_text = "A creature has its own."

    def clean(self) -> None:
        data = self.cleaned_data
        figures = self.creatures.get(data.get("creature", ""))
        for name in ("name", "hp"):
            if name in data and not data[name]:
                data[name] = figures and getattr(figures, name)
                if not figures:
                    self.add_error(name, "Fill this in, or choose a creature.")

    def equip(self, character: Character) -> None:
        data = self.cleaned_data
        character.patient = patient = Patient(character=character)
        if figures := self.creatures.get(data["creature"]):
            patient.become(figures)
        if data["tsr"] is not None:
            patient.tsr_bonus = data["tsr"]
        patient.set_skill("body", bonus=data["hp"])


class SheetEdit(AboutPatient):
    full_page = is_edit = asks_first = True

    @classmethod
    def refill(cls, data: QueryDict, event: Event, party: Party) -> None:
        data.setlist("moves_finished", event.inputs.get("moves_finished", []))

    @property
    def moves_finished(self) -> bool:
        """Whether levels and ranks move a finished bonus. They did not in edits of the first release."""
        return not self.replaying or bool(self.data.get("moves_finished"))

    @property
    def inputs(self) -> dict[str, list[str]]:
        return super().inputs | ({"moves_finished": ["on"]} if self.moves_finished else {})

    def edit(self, edits: dict[str, Any]) -> None:
        raise NotImplementedError

    def perform(self, dice: Dice) -> None:
        patient, edits = self.patient, self.require_edits()
        hp, total_hp = patient.hp, patient.total_hp
        told = self.who.tell(SHEET_CHANGES)
        self.edit(edits)
        patient.require_body()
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
        "Who": "name kin culture vocation level xp body drive wealth fill",
        "Stats": " ".join(STATS),
        "Saves": "tsr_kin tsr_special tsr_bonus wsr_kin wsr_special wsr_bonus",
        "Defense and movement": "armor_limit defense_extra base_move",
        "Magic": "mp_per_level mp_stat mp_kin mp_bought mp_special mp_bonus spell_bonus",
        "Kin traits": "body_cap sleep_hours disease_bonus milder_criticals disease_immune large",
        "Passions and backgrounds": "nature allegiance motivation backgrounds",
    }

    name = Name()
    kin = origin_field("kin", KINS)
    culture = origin_field("culture", CULTURES)
    vocation = origin_field("vocation", VOCATIONS)
    fill = flag("A new kin or vocation fills in its skill bonuses and Magic Points", initial=True)
    drive = Number.of(Patient, "drive")
    wealth = Number.of(Patient, "wealth", required=False)
    mp_per_level = figure_field("mp_per_level", "Magic Points a level")
    mp_stat = forms.ChoiceField(
        label="And a tenth of", choices={"": "No stat"} | titled(STATS), required=False
    )
    mp_kin = figure_field("mp_kin", "Magic Points: kin")
    mp_bought = figure_field("mp_bought", "Magic Points: bought")
    mp_special = figure_field("mp_special", "Magic Points: special")
    mp_bonus = figure_field("mp_bonus", "Magic Points: finished")
    spell_bonus = figure_field("spell_bonus", "Bonus to every Lore")
    large = flag("Large")
    milder_criticals = figure_field("milder_criticals", "Criticals: steps milder")
    backgrounds = forms.CharField(
        max_length=LONGEST_BACKGROUNDS, required=False, widget=forms.Textarea({"rows": 4})
    )
    level = Number.of(Patient, "level")
    xp = figure_field("xp", "XP")
    body = Number(1, MOST_BODY, required=False, help_text="Empty: from its parts.")
    tsr_kin = figure_field("tsr_kin", "Toughness: kin")
    tsr_special = figure_field("tsr_special", "Toughness: special")
    tsr_bonus = figure_field(
        "tsr_bonus", "Toughness: finished", help_text="Replaces its parts, and rises with each level."
    )
    wsr_kin = figure_field("wsr_kin", "Willpower: kin")
    wsr_special = figure_field("wsr_special", "Willpower: special")
    wsr_bonus = figure_field(
        "wsr_bonus", "Willpower: finished", help_text="Replaces its parts, and rises with each level."
    )
    armor_limit = figure_field("armor_limit", "Most Swiftness in armor")
    defense_extra = figure_field("defense_extra", "Special Defense")
    base_move = Number.of(Patient, "base_move", label="Move Rate, metres")
    body_cap = figure_field("body_cap", "Cap on Body")
    sleep_hours = Number.of(Patient, "sleep_hours", label="Hours to end Weary")
    disease_bonus = figure_field("disease_bonus", "Save against disease")
    disease_immune = flag("Immune to disease")
    nature = Name.of(Patient, "nature")
    allegiance = Name.of(Patient, "allegiance")
    motivation = Name.of(Patient, "motivation")

    def prepare(self) -> None:
        self.fields.update({stat: bonus_field(stat.title()) for stat in STATS})
        self.initial.update(name="", body=None, fill=True)
        own = [name for name in self.fields if name not in self.initial]
        super().prepare()
        self.title = f"{self.who}’s sheet"
        self.initial.update({name: getattr(self.patient, name) for name in own})
        self.initial.update(name=self.who.name, body=self.patient.skills.get("body", {}).get("bonus"))

    def sections(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names.split()]) for title, names in self.SECTIONS.items()]

    @property
    def edits(self) -> dict[str, Any]:
        return {name: value for name, value in super().edits.items() if name != "fill"}

    def edit(self, edits: dict[str, Any]) -> None:
        patient, fill = self.patient, self.cleaned_data["fill"]
        if "kin" in edits:
            patient.kin = edits["kin"] = spelled_as_in(KINS, edits["kin"])
            patient.take_after(patient.kin)
            if fill:
                patient.take_kin_bonuses()
        if "vocation" in edits and fill:
            patient.vocation = edits["vocation"] = spelled_as_in(VOCATIONS, edits["vocation"])
            patient.take_vocation_bonuses()
        if "level" in edits and self.moves_finished:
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
class Drive(AboutPatient):
    slug = "drive"
    title = "Drive"

    by = Number(-MOST_DRIVE, MOST_DRIVE, label="Change by")

    def perform(self, dice: Dice) -> None:
        self.patient.change_drive(self.cleaned_data["by"])
