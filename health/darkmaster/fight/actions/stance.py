"""Parrying, standing up, and the GM's end to what a Critical Strike left."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number
from campaign.play.action import register
from campaign.refusal import objection
from health.darkmaster.fight.models.struck import FREEINGS
from health.darkmaster.forms import AboutPatient
from health.darkmaster.models import Patient


@register
class Parry(AboutPatient):
    slug = "parry"
    is_routine = True
    intro = "It comes off the attack and goes on Defense, until time passes."
    button = "Parry"
    rule = "F4"

    cmb = Number.of(Patient, "parry", label="Put into the parry")

    def prepare(self) -> None:
        super().prepare()
        most = self.patient.most_parry
        self.title = f"{self.who} parries"
        self.initial["cmb"] = min(self.patient.parry, most) or most // 2 or most
        self.fields["cmb"].help_text = f"Up to {most}. 0 takes it back."

    def obstacle(self) -> str:
        # A parry of 0 is open to anyone, though there is no use in offering it.
        return "" if self.is_bound else objection(self.patient.require_parry)

    def perform(self, dice: Dice) -> None:
        self.patient.set_parry(self.cleaned_data["cmb"])


@register
class Stand(AboutPatient):
    slug = "stand"
    is_routine = True
    title = button = "Stand up"
    rule = "F7"

    def obstacle(self) -> str:
        return objection(self.patient.require_standable)

    def perform(self, dice: Dice) -> None:
        self.patient.stand()


@register
class Free(AboutPatient):
    slug = "free"
    title = "End what a Critical Strike left"
    button = "End it"
    rule = "F7"
    gm_only = True

    of = forms.ChoiceField(label="What", widget=Chips)

    def prepare(self) -> None:
        super().prepare()
        self.options("of", FREEINGS if self.is_bound else self.patient.strikes_left)

    def obstacle(self) -> str:
        return "" if self.patient.strikes_left else f"{self.who} has nothing that only the GM can end."

    def perform(self, dice: Dice) -> None:
        self.patient.free(self.cleaned_data["of"])
