"""The GM's own hand (T12): magic, special herbs, mistakes, and states that are already under way."""

from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Number, Span, flag
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.time.clock import DAY, HOUR
from health.darkmaster.forms import AboutPatient, CorrectFigures
from health.darkmaster.hero.models.sheet import BODY_PARTS
from health.darkmaster.hero.models.vitals import CAUSES
from health.darkmaster.models import Patient
from health.darkmaster.wounds.actions.harm import MOST_HP
from health.forms import GmChange, Harm


@register
class Heal(GmChange, Harm):
    slug = "heal"
    title = button = "Heal"
    intro = "For magic and special herbs."
    rule = "D9"

    hp = Number(1, MOST_HP, label="HP regained")
    override = flag("Even if Bleeding, convalescing or sick")
    beyond = flag("Even beyond Total HP")

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        data = self.cleaned_data
        patient.heal(data["hp"], override=data["override"], beyond=data["beyond"])


@register
class RestoreSoul(GmChange, Harm):
    slug = "restore_soul"
    title = button = "Remove Soul Damage"
    rule = "D21"

    hp = Number(1, MOST_HP, label="How much")

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        patient.restore_soul(self.cleaned_data["hp"])


@register
class CorrectVitals(CorrectFigures):
    slug = "correct"
    template = "darkmaster/grid_fields.html"

    hp = Number(-10 * MOST_HP, 10 * MOST_HP, label="Current HP")
    soul_damage = Number(0, 10 * MOST_HP, label="Soul Damage")
    exhaustion = Number(0, 200, either_sign=True)
    convalescence = Span(label="Convalescence left", required=False)
    weary = flag("Weary")
    sleep_left = Span(label="Rest that Weary still needs", required=False)
    roused = flag("Roused")
    path = Number.of(Patient, "path", label="Heroic Path", required=False)

    def prepare(self) -> None:
        super().prepare()
        patient = self.patient
        self.title = f"Correct {self.who}’s figures"
        self.show(patient, "hp", "soul_damage", "exhaustion", "convalescence", "weary", "roused", "path")
        self.initial["sleep_left"] = patient.sleep_hours * HOUR - patient.slept if patient.weary else None
        for name, cause in CAUSES.items():
            if getattr(patient, name):
                self.fields[name] = Span(label=f"Dying of {cause} in", bare_unit="r")
                self.show(patient, name)

    def correct(self, edits: dict[str, Any]) -> str:
        patient = self.patient
        if (edits.get("convalescence") or 0) > DAY:
            raise Refusal("Convalescence takes at most 24 hours.", "convalescence")
        for name in edits.keys() - {"hp", "weary", "sleep_left"}:
            setattr(patient, name, edits[name] or type(getattr(patient, name))())
        if "hp" in edits:
            patient.set_hp(edits["hp"])
        if "weary" in edits or "sleep_left" in edits:
            patient.set_weary(
                edits.get("weary", patient.weary or bool(edits.get("sleep_left"))), edits.get("sleep_left")
            )
        return "figures"


@register
class RestorePart(GmChange, AboutPatient):
    slug = "restore_part"
    title = button = "Restore a lost part"

    part = forms.ChoiceField(choices=BODY_PARTS)

    def perform(self, dice: Dice) -> None:
        self.patient.restore(self.cleaned_data["part"])


@register
class Precautions(AboutPatient):
    slug = "precautions"
    title = button = "Take precautions"
    intro = "They will not rise as undead."
    rule = "D21"
    gm_only = True

    def perform(self, dice: Dice) -> None:
        self.patient.take_precautions()
