"""The GM's own hand (T12): magic, special herbs, mistakes, and states that are already under way."""

from typing import Any

from django import forms

from campaign.clock import DAY, HOUR
from campaign.dice import Dice
from campaign.fields import Name, Number, Span, flag
from campaign.play.action import register
from campaign.refusal import Refusal
from health.darkmaster.actions.harm import MOST_BLEEDING, MOST_HP, MOST_PENALTY
from health.darkmaster.forms import AboutPatient
from health.darkmaster.models import Patient
from health.darkmaster.models.sheet import BODY_PARTS
from health.darkmaster.models.vitals import CAUSES
from health.forms import Harm, Wonder


@register
class Heal(Wonder, Harm):
    slug = "heal"
    title = button = "Heal"
    intro = "For magic and special herbs."
    rule = "D9"

    hp = Number(1, MOST_HP, label="HP regained")
    override = flag("Even if Bleeding, convalescing or sick")
    beyond = flag("Even beyond Total HP")

    def befall(self, patient: Patient, dice: Dice) -> None:
        data = self.cleaned_data
        patient.heal(data["hp"], override=data["override"], beyond=data["beyond"])


@register
class RestoreSoul(Wonder, Harm):
    slug = "restore_soul"
    title = button = "Remove Soul Damage"
    rule = "D21"

    hp = Number(1, MOST_HP, label="How much")

    def befall(self, patient: Patient, dice: Dice) -> None:
        patient.restore_soul(self.cleaned_data["hp"])


class Correction(Wonder, AboutPatient):
    """Sets figures directly."""

    is_edit = asks_first = True
    rule = "T12"

    def show(self, row: Any, *names: str) -> None:
        self.initial.update({name: getattr(row, name) for name in names})

    def correct(self, edits: dict[str, Any]) -> str:
        """Apply the changes, and return what was corrected."""
        raise NotImplementedError

    def perform(self, dice: Dice) -> None:
        edits = self.require_edits()
        edits.pop("herb", None)
        if edits:
            self.who.tell(f"The GM corrects {self.correct(edits)}.", sums=self.summary(edits), rule="T12")


@register
class CorrectVitals(Correction):
    slug = "correct"
    template = "darkmaster/grid_fields.html"

    hp = Number(-10 * MOST_HP, 10 * MOST_HP, label="Current HP")
    soul_damage = Number(0, 10 * MOST_HP, label="Soul Damage")
    exhaustion = Number(0, 200, either_sign=True)
    convalescence = Span(label="Convalescence left", required=False)
    weary = flag("Weary")
    sleep_left = Span(label="Rest that Weary still needs", required=False)
    roused = flag("Roused")

    def prepare(self) -> None:
        super().prepare()
        patient = self.patient
        self.title = f"Correct {self.who}’s figures"
        self.show(patient, "hp", "soul_damage", "exhaustion", "convalescence", "weary", "roused")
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
        return f"{self.who}’s figures"


@register
class CorrectWound(Correction):
    slug = "correct_wound"
    title = "Correct a wound"

    rate = Number(0, MOST_BLEEDING, label="HP lost each round", help_text="0 removes the wound.")
    stanched = flag("Stanched")

    def prepare(self) -> None:
        super().prepare()
        self.show(self.fixed("wound", self.patient.wounds), "rate", "stanched")

    def correct(self, edits: dict[str, Any]) -> str:
        wound = self.cleaned_data["wound"]
        wound.rate, wound.stanched = edits.get("rate", wound.rate), edits.get("stanched", wound.stanched)
        if not wound.rate:
            self.patient.wounds.remove(wound)
        return f"{self.who}’s Bleeding"


@register
class CorrectInjury(Correction):
    slug = "correct_injury"
    title = "Correct an Injury"

    name = Name(label="What it is", required=False)
    penalty = Number(0, MOST_PENALTY, either_sign=True, help_text="0 removes it.")
    treated = flag("Treated")
    lingering = flag("Lingering")
    time_left = Span(label="Time left in this stage", help_text="At rest outside a Haven, with no herbs.")
    lift_bars = flag("Let healers who failed try again")

    def prepare(self) -> None:
        super().prepare()
        injury = self.fixed("injury", self.patient.injuries)
        self.show(injury, "name", "penalty", "treated", "lingering", "time_left")
        if not injury.bars:
            del self.fields["lift_bars"]

    def correct(self, edits: dict[str, Any]) -> str:
        injury = self.cleaned_data["injury"]
        was = f"{self.who}’s {injury}"
        injury.name = edits.get("name", injury.name)
        injury.lingering = edits.get("lingering", injury.lingering)
        injury.reassess(edits.get("penalty", injury.penalty), edits.get("treated", injury.treated))
        if edits.get("lift_bars"):
            injury.bars.clear()
        if "time_left" in edits:
            injury.set_time_left(edits["time_left"])
        return was


@register
class CorrectBout(Correction):
    slug = "correct_bout"

    ended = flag("End it")
    left = Span(label="This stage ends in")
    dying = Span(label="Dies of it in", required=False)
    care = Number(
        -100, 100, label="Modifier under care", required=False, help_text="Empty means not under care."
    )

    def prepare(self) -> None:
        super().prepare()
        bout = self.fixed("bout", self.patient.bouts)
        self.title = f"Correct {self.who}’s {bout}"
        self.show(bout, "left", "dying", "care")
        if bout.left is None:
            del self.fields["left"]

    def correct(self, edits: dict[str, Any]) -> str:
        bout = self.cleaned_data["bout"]
        for name in edits.keys() - {"ended"}:
            setattr(bout, name, edits[name])
        if edits.get("ended"):
            bout.end()
        return f"{self.who}’s {bout}"


@register
class RestorePart(Wonder, AboutPatient):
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
