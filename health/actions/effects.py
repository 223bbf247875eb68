from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Name, Number, Span
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.refusal import Refusal
from characters.forms import AboutCharacter
from health.forms import GmChange, Harm
from health.models import Effect, Patient, patient_of

EFFECT_ENDED = LineKind("effect_ended", "The GM ends {effect} for {who}.", rule="T12")


@register
class AddEffect(Harm):
    slug = "effect"
    title = "Timed effect"
    rule = "T13"

    label = Name(label="What it is", required=False, help_text="Such as a spell’s name.")
    time = Span(label="For how long", bare_unit="r", help_text="Rounds, or a time such as 10 minutes.")
    condition = forms.ChoiceField(required=False)
    modifier = Number.of(
        Effect, "modifier", label="Modifier to rolls", required=False, help_text="With its sign."
    )

    def prepare(self) -> None:
        super().prepare()
        self.options("condition", {"": "—", **self.party.campaign.ruleset.effect_conditions})

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        data = self.cleaned_data
        if not (data["label"] or data["condition"]):
            raise Refusal("Name the effect, or choose a condition.", "label")
        patient.add_effect(data["label"], data["time"], data["condition"], data["modifier"] or 0)


@register
class EndEffect(AboutCharacter):
    slug = "end_effect"
    button = "End it"
    gm_only = True

    def prepare(self) -> None:
        super().prepare()
        self.title = f"End {self.fixed('effect', self.who.effects)}?"

    def perform(self, dice: Dice) -> None:
        effect = self.cleaned_data["effect"]
        self.who.effects.remove(effect)
        self.who.tell(EFFECT_ENDED, effect=effect)


@register
class Kill(Harm):
    slug = "kill"
    title = button = "Kill outright"
    gm_only = True

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        patient.die()


@register
class Revive(GmChange, AboutCharacter):
    slug = "revive"
    intro = "Whatever killed them is set back just far enough for them to live. Other harm stays."
    button = "Revive"
    rule = "T12"

    def prepare(self) -> None:
        super().prepare()
        self.title = f"Revive {self.who}"

    def obstacle(self) -> str:
        return "" if self.who.dead else f"{self.who} is alive."

    def perform(self, dice: Dice) -> None:
        patient_of(self.who).revive()
