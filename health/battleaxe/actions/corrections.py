"""The GM's own hand (T12): mistakes, special herbs, and harm that is already under way."""

from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Number, Span, flag
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.refusal import Refusal
from campaign.time.clock import spell
from health.battleaxe.columns import COLUMNS, KEYS, NAMES, PERIODS, WOUND, WOUNDS
from health.battleaxe.forms import AboutPatient
from health.battleaxe.models.recovery import MONTH
from health.forms import GmChange

STATES = ("dying", "beyond_magic", "unconscious", "prone")
TENDING = {"untried": None, "tended": True, "failed": False}
# A Breather point is always one round away.
TIMED = COLUMNS[1:]

CORRECTS = LineKind("battleaxe.corrects", "The GM corrects {who}’s figures.", "{sums}", rule="T12")


@register
class Correct(GmChange, AboutPatient):
    slug = "correct"
    intro = "For a mistake, or for harm taken before the story moved here. No dice are rolled."
    rule = "T12"
    template = "battleaxe/correct_fields.html"
    is_edit = asks_first = True

    check_in = Span(label="Monthly Constitution check in", required=False)
    dying = Span(label="Bleeds to death in", required=False, help_text="Empty: not bleeding.")
    beyond_magic = flag("Beyond magic")
    unconscious = flag("Unconscious")
    prone = flag("Prone")

    def prepare(self) -> None:
        super().prepare()
        patient = self.patient
        self.title = f"Correct {self.who}’s figures"
        self.initial.update({name: getattr(patient, name) for name in STATES})
        self.initial["check_in"] = patient.check_in if patient.lost[WOUND] else None
        for column, key, name in zip(COLUMNS, KEYS, NAMES, strict=True):
            self.fields[key] = Number(0, patient.size[column], label=f"{name} lost", required=False)
            self.initial[key] = patient.lost[column]
            if column in TIMED:
                self.fields[f"{key}_in"] = Span(label=f"Next {name} point in", required=False)
                self.fields[f"{key}_in"].widget.attrs["placeholder"] = spell(PERIODS[column])
                self.initial[f"{key}_in"] = patient.returns_in(column) if patient.returning[column] else None
            if column in WOUNDS:
                choices = {"untried": "Not tried", "tended": "Tended", "failed": "Tried, and failed"}
                self.fields[f"{key}_tending"] = forms.ChoiceField(label=f"Tending of {name}", choices=choices)
                worked = patient.tended.get(key)
                self.initial[f"{key}_tending"] = next(k for k, value in TENDING.items() if value is worked)

    def rows(self) -> list[tuple[str, int, forms.BoundField, forms.BoundField | None]]:
        return [
            (NAMES[c], self.patient.size[c], self[KEYS[c]], self[f"{KEYS[c]}_in"] if c in TIMED else None)
            for c in COLUMNS
        ]

    def perform(self, dice: Dice) -> None:
        edits = self.require_edits()
        edits.pop("herb", None)
        if edits:
            self._set_losses(edits)
            self._set_timers(edits)
            self._set_tending(edits)
            self._set_states(edits)
            self.who.tell(CORRECTS, sums=self.summary(edits))

    def _set_losses(self, edits: dict[str, Any]) -> None:
        patient = self.patient
        patient.lost = [edits.get(key, lost) or 0 for key, lost in zip(KEYS, patient.lost, strict=True)]
        for key, lost, locked in zip(KEYS, patient.lost, patient.locked, strict=True):
            if key in edits and lost < locked:
                raise Refusal(f"Lost wounds lock {locked} here, and a locked point is lost.", key)
        patient.fit()

    def _set_timers(self, edits: dict[str, Any]) -> None:
        patient = self.patient
        for column in TIMED:
            if (name := f"{KEYS[column]}_in") in edits:
                running = bool(patient.returning[column])
                patient.set_returns_in(column, self._time_left(name, PERIODS[column], running))
        if "check_in" in edits:
            patient.month = MONTH - self._time_left("check_in", MONTH, bool(patient.lost[WOUND]))

    def _time_left(self, name: str, whole: int, running: bool) -> int:
        left: int | None = self.cleaned_data[name]
        if left and not running:
            raise Refusal("This column has no unlocked loss, so there is nothing to time.", name)
        if left and left > whole:
            raise Refusal(f"This takes at most {spell(whole)}.", name)
        return left or whole

    def _set_tending(self, edits: dict[str, Any]) -> None:
        patient = self.patient
        for column in WOUNDS:
            if (name := f"{KEYS[column]}_tending") in edits:
                worked = TENDING[edits[name]]
                if worked is not None and not patient.lost[column]:
                    raise Refusal(f"No {NAMES[column]} point is lost.", name)
                tended = patient.tended | {KEYS[column]: worked}
                patient.tended = {key: value for key, value in tended.items() if value is not None}

    def _set_states(self, edits: dict[str, Any]) -> None:
        patient = self.patient
        for name in STATES:
            if edits.get(name) and name != "prone" and not patient.at_deaths_door:
                raise Refusal("That is only for one at death’s door, with exactly 1 Life point left.", name)
            setattr(patient, name, edits.get(name, getattr(patient, name)))
        if patient.dying is None:
            if edits.get("beyond_magic"):
                raise Refusal("Only one who is bleeding to death is beyond magic.", "beyond_magic")
            patient.beyond_magic = False
