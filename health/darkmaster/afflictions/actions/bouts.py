"""Catching, curing and countering poisons and diseases."""

from campaign.dice import Dice
from campaign.forms.fields import Number, Pick, Span, flag
from campaign.lines import LineKind
from campaign.play.action import register
from campaign.refusal import Refusal
from characters.forms import modifier_field
from characters.models import Character
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.afflictions.models.bout import Bout
from health.darkmaster.forms import AboutPatient, Treatment
from health.darkmaster.hero.models.sheet import MOST_LEVEL
from health.darkmaster.models import Patient
from health.darkmaster.road.haven import HavenCare
from health.darkmaster.supplies import KIT
from health.forms import Harm

ALREADY_HAS = LineKind("darkmaster.already_has", "{who} already has {affliction}.", plain=True)


@register
class Expose(Harm):
    slug = "expose"
    title = "Expose to a poison or disease"
    button = "Roll the saves"
    rule = "D22"
    gm_only = rolls = True
    # The dice decide, and asking afterwards would offer a second throw.
    asks_first = False
    more_fields = ("modifier",)

    to = Pick(label="To")
    level = Number(0, MOST_LEVEL, required=False, help_text="The creature’s, or to override the usual one.")
    modifier = modifier_field("Modifier to the saves")
    everyone = flag("The whole party")

    def prepare(self) -> None:
        super().prepare()
        self.offer("to", self.party.all(Affliction))
        self.fields["who"].required, self.fields["who"].label = False, "Or these"

    def clean(self) -> None:
        data = self.cleaned_data
        if "who" not in data:
            return
        if data["everyone"]:
            in_sight = [one for one in self.mine if not (one.hidden or one.foe)]
            party = [one for one in in_sight if not (one.dead or one.waits or one.apart)]
            data["who"] = [one for one in self.mine if one in data["who"] or one in party]
        if not data["who"]:
            self.add_error("who", "Say who is exposed.")

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        # Asked before any roll, since whoever catches it can catch it no more.
        self.could = could = [one.patient for one in data["who"] if one.patient.can_catch(data["to"])]
        # An entry that stands is not refused when it is played again: it changes nothing either way.
        if could and all(one.is_immune_to(data["to"]) for one in could) and not self.replaying:
            raise Refusal(f"{could[0]} is immune to disease.")
        super().perform(dice)

    def apply_to(self, patient: Patient, dice: Dice) -> None:
        data = self.cleaned_data
        if self.could and not patient.can_catch(data["to"]):
            patient.tell(ALREADY_HAS, affliction=data["to"])
        else:
            patient.expose(data["to"], data["level"], dice, [("modifier", data["modifier"] or 0)])


@register
class Afflict(AboutPatient):
    slug = "afflict"
    intro = "For a case that is already under way. No dice are rolled."
    button = "Enter it"
    rule = "T12"
    gm_only = asks_first = True

    to = Pick(label="Poison or disease")
    level = Number(0, MOST_LEVEL, required=False, help_text="The creature’s, or to override the usual one.")
    left = Span(label="Wears off in", required=False, help_text="For one that runs for a time.")
    dying = Span(label="Dies of it in", required=False, help_text="If it has them Dying.")
    cared_for = flag("Under a healer’s care")

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who} is already sick"
        self.offer("to", self.party.all(Affliction))

    def perform(self, dice: Dice) -> None:
        data = self.cleaned_data
        self.who.require_alive()
        self.patient.have(data["to"], data["level"], data["left"], data["dying"], data["cared_for"])


class OnBout(Treatment):
    bout: Bout
    spell_effects = ("save", "cure")

    def choose_target(self) -> None:
        self.bout = self.fixed("bout", self.patient.bouts)
        self.title = self.verb.format(f"{self.who}’s {self.bout.noun}")


@register
class Cure(OnBout, HavenCare):
    slug = "cure"
    verb = "Cure {}"
    intro = "A good Healer Roll earns the patient a save now, and another each midnight."
    rule = "D24"
    remedies = (KIT,)

    def unfit(self, healer: Character) -> bool:
        return super().unfit(healer) or self.bout.has_tried(healer)

    def require(self) -> None:
        self.who.require_no_fight("work a cure")
        if not self.haven_can and all(self.bout.has_tried(healer) for healer in self.healers):
            raise Refusal("Each healer gets one try a day, and today’s are spent.")

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        self.cleaned_data["bout"].cure(healer, dice, self.extras)

    def haven_has_tried(self) -> bool:
        return self.bout.has_tried(None)

    def by_haven(self, patient: Patient, dice: Dice) -> None:
        self.cleaned_data["bout"].cure_in_haven(dice, [("modifier", self.cleaned_data["modifier"] or 0)])


@register
class GiveRemedy(OnBout):
    slug = "remedy"
    verb = "A remedy for {}"
    intro = "It gives the patient a save at +30."
    button = "Roll the save"
    rule = "D25"
    rolls = True
    more_fields = ("modifier",)

    modifier = modifier_field()

    def choose_target(self) -> None:
        super().choose_target()
        self.remedies = self.bout.remedies

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        extras = [("modifier", self.cleaned_data["modifier"] or 0)]
        self.cleaned_data["bout"].counter(healer, self.remedy, dice, extras)
