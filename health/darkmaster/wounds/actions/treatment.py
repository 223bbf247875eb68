"""Treating Bleeding and Injuries, and the other uses of a herb."""

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Number, Pick
from campaign.play.action import register
from campaign.refusal import Refusal, objection
from characters.models import Character
from health.darkmaster import supplies
from health.darkmaster.forms import AboutPatient, HealerRoll, Treatment
from health.darkmaster.models import Patient
from health.darkmaster.road.haven import HavenCare
from health.darkmaster.wounds.models.injury import Injury
from herbarium.actions.identifying import SpendsHerbs


@register
class Stanch(Treatment):
    slug = "stanch"
    spell_effects = ("clot",)
    verb = "Stanch {}’s Bleeding"
    intro = "No roll is needed. It holds until the next exertion, and no HP come back until it is treated."
    button = "Stanch"
    rule = "D12"
    remedies = supplies.STANCHERS

    def require(self) -> None:
        self.patient.require_stanchable()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        patient.stanch(healer, self.remedy)


@register
class TreatBleeding(HavenCare):
    slug = "treat_bleeding"
    spell_effects = ("clot",)
    verb = "Treat {}’s Bleeding"
    rule = "D13"

    def choose_target(self) -> None:
        self.remedies = self.patient.severity.remedies

    def require(self) -> None:
        self.patient.require_treatable()

    def way_out(self) -> tuple[str, str] | None:
        is_carried = self.to_hand(supplies.STANCHERS) or supplies.in_the_party(self.who, supplies.STANCHERS)
        can_stanch = is_carried and not objection(self.patient.require_stanchable)
        return ("stanch", "Stanch it for now") if can_stanch and not self.who.dead else super().way_out()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        patient.treat_bleeding(healer, self.remedy, dice, self.extras, complication=self.choice)

    def by_haven(self, patient: Patient, dice: Dice) -> None:
        patient.stop_bleeding()


class OnInjury(Treatment):
    injury: Injury | None

    def fits(self, injury: Injury) -> bool:
        raise NotImplementedError

    def choose_target(self) -> None:
        # The worst first: its treatment can reach the lesser ones.
        injuries = sorted(self.patient.injuries, key=lambda one: (not self.fits(one), -one.penalty))
        field = self.fields["injury"] = Pick(
            error_messages={"invalid_choice": "That Injury has since healed."}
        )
        self.offer("injury", injuries, lambda one: f"{one} (−{one.penalty})")
        self.order_fields(["injury"])
        self.injury = field.rows.get(self.asked.get("injury") or self.initial.get("injury", ""))

    def require(self) -> None:
        if self.injury is None:
            raise Refusal(f"That Injury has healed, or {self.who} has none.")
        self.require_of(self.injury)

    def require_of(self, injury: Injury) -> None:
        raise NotImplementedError


@register
class TreatInjury(OnInjury, HavenCare):
    slug = "treat_injury"
    spell_effects = ("step_down",)
    verb = "Treat {}’s Injury"
    rule = "D18"
    remedies = (supplies.KIT,)

    def fits(self, injury: Injury) -> bool:
        return injury.can_be_treated

    def unfit(self, healer: Character) -> bool:
        return super().unfit(healer) or bool(self.injury and self.injury.is_barred(healer))

    def require_of(self, injury: Injury) -> None:
        injury.require_treatable()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        self.cleaned_data["injury"].treat(healer, dice, self.extras, spread=self.choice == "spread")

    def by_haven(self, patient: Patient, dice: Dice) -> None:
        self.cleaned_data["injury"].treat_in_haven()


@register
class Mend(OnInjury):
    slug = "mend"
    verb = "Mending herbs for {}"
    intro = "A dose doubles one restful day’s healing, or rescues a day of exertion."
    button = "Apply"
    rule = "D19"
    remedies = (supplies.MENDING,)

    doses = Number(1, 100, initial=1)

    def fits(self, injury: Injury) -> bool:
        return injury.treated

    def require_of(self, injury: Injury) -> None:
        injury.require_mendable()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        self.cleaned_data["injury"].mend(healer, self.cleaned_data["doses"])


@register
class Cleanse(OnInjury, HealerRoll):
    slug = "cleanse"
    spell_effects = ("cleanse",)
    verb = "Clean {}’s Lingering Injury"
    rule = "D19"
    remedies = (supplies.MENDING,)

    def fits(self, injury: Injury) -> bool:
        return injury.lingering

    def require_of(self, injury: Injury) -> None:
        injury.require_cleansable()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        self.cleaned_data["injury"].cleanse(healer, dice, self.extras)


@register
class CloseWound(Treatment):
    slug = "close_wound"
    verb = "End {}’s convalescence"
    button = "Apply the herb"
    rule = "D14"
    remedies = (supplies.FRESH_CLOTTING,)

    def require(self) -> None:
        self.patient.require_convalescing()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        patient.close_wound(healer)


@register
class Salve(Treatment):
    slug = "salve"
    spell_effects = ("heal",)
    verb = "A salve for {}"
    intro = "It restores 1d10 HP."
    button = "Apply"
    rule = "D27"
    rolls = True
    remedies = (supplies.SALVE,)

    def require(self) -> None:
        self.patient.require_healable()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        patient.apply_salve(healer, dice)


@register
class Cordial(Treatment):
    slug = "cordial"
    spell_effects = ("end_weary",)
    verb = "A cordial for {}"
    intro = "It lifts Weary for 1d3 hours."
    button = "Drink"
    rule = "D27"
    rolls = True
    remedies = (supplies.CORDIAL,)

    def require(self) -> None:
        self.patient.require_refreshable()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        patient.drink_cordial(healer, dice)


@register
class Rouse(Treatment):
    slug = "rouse"
    spell_effects = ("heal",)
    verb = "Rouse {}"
    intro = "They can act again until the next harm. It does not stop Dying."
    button = "Rouse"
    rule = "D28"
    remedies = (supplies.DECOCTION,)

    def require(self) -> None:
        self.patient.require_rousable()

    def treat(self, patient: Patient, healer: Patient, dice: Dice) -> None:
        patient.rouse(healer)


@register
class Craft(AboutPatient, SpendsHerbs):
    slug = "craft"
    is_treatment = False
    title = "Make a salve or cordial"
    button = "Make it"
    rule = "D27"

    item = forms.ChoiceField(label="What", widget=forms.RadioSelect)

    def prepare(self) -> None:
        super().prepare()
        recipes = sorted(supplies.RECIPES.items(), key=lambda recipe: not recipe[1][0].count(self.who))
        self.options(
            "item",
            {
                key: f"{made} × {supplies.SUPPLIES[key]} ({herb}: {herb.count(self.who)} carried)"
                for key, (herb, made) in recipes
            },
        )

    def perform(self, dice: Dice) -> None:
        self.patient.craft(self.cleaned_data["item"])
