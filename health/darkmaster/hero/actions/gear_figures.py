"""Inventing a weapon or a piece of armor, and changing the figures of one in the pack."""

from typing import Any, ClassVar

from django import forms

from campaign.dice import Dice
from campaign.forms.fields import ManyChips, Name, Number, flag
from campaign.play.action import Action, register
from campaign.refusal import Refusal
from campaign.words import titled
from characters.models import Item
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.hero import armory, lines
from health.darkmaster.hero.actions.gear import Equipping
from health.darkmaster.hero.armory import (
    BOUNDS,
    LONGEST_QUALITIES,
    WHEN,
    WORDS,
    Armor,
    Weapon,
    gear_of,
    stored,
)


def word(name: str, label: str, blank: str = "") -> forms.ChoiceField:
    choices = {key: key.title() or blank for key in WORDS[name]}
    return forms.ChoiceField(label=label, choices=choices, required="" not in choices)


def figure(name: str, label: str) -> Number:
    return Number(*BOUNDS[name], label=label, required=False)


def penalty(name: str, label: str) -> Number:
    return Number(0, -BOUNDS[name][0], label=label, required=False, either_sign=True)


class GearFields(Action):
    """The figures of a weapon or a piece of armor, as a form."""

    template = "darkmaster/grid_fields.html"
    is_edit = True
    start: ClassVar[Weapon | Armor]

    def figures(self) -> Any:
        """Those that the form opens with."""
        return self.start

    def prepare(self) -> None:
        super().prepare()
        self.initial.update(self.figures()._asdict())

    def described(self) -> Any:
        typed = {name: self.cleaned_data.get(name, self.initial[name]) for name in self.start._fields}
        return type(self.start)(**{name: value for name, value in typed.items() if value is not None})


class WeaponFields(GearFields):
    gm_fields = more_fields = ("venom", "when")
    rule = "H7"
    start = armory.WEAPONS["Arming Sword"]._replace(name="", qualities="")

    bonus = figure("bonus", "Its own bonus")
    skill = word("skill", "Skill")
    hands = forms.TypedChoiceField(coerce=int, choices={1: "One", 2: "Two"})
    length = word("length", "Length", "Ranged")
    range = figure("range", "Range, metres")
    clumsy = figure("clumsy", "Clumsy up to")
    table = word("table", "Attack table")
    highest = Number(*BOUNDS["highest"], label="Highest result")
    critical = word("critical", "Critical")
    other_critical = word("other_critical", "Or this critical", "None")
    qualities = Name(max_length=LONGEST_QUALITIES, required=False)
    venom = forms.ChoiceField(required=False)
    when = forms.ChoiceField(label="The venom works", choices=WHEN, required=False, initial="critical")

    def prepare(self) -> None:
        super().prepare()
        self.options("venom", {"": "None"} | {one.key: one.name for one in self.party.all(Affliction)})

    def described(self) -> Weapon:
        weapon = super().described()
        weapon = weapon._replace(when=(weapon.venom and weapon.when) or "critical")
        if weapon.is_ranged != bool(weapon.range):
            raise Refusal("Give a weapon either a length or a range.", "range")
        return weapon


class ArmorFields(GearFields):
    rule = "H5"
    start = Armor("", type="light", zones="torso")

    slot = word("slot", "Worn on")
    type = word("type", "Type, on the body", "None")
    max_swiftness = figure("max_swiftness", "Most Swiftness")
    melee = figure("melee", "Melee Defense")
    ranged = figure("ranged", "Ranged Defense")
    move = penalty("move", "Move penalty")
    attack = penalty("attack", "Attack penalty")
    perception = penalty("perception", "Perception penalty")
    rigid = flag("Rigid")
    metal = flag("Metal")
    zones = forms.MultipleChoiceField(
        label="Covers",
        choices=titled(armory.ZONES),
        required=False,
        widget=ManyChips,
    )

    def prepare(self) -> None:
        super().prepare()
        self.initial["zones"] = self.initial["zones"].split()

    def described(self) -> Armor:
        piece = super().described()
        penalties = {name: -getattr(piece, name) for name in ("move", "attack", "perception")}
        if piece.slot != "body":
            piece = piece._replace(type="", max_swiftness=None)
        return piece._replace(
            zones=" ".join(zone for zone in armory.ZONES if zone in piece.zones), **penalties
        )


class GearFigures(GearFields, Equipping):
    """With an `item` it changes that one, and otherwise it makes a new one."""

    name = Name()
    count = Number.of(Item, "count", label="How many", initial=1, help_text="0 removes it.")
    note = Name.of(Item, "note")

    def figures(self) -> Any:
        if not self.asked.get("item"):
            return self.start
        alike = [item for item, one in self.patient.carried_gear if type(one) is type(self.start)]
        item = self.fixed("item", alike)
        self.title = item.name
        self.initial.update(count=item.count, note=item.note)
        return gear_of(item)

    def prepare(self) -> None:
        super().prepare()
        self.order_fields(["name", *(name for name in self.fields if name not in ("name", "count", "note"))])

    def perform(self, dice: Dice) -> None:
        data, gear = self.cleaned_data, self.described()
        if item := data.get("item"):
            was_in_use, like = item.in_use, item.gear.get("like", "") if item.gear else item.name
            if was_in_use:
                self.patient.let_go(item)
            item.name, item.note, item.gear = gear.name, data["note"], stored(gear, like)
            item.change(self.edits.get("count", item.count) - item.count)
        elif data["count"]:
            figures = stored(gear, gear.name)
            was_in_use, item = False, Item.stow(self.who, data["count"], "", gear.name, data["note"], figures)
        else:
            raise Refusal("Make at least one.", "count")
        self.who.tell(lines.GEAR_DESCRIBED, name=gear.name, number=item.count, summary=gear.summary)
        if was_in_use and item.count:
            self.patient.use_gear(item, on=True)


@register
class WeaponFigures(GearFigures, WeaponFields):
    slug = "weapon"
    title = "Invent a weapon"


@register
class ArmorFigures(GearFigures, ArmorFields):
    slug = "armor"
    title = "Invent a piece of armor"
