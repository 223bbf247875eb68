"""Spending Drive on the scene. Rolling again is an offer beside the roll."""

from django import forms

from campaign.dice import Dice
from campaign.play.action import register
from health.darkmaster.hero.actions.gear import Equipping
from health.darkmaster.hero.models.drive import POINT
from health.darkmaster.hero.models.sheet import MOST_DRIVE

IGNORE = "ignore"


@register
class SpendDrive(Equipping):
    slug = "spend_drive"
    is_routine = True
    intro = "It lasts for this scene, and any fight that breaks out in it."
    button = "Spend"
    rule = "H9"

    on = forms.ChoiceField(label="Spend", widget=forms.RadioSelect)

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who}’s Drive"
        most = MOST_DRIVE if self.is_bound else self.patient.drive
        boosts = {
            str(n): f"{n}: +{POINT * n} on rolls, attacks, casting and saves" for n in range(1, most + 1)
        }
        ignore = {IGNORE: f"{MOST_DRIVE}: no penalty from Bruised, Injuries, Exhaustion or load"}
        self.options("on", boosts | (ignore if most == MOST_DRIVE else {}))

    def obstacle(self) -> str:
        return super().obstacle() or ("" if self.patient.drive else f"{self.who} has no Drive left.")

    def perform(self, dice: Dice) -> None:
        if self.cleaned_data["on"] == IGNORE:
            self.patient.ignore_penalties()
        else:
            self.patient.buy_boost(int(self.cleaned_data["on"]))
