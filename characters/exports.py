from typing import Any

from campaign.archive.tables import Table, every_row, register
from campaign.archive.values import Rule
from characters.models import Character, Counter, FormerPortrait, Item, SharedItem

# What each ruleset takes for a weapon's or armor's figures.
GEAR_RULES: list[Rule] = []


def _is_gear(figures: Any) -> bool:
    return figures == {} or any(rule(figures) for rule in GEAR_RULES)


register(
    Table(
        Character,
        # Without its figures a foe is only a name, which the chronicle already has.
        for_players=lambda rows, member: Character.objects.visible_to(member).filter(foe=False),
        gm_fields=("gm_notes",),
    ),
    *(Table(model, for_players=every_row, rules={"gear": _is_gear}) for model in (Item, SharedItem)),
    Table(Counter, for_players=every_row),
    Table(FormerPortrait, path="character__campaign"),
)
