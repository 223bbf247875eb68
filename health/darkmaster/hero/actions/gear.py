"""Choosing what is in hand, what is worn and how much is carried."""

from typing import Any

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import Chips, ManyChips, Suggesting, flag
from campaign.play.action import Action, register
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.fight.models.pattern import Pattern
from health.darkmaster.forms import AboutPatient
from health.darkmaster.hero.armory import ARMOR, SLOTS, UNARMED, WEAPONS, Armor, Weapon
from health.darkmaster.hero.models.gear import LOADS
from herbarium.actions import doses, loot


class Equipping(AboutPatient):
    """Open to one who cannot act, and not to the dead."""

    def run(self, dice: Dice) -> None:
        self.cleaned_data["who"].require_alive()
        super().run(dice)

    def carried(self, kind: type) -> dict[str, Any]:
        return {gear.name: gear for _, gear in self.patient.carried_gear if isinstance(gear, kind)}


@register
class Wield(Equipping):
    slug = "wield"
    intro = "One from the tables goes into the pack as well."
    button = "Take in hand"
    rule = "H7"
    more_fields = ("coating",)

    weapon = forms.ChoiceField(required=False)
    coating = forms.ChoiceField(
        label="Coated with", required=False, help_text="It works on the weapon’s first Critical Strike."
    )

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who}’s weapon"
        carried, rows = self.carried(Weapon), Pattern.listed(self.party, WEAPONS)
        unarmed = {name: WEAPONS[name] for name in UNARMED if name not in carried}
        listed = {name: one for name, one in rows.items() if name not in carried | unarmed}
        groups = {"In the pack": carried, "Unarmed": unarmed, "From the tables": listed}
        self.fields["weapon"].choices = [("", "Nothing")] + [  # type: ignore[attr-defined]
            (title, [(name, f"{name}: {one.summary}") for name, one in weapons.items()])
            for title, weapons in groups.items()
            if weapons
        ]
        self.initial["weapon"] = weapon.name if (weapon := self.patient.weapon) else ""
        known = [
            one for one in self.party.all(Affliction) if one.known or self.member.is_gm or self.replaying
        ]
        self.poisons = {one.key: one for one in known if one.kind == "poison" and one.level is not None}
        self.options("coating", {"": "Nothing"} | {key: one.name for key, one in self.poisons.items()})

    def perform(self, dice: Dice) -> None:
        self.patient.wield(self.cleaned_data["weapon"])
        if key := self.cleaned_data["coating"]:
            self.patient.coat(self.poisons[key])


@register
class Wear(Equipping):
    slug = "wear"
    intro = "Tick all that is worn, one piece in each place. One from the tables goes into the pack as well."
    button = "Wear these"
    rule = "H5"
    template = "darkmaster/wear_fields.html"

    armor = forms.MultipleChoiceField(required=False, widget=ManyChips)

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who}’s armor"
        self.pieces: dict[str, Armor] = Pattern.listed(self.party, ARMOR) | self.carried(Armor)
        self.initial["armor"] = [piece.name for piece in self.patient.worn]
        self.options("armor", {name: name for name in self.pieces})

    def slots(self) -> list[tuple[str, list[Armor]]]:
        return [(slot, [one for one in self.pieces.values() if one.slot == slot]) for slot in SLOTS]

    def perform(self, dice: Dice) -> None:
        self.patient.wear(dict.fromkeys(self.cleaned_data["armor"]))


@register
class UseGear(Equipping):
    slug = "use_gear"

    on = flag("Worn, or in hand")

    def prepare(self) -> None:
        super().prepare()
        self.title = self.fixed("item", self.who.items).name

    def perform(self, dice: Dice) -> None:
        self.patient.use_gear(self.cleaned_data["item"], self.cleaned_data["on"])


@register
class Load(Equipping):
    slug = "load"
    intro = "Encumbered leaves two thirds of Move Rate. Heavily leaves half and Over a quarter, both at −20."
    rule = "H8"

    load = forms.ChoiceField(choices=LOADS, widget=Chips)

    def prepare(self) -> None:
        super().prepare()
        self.title = f"{self.who}’s load"
        self.initial["load"] = self.patient.load

    def perform(self, dice: Dice) -> None:
        self.patient.set_load(self.cleaned_data["load"])


class SuggestingGear(Action):
    """A thing with a name from the tables is that weapon or armor."""

    def prepare(self) -> None:
        super().prepare()
        widget = self.fields["name"].widget = Suggesting(self.fields["name"].widget.attrs)
        widget.suggestions = sorted((WEAPONS | ARMOR).keys() - UNARMED)


@register
class AddItem(SuggestingGear, doses.AddItem):
    pass


@register
class AddLoot(SuggestingGear, loot.AddLoot):
    pass
