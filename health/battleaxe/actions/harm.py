"""Recording what hurts."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, Number, Span, flag
from campaign.lines import LineKind
from campaign.play.action import Action, register
from campaign.play.pipeline import CONFIRMATIONS
from campaign.play.secret_rolls import MayBeSecret
from campaign.refusal import Refusal, objection
from campaign.time.clock import spell
from campaign.words import listing
from health.battleaxe.columns import MOST_POINTS
from health.battleaxe.fields import Feet
from health.battleaxe.forms import AboutPatient, Effort, Heroic
from health.battleaxe.models import Patient
from health.battleaxe.models.exertion import STOREY
from health.battleaxe.models.grid import HITS
from health.battleaxe.models.hurt import FIRST_AID_TIME
from health.forms import Harm, part_field

IF_WOUNDED = "Noted only if wounds are lost."
HURT_NOTED = LineKind("battleaxe.hurt_noted", "{who}’s hurt is noted.", "{sums}", rule="B6")
RESTS = LineKind(
    "battleaxe.rests_part",
    "{who} {rested:?rests|stops resting} the {part}.",
    "In light activity, {spared:?Wound and Life return as at rest|Wound is at half speed and Life is paused}",
    rule="B19",
)


@register
class Hit(Harm):
    slug = "hit"
    title = "Hit"
    rule = "B5"
    more_fields = ("part",)

    damage = Number(1, MOST_POINTS)
    type = forms.ChoiceField(
        label="Kind of hit",
        choices=HITS,
        widget=Chips,
        initial="ordinary",
        required=False,
        help_text="Half of a piercing missile’s damage goes straight to wounds.",
    )
    part = part_field(IF_WOUNDED)

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        data = self.cleaned_data
        patient.hit(data["damage"], data["type"] or "ordinary", data["part"])


@register
class Exert(Effort, Harm):
    slug = "exert"
    title = "Exertion"
    intro = "For fighting, lifting and other hard work. What stamina cannot pay becomes one Wound point."
    rule = "B16"
    fields_template = Harm.template

    cost = Number(1, MOST_POINTS, label="Cost in stamina")

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        patient.exert(self.cleaned_data["cost"])


@register
class Fall(MayBeSecret, Heroic, Harm):
    slug = "fall"
    title = "Fall"
    rule = "B15"
    fields_template = Harm.template
    # It asks before the dice instead, or confirming would throw them anew.
    asks_first = False
    more_fields = ("part", *Heroic.more_fields, "secret")

    feet = Feet(STOREY, MOST_POINTS, label="Feet fallen")
    tumble = flag("Try to tumble", "An Acrobatics check takes 10 feet off the fall.", initial=True)
    part = part_field(IF_WOUNDED)

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        self.require_a_check(data["tumble"] and not all(one.patient.helpless for one in data["who"]))
        super().perform(dice)

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        data = self.cleaned_data
        patient.fall(data["feet"], dice, tumble=data["tumble"], modifier=self.bonus, part=data["part"])


def deadly_fall(action: Action) -> str:
    if not isinstance(action, Fall):
        return ""
    feet, fallers = action.cleaned_data["feet"], action.cleaned_data["who"]
    at_risk = [
        one.name for one in fallers if not (one.foe or one.dead) and one.patient.could_die_falling(feet)
    ]
    return f"A fall of {feet} feet could kill {listing(at_risk)}." if at_risk else ""


CONFIRMATIONS.append(deadly_fall)


@register
class Stand(AboutPatient):
    slug = "stand"
    is_routine = True
    title = button = "Stand up"
    rule = "B15"

    def perform(self, dice: Dice) -> None:
        self.patient.stand()


@register
class Collapse(AboutPatient):
    slug = "collapse"
    button = "Apply"
    rule = "B8"
    gm_only = rolls = True

    how = forms.ChoiceField(label="What happens", widget=Chips)

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who} collapses"
        minutes = self.party.campaign.rule("bleed_out_minutes")
        self.intro = f"Bleeding kills in {minutes} minutes, and one time in ten magic cannot help."
        if self.patient.unconscious:
            self.initial["how"] = "bleeding"
        self.options("how", {"unconscious": "Unconscious", "bleeding": "Bleeding to death", "both": "Both"})

    def obstacle(self) -> str:
        return objection(self.who.require_alive, self.patient.require_deaths_door)

    def perform(self, dice: Dice) -> None:
        if self.cleaned_data["how"] != "bleeding":
            self.patient.fall_unconscious()
        if self.cleaned_data["how"] != "unconscious":
            self.patient.start_bleeding(dice)


@register
class NoteHurt(AboutPatient):
    slug = "note_hurt"
    intro = "A part that has lost a Life point is out of action."
    rule = "B6"
    is_edit = True
    gm_fields = ("aid_left",)

    part = part_field()
    rested = flag(
        "Rested", "In a sling, say. With every noted hurt rested, light activity heals as rest does."
    )
    aid_left = Span(label="First aid can still be tried for", required=False, help_text="Empty: it cannot.")

    def prepare(self) -> None:
        super().prepare()
        hurt = self.fixed("hurt", self.patient.hurts)
        self.title = f"Where is {self.who} hurt?"
        self.initial.update(part=hurt.part, rested=hurt.rested, aid_left=hurt.aid_left or None)
        if self.asked.get("rest") and not self.is_bound:
            # Not as its initial value, or the tick would count as no change.
            self.fields["rested"].widget.attrs["checked"] = True
            self.title = f"Rest {self.who}’s {hurt.part}"

    def perform(self, dice: Dice) -> None:
        hurt, edits = self.cleaned_data["hurt"], self.require_edits()
        hurt.part, hurt.aid_left = edits.get("part", hurt.part), edits.get("aid_left", hurt.aid_left) or 0
        if hurt.aid_left > FIRST_AID_TIME:
            raise Refusal(f"First aid is possible for at most {spell(FIRST_AID_TIME)}.", "aid_left")
        hurt.set_rested(edits.get("rested", hurt.rested))
        if edits.keys() - {"rested"}:
            self.who.tell(HURT_NOTED, sums=self.summary(edits))
        if "rested" in edits:
            self.who.tell(RESTS, part=str(hurt), rested=hurt.rested, spared=self.patient.rests_hurts)
