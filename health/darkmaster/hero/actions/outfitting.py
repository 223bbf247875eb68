"""The gear that a new hero starts with."""

from django import forms

from campaign.forms.fields import Number, flag
from campaign.words import capital, signed
from characters.models import Item
from health.darkmaster.fight.models.pattern import Pattern
from health.darkmaster.hero.armory import ARMOR, COMBAT_SKILLS, SLOTS, UNARMED, WEAPONS
from health.darkmaster.hero.forms import Developing
from health.darkmaster.models import Patient
from health.darkmaster.supplies import KIT_USES

HELD = {"weapon": "In hand", "spare": "Spare"}
WORN = {f"wears_{slot}": slot for slot in SLOTS}
FIRST_AID = ("kit", "bandages")


class Outfitting(Developing):
    kit = flag(f"A Healer’s Kit ({KIT_USES} uses)")
    bandages = Number(0, 100, required=False)

    def offer_gear(self) -> None:
        by_skill = {
            skill.title(): {n: n for n, one in WEAPONS.items() if one.skill == skill and n not in UNARMED}
            for skill in COMBAT_SKILLS
        }
        for name, label in HELD.items():
            self.fields[name] = forms.ChoiceField(
                label=label, choices={"": "Nothing"} | by_skill, required=False
            )
        for name, slot in WORN.items():
            pieces = {"": "Nothing"} | {n: n for n, piece in ARMOR.items() if piece.slot == slot}
            self.fields[name] = forms.ChoiceField(label=slot.title(), choices=pieces, required=False)

    def outfit(self, hero: Patient) -> None:
        hero.outfit(*([chosen for name in names if (chosen := self.answer(name))] for names in (HELD, WORN)))
        supplies = {"kit": KIT_USES * self.answer("kit"), "bandage": self.answer("bandages")}
        for supply, count in supplies.items():
            if count:
                Item.stow(hero.character, count, supply)

    def weapon_rows(self) -> list[tuple[forms.BoundField, str]]:
        """Each field, with what its choice gives."""
        chosen = {name: Pattern.listed(self.party, WEAPONS).get(self.answer(name)) for name in HELD}
        return [
            (
                self[name],
                f"{signed(self.hero.weapon_bonus(one).bonus)} to attack. {one.summary}" if one else "",
            )
            for name, one in chosen.items()
        ]

    def armor_rows(self) -> list[tuple[forms.BoundField, str]]:
        chosen = {name: Pattern.listed(self.party, ARMOR).get(self.answer(name)) for name in WORN}
        return [(self[name], capital(piece.summary) if piece else "") for name, piece in chosen.items()]
