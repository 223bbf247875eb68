"""Bases for the Darkmaster forms that act on one patient."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, PickMany, flag
from campaign.lines import LineKind
from campaign.play.action import Action
from campaign.play.secret_rolls import MayBeSecret
from campaign.refusal import Refusal, objection
from campaign.words import Parts, listing, signed, total
from characters.forms import AboutCharacter, modifier_field
from characters.models import Character
from health.darkmaster.hero.spellbook import castings_for
from health.darkmaster.models import Patient
from health.darkmaster.rolls import DIFFICULTIES, TAKING_THE_TIME
from health.darkmaster.supplies import SUPPLIES, Remedy, in_the_party
from health.forms import GmChange, HealerAction
from herbarium.models import Area

MOST_SPELLS_OFFERED = 4

CORRECTS = LineKind("darkmaster.corrects", "The GM corrects {who}’s {what}.", "{edits}", rule="T12")


def difficulty_field(label: str | None = None) -> forms.TypedChoiceField:
    choices = {value: f"{name} ({signed(value)})" for value, name in DIFFICULTIES.items()}
    return forms.TypedChoiceField(label=label, coerce=int, initial=0, choices=choices)


class AboutPatient(AboutCharacter):
    @property
    def patient(self) -> Patient:
        return cast(Patient, self.who.patient)


class Helped(Action):
    """A Skill Roll that others can help with (R1)."""

    def leaders(self) -> list[Character]:
        return [self.cleaned_data.get("by") or self.cleaned_data["who"]]

    def prepare(self) -> None:
        super().prepare()
        asked, roller = self.asked.getlist("helpers"), None if "by" in self.fields else self.asked.get("who")
        known = [one for one in self.visible if self.member.is_gm or self.replaying or not one.foe]
        near = [one for one in known if not (one.foe or one.dead or one.waits or one.ref == roller)]
        if asked or len(near) > (roller is None):
            self.fields["helpers"] = PickMany(
                label="Helped by", required=False, help_text="Each rolls the same skill first, in this order."
            )
            self.offer("helpers", [one for one in known if one in near or one.ref in asked])

    def run(self, dice: Dice) -> None:
        for leader in self.leaders():
            cast(Patient, leader.patient).call_for_help(self.cleaned_data.get("helpers", ()))
        super().run(dice)


class Treatment(HealerAction, AboutPatient):
    """Care that spends one of `remedies`. The form starts on the best healer who has one to hand."""

    remedies: Sequence[Remedy]
    verb: str
    # The spells that could be cast instead.
    spell_effects: Sequence[str] = ()

    def choose_target(self) -> None:
        """Add the field for the Injury or affliction, and settle `remedies`."""

    def require(self) -> None:
        """The rule's own check of whether there is anything to do."""

    def prepare(self) -> None:
        super().prepare()
        self.title = self.verb.format(self.who)
        self.choose_target()
        self.offer_healers()
        healer = next((one for one in self.healers if one.ref == self.asked.get("by")), None)
        packs = [*([healer] if healer else self.healers[:1]), self.who]
        carried = in_the_party(self.who, self.remedies)
        if len(self.remedies) == 1:
            self.fields["by"].help_text = carried
            return
        self.fields["with"] = forms.ChoiceField(label="With", widget=Chips, help_text=carried)
        self.options("with", {remedy.key: str(remedy) for remedy in self.remedies})
        self.initial["with"] = next((r for r in self.remedies if r.count(*packs)), self.remedies[0]).key

    def unfit(self, healer: Character) -> bool:
        return super().unfit(healer) or not any(remedy.count(healer, self.who) for remedy in self.remedies)

    @property
    def remedy(self) -> Remedy:
        return next(one for one in self.remedies if self.cleaned_data.get("with", one.key) == one.key)

    def to_hand(self, remedies: Sequence[Remedy]) -> bool:
        return any(remedy.count(*self.healers, self.who) for remedy in remedies)

    def alternatives(self) -> list[tuple[str, str]]:
        found = castings_for(self.patient) if self.spell_effects and not self.who.dead else ()
        return [
            (one.label, self.party.campaign.action_url("cast", **one.values))
            for one in found
            if one.spell.effect in self.spell_effects
        ][:MOST_SPELLS_OFFERED]

    def way_out(self) -> tuple[str, str] | None:
        if HealerAction.obstacle(self) or objection(self.require):
            return super().way_out()
        if any(remedy.key not in SUPPLIES for remedy in self.remedies) and self.party.all(Area):
            return "forage", "Forage"
        return ("add_item", f"Add to {self.who}’s pack") if self.who.is_run_by(self.member) else None

    def obstacle(self) -> str:
        if reason := super().obstacle() or objection(self.require):
            return reason
        if self.to_hand(self.remedies):
            return ""
        carried = in_the_party(self.who, self.remedies)
        elsewhere = f"Others carry some. {carried}." if carried else "Nobody here carries one."
        needs = "This needs one of" if len(self.remedies) > 1 else "This needs"
        return f"{needs}: {listing(map(str, self.remedies), 'or')}. {elsewhere}"


class HealerRoll(MayBeSecret, Helped, Treatment):
    rolls = True
    button = "Roll"
    more_fields = ("helpers", "modifier", "secret")

    take_time = flag("Take the Time (+20)")
    modifier = modifier_field()

    def prepare(self) -> None:
        super().prepare()
        self.order_fields([name for name in self.fields if name != "take_time"])
        if not self.patient.may_take_the_time and not self.asked.get("take_time"):
            del self.fields["take_time"]
        if any(cast(Patient, one.patient).has_lost("arm") for one in self.healers):
            self.fields["lost_arm"] = flag("The healer lacks a hand that this needs (−20)")

    def skill(self, healer: Patient) -> int:
        return total(healer.skill_check("healer", []).parts)

    def healer_label(self, healer: Character) -> str:
        return f"{super().healer_label(healer)}, Healer {signed(self.skill(cast(Patient, healer.patient)))}"

    @property
    def extras(self) -> Parts:
        data = self.cleaned_data
        if data.get("take_time") and not self.patient.may_take_the_time:
            raise Refusal("There is no time for that: the patient is Dying or bleeding freely.", "take_time")
        one_handed = bool(data.get("lost_arm")) and data["by"].patient.has_lost("arm")
        extras = [("modifier", data["modifier"] or 0), ("lost arm", -20 * one_handed)]
        return extras + [TAKING_THE_TIME] * bool(data.get("take_time"))


class CorrectFigures(GmChange, AboutPatient):
    """Sets figures directly."""

    is_edit = asks_first = True
    rule = "T12"

    def show(self, row: Any, *names: str) -> None:
        self.initial.update({name: getattr(row, name) for name in names})

    def correct(self, edits: dict[str, Any]) -> object:
        """Apply the changes, and return what of theirs was corrected."""
        raise NotImplementedError

    def changes(self, edits: dict[str, Any]) -> object:
        return self.summary(edits)

    def perform(self, dice: Dice) -> None:
        edits = self.require_edits()
        edits.pop("herb", None)
        if edits:
            self.who.tell(CORRECTS, what=self.correct(edits), edits=self.changes(edits))
