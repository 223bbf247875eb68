"""The GM's changes to a weapon or armor of the tables, for the whole campaign."""

from typing import Any, ClassVar

from django import forms
from django.http import Http404

from campaign.dice import Dice
from campaign.forms.fields import flag
from campaign.models.event import EVERYONE
from campaign.play.action import register
from campaign.refusal import Refusal
from health.darkmaster.fight.models.pattern import Pattern
from health.darkmaster.hero.actions.gear_figures import ArmorFields, GearFields, WeaponFields
from health.darkmaster.hero.armory import ARMOR, UNARMED, WEAPONS


class TableRow(GearFields):
    intro = "It holds for this campaign. Those in packs follow, unless they have figures of their own."
    gm_only = True
    rows: ClassVar[dict[str, Any]]
    # What a row cannot change. A piece that moved to another slot could be worn with a second there.
    fixed_figures = ("slot", "venom", "when")

    name = forms.CharField(widget=forms.HiddenInput)
    restore = flag("Go back to the stock figures")

    def figures(self) -> Any:
        if (name := self.asked.get("name", "")) not in self.rows.keys() - UNARMED:
            raise Http404
        self.title = f"Every {name}"
        return Pattern.of(self.party, name).figures

    def prepare(self) -> None:
        super().prepare()
        for name in self.fixed_figures:
            self.fields.pop(name, None)
        self.order_fields([name for name in self.fields if name != "restore"])

    def perform(self, dice: Dice) -> None:
        pattern = Pattern.of(self.party, self.cleaned_data["name"])
        figures = self.rows[pattern.name] if self.cleaned_data["restore"] else self.described()
        if figures == pattern.figures:
            raise Refusal("Nothing was changed.")
        pattern.change(self.party, figures)

    @property
    def subjects(self) -> set[str]:
        """Anyone who takes one up later has read it."""
        return {EVERYONE}


@register
class WeaponRow(TableRow, WeaponFields):
    slug = "weapon_row"
    rows = WEAPONS


@register
class ArmorRow(TableRow, ArmorFields):
    slug = "armor_row"
    rows = ARMOR
