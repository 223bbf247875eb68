"""The order of a round (F10), and the bestiary."""

from health.fight.rules import FightRules


class Fights(FightRules):
    phases = (
        "Declare",
        "Move",
        "Prepared spells",
        "Loaded missiles",
        "Melee",
        "Other missiles",
        "Other spells",
        "Other actions",
    )
    dice_example = "d100oe+25"

    def bestiary(self, party: object) -> dict:
        return {}

    def own_creatures(self, party: object) -> list:
        return []
