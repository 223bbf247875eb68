"""Recording what hurts."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import ManyChips, Name, Number, Span, flag
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.refusal import Refusal
from health.darkmaster.hero.models.sheet import BODY_PARTS
from health.darkmaster.models import Patient
from health.forms import Harm, part_field
from health.models import Effect
from health.models.effect import Origin

MOST_HP = 10_000
MOST_BLEEDING = 1000
MOST_PENALTY = 500
MOST_HURTS = 100

STAGE_LEFT = LineKind("darkmaster.stage_left", "Its present stage has {left:span} left.", rule="T12")


class SomeOf(forms.MultipleChoiceField):
    def to_python(self, value: list[str] | None) -> list[str]:
        """A stored event with no condition holds one that is empty."""
        return super().to_python(list(filter(None, value or ())))


def require_room(hurts: list) -> None:
    if len(hurts) >= MOST_HURTS:
        raise Refusal(f"A character can carry at most {MOST_HURTS} of these.")


@register
class Damage(Harm):
    slug = "damage"
    title = "Damage"
    rule = "D6"

    hp = Number(1, MOST_HP, label="HP lost")

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        patient.take_damage(self.cleaned_data["hp"])


@register
class CriticalStrike(Harm):
    slug = "critical"
    title = "Critical Strike"
    intro = "Fill in whatever the result names, and leave the rest empty."
    rule = "D15"
    template = "darkmaster/critical_fields.html"
    gm_fields = ("killed",)

    hp = Number(0, MOST_HP, label="Damage", required=False)
    rate = Number(0, MOST_BLEEDING, label="Bleeding a round", required=False)
    penalty = Number(0, MOST_PENALTY, either_sign=True, label="Injury penalty", required=False)
    injury = Name(label="The Injury", required=False, help_text="Such as broken left arm.")
    lingering = flag("Lingering")
    condition = SomeOf(label="Conditions", required=False, widget=ManyChips)
    time = Span(label="Lasts, in rounds", bare_unit="r", required=False, help_text="Or a time, like 1 hour.")
    modifier = Number.of(
        Effect, "modifier", label="Modifier meanwhile", required=False, help_text="Such as −20."
    )
    dies_in = Span(label="Dies in, rounds", bare_unit="r", required=False)
    killed = flag("Killed outright")

    def prepare(self) -> None:
        super().prepare()
        conditions = self.party.campaign.ruleset.effect_conditions
        self.initial["condition"] = []
        self.options("condition", {key: name for key, name in conditions.items() if key != "dying"})

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if (data["injury"] or data["lingering"]) and not data["penalty"]:
            self.add_error("penalty", "An Injury needs its penalty.")
        if data["time"] and not (data["condition"] or data["modifier"]):
            self.add_error("condition", "Say what lasts that long.")
        elif data["modifier"] and not data["time"]:
            self.add_error("time", "Say how long the modifier lasts.")
        if not any(value for name, value in data.items() if name != "who"):
            self.add_error("hp", "Fill in at least one result.")

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        data = self.cleaned_data
        if data["hp"]:
            patient.take_damage(data["hp"])
        if data["rate"]:
            require_room(patient.wounds)
            patient.bleed(data["rate"])
        if data["penalty"]:
            require_room(patient.injuries)
            patient.injure(data["penalty"], data["injury"], data["lingering"])
        modifier = data["modifier"] or 0
        for condition in dict.fromkeys(data["condition"]) or [""] * bool(modifier):
            patient.add_effect("" if condition else "Critical Strike", data["time"] or 1, condition, modifier)
            modifier = 0
        if data["dies_in"]:
            patient.add_effect("a Critical Strike", data["dies_in"], "dying", origin=Origin.STRIKE)
        if data.get("killed"):
            patient.die("a Critical Strike")


@register
class Bleed(Harm):
    slug = "bleed"
    title = "Bleeding"
    rule = "D11"

    rate = Number(1, MOST_BLEEDING, label="HP lost each round")
    part = part_field()

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        require_room(patient.wounds)
        patient.bleed(self.cleaned_data["rate"], self.cleaned_data["part"])


@register
class Injure(Harm):
    slug = "injure"
    title = "Injury"
    rule = "D15"
    gm_fields = more_fields = ("treated", "time_left")

    penalty = Number(
        1, MOST_PENALTY, either_sign=True, help_text="Minor to 20, Serious to 50, then Crippling."
    )
    name = Name(label="What it is", required=False, help_text="Such as broken left arm.")
    lingering = flag("Lingering")
    treated = flag("Already treated")
    time_left = Span(
        required=False, help_text="For one already healing: what its stage still takes, outside a Haven."
    )

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        data = self.cleaned_data
        require_room(patient.injuries)
        injury = patient.injure(data["penalty"], data["name"], data["lingering"])
        if data.get("treated"):
            injury.set_treated(lingering=False)
        if data.get("time_left"):
            if not injury.heals:
                raise Refusal(
                    "This Injury heals only once it is treated. Tick “Already treated”.", "time_left"
                )
            injury.set_time_left(data["time_left"])
            patient.tell(STAGE_LEFT, left=data["time_left"])


@register
class Weary(Harm):
    slug = "weary"
    title = "Weary"
    rule = "D10"

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        patient.become_weary()


@register
class SoulDamage(Harm):
    slug = "soul_damage"
    title = "Soul Damage"
    rule = "D21"

    hp = Number(1, MOST_HP, label="Taken from Body")

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        patient.take_soul_damage(self.cleaned_data["hp"])


@register
class LosePart(Harm):
    slug = "lose"
    title = "Lost part"
    rule = "D20"

    part = forms.ChoiceField(choices={key: name.capitalize() for key, name in BODY_PARTS.items()})

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        patient.lose(self.cleaned_data["part"])
