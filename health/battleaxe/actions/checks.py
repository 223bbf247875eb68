"""Checks made from the sheet, running, and foraging."""

from typing import Any

from django import forms
from django.http import Http404

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number, PickMany
from campaign.play.action import register
from campaign.play.secret_rolls import MayBeSecret
from campaign.refusal import objection
from campaign.words import listing, signed, terms
from characters.models import Character
from health.battleaxe.forms import MOST_SKILL, AboutPatient, Heroic, patient_in, skill_field
from health.battleaxe.house_rules import PACES
from health.battleaxe.models import Patient
from health.battleaxe.models.sheet import CONSTITUTION_DIFFICULTY
from health.battleaxe.run_odds import run_odds
from health.outlook.odds.outcomes import Outcome
from herbarium.actions import forage

LONGEST_RUN = 240
# With more checks than this, the odds cannot play out every way that a run can go.
FEW_CHECKS = 5


@register
class SkillCheck(MayBeSecret, Heroic, AboutPatient):
    slug = "check"
    rule = "B1"
    more_fields = ("hero", "secret")
    field_order = ["difficulty"]

    skill = forms.CharField(widget=forms.HiddenInput)
    difficulty = Number(-MOST_SKILL, MOST_SKILL, initial=11)

    def prepare(self) -> None:
        super().prepare()
        patient = self.patient
        if not (skill := patient.skill(self.asked.get("skill", ""))):
            raise Http404
        self.checked = skill
        self.title = f"{self.who}: {skill[0]} {signed(skill[1] + patient.penalty)}"
        dice = "1d8, being exhausted," if patient.is_exhausted else "2d8"
        self.intro = f"{dice}{terms([skill, *patient.penalty_parts])}"

    def obstacle(self) -> str:
        return objection(self.who.require_able)

    def perform(self, dice: Dice) -> None:
        extras = [("modifier", self.bonus)]
        check = self.patient.skill_check(self.checked, self.cleaned_data["difficulty"], extras, levels=True)
        self.who.roll(check, dice, "B1")


@register
class ConstitutionCheck(MayBeSecret, AboutPatient):
    slug = "check_constitution"
    intro = f"2d8 + Constitution against {CONSTITUTION_DIFFICULTY}, with no penalty and no hero point."
    button = "Roll"
    rule = "B3"
    rolls = True
    more_fields = ("secret",)

    modifier = skill_field()

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who}: Constitution {signed(self.patient.con)}"

    def perform(self, dice: Dice) -> None:
        self.who.require_alive()
        self.patient.check_constitution(dice, "B3", modifier=self.cleaned_data["modifier"] or 0)


@register
class Run(Heroic):
    slug = "run"
    title = button = "Run"
    intro = "Each minute takes an Endurance check. The run ends early if anyone is exhausted."
    rule = "B16"
    moves_time = True

    who = PickMany(label="Who runs")
    pace = forms.TypedChoiceField(coerce=int, choices=[(p, f"× {p}") for p in PACES], initial=2, widget=Chips)
    minutes = Number(1, LONGEST_RUN, initial=1)

    def prepare(self) -> None:
        able = [one for one in self.mine if self.is_bound or not (one.waits or one.patient.helpless)]
        self.offer("who", able)
        self.runners = able
        self.initial["who"] = [one for one in able if not (one.foe or one.hidden or one.apart)]
        costs = listing(map(str, self.party.campaign.rule("running_costs")), "or")
        self.fields["pace"].help_text = f"A minute costs {costs} stamina, and a success halves that."
        self.fields["modifier"].label = "Modifier to the first check"
        self.fields["hero"].label = "The first runner spends a hero point now"

    def obstacle(self) -> str:
        return "" if self.runners else "You have no character who could run."

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        runners = [patient_in(one) for one in data["who"]]
        if data["hero"]:
            runners[0].require_hero_point()
        Patient.run(runners, data["pace"], data["minutes"], dice, self.bonus)

    def first_step(self) -> dict[str, Any]:
        return {"who": self.cleaned_data["who"][:1], "minutes": 1}

    def is_long(self) -> bool:
        return bool(len(self.cleaned_data["who"]) * self.cleaned_data["minutes"] > FEW_CHECKS)

    def long_odds(self) -> list[Outcome]:
        data = self.cleaned_data
        for character in self.party.characters:
            character.patient.watch()
        runners = [patient_in(one) for one in data["who"]]
        return run_odds(runners, data["pace"], data["minutes"], data["hero"], self.bonus)


@register
class Forage(MayBeSecret, Heroic, forage.Forage):
    button = forage.Forage.button
    more_fields = ("name", "on_the_move", "hero", "modifier", "secret")  # type: ignore[assignment]

    def doers(self) -> list[Character]:
        return self.foragers
