from typing import Any

from django.db import models

from campaign.lines import LineKind
from campaign.models import State
from campaign.play.party import Party
from characters.models.pack import USUAL_GEAR, SharedItem, Stack
from health.darkmaster.hero.armory import ARMOR, WEAPONS, Armor, Weapon, listed_as, stored

CHANGED = LineKind(
    "darkmaster.pattern_changed", "The GM changes the figures of every {name}.", "{summary}", rule="H7"
)


class Pattern(State):
    """The GM's figures for a weapon or armor of the tables.

    Things in packs carry a copy, so that no page has to load these."""

    on_demand = True

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    # As a thing in a pack holds them.
    gear = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def of(party: Party, name: str) -> "Pattern":
        return next((one for one in party.all(Pattern) if one.name == name), None) or Pattern(name=name)

    @staticmethod
    def listed(party: Party, rows: dict[str, Any]) -> dict[str, Any]:
        """`WEAPONS` or `ARMOR` as this campaign has them."""
        own = {one.name: one.figures for one in party.all(Pattern)}
        return {name: own.get(name, row) for name, row in rows.items()}

    @property
    def figures(self) -> Weapon | Armor:
        own = {name: value for name, value in self.gear.items() if name not in ("kind", "like")}
        return (WEAPONS.get(self.name) or ARMOR[self.name])._replace(**own)

    def change(self, party: Party, figures: Weapon | Armor) -> None:
        """Things of this name follow, unless they have figures of their own."""
        was, self.gear = self.gear, stored(figures, self.name)
        party.all(Pattern)[:] = [one for one in party.all(Pattern) if one is not self or self.gear]
        if self.gear and not was:
            party.add(self)
        party.log.tell(CHANGED, name=self.name, summary=figures.summary)
        for shared in party.all(SharedItem):
            if self._is_pattern_of(shared, was):
                shared.gear = self.gear
        for character in party.characters:
            for item in [item for item in character.items if self._is_pattern_of(item, was)]:
                item.gear = self.gear
                patient: Any = character.patient
                if item.in_use and getattr(figures, "hands", 1) == 2 and patient.has_lost("arm"):
                    patient.let_go(item)

    def _is_pattern_of(self, item: Stack, gear: dict[str, Any]) -> bool:
        row = listed_as(item.name)
        return bool(row and row.name == self.name and item.gear == gear)


def _usual_gear(item: Stack) -> dict[str, Any]:
    row = item.party.campaign.ruleset_key == Pattern._meta.app_label and listed_as(item.name)
    return Pattern.of(item.party, row.name).gear if row else {}


USUAL_GEAR.append(_usual_gear)
