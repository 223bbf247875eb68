"""What a ruleset supplies to the round and the bestiary, in its module `fight_rules`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from campaign.models.rulesets import module_of
from campaign.play.party import Party
from characters.models import Character


class FightRules:
    phases: Sequence[str] = ()
    dice_example = "2d8+5"

    def may_attack(self, patient: Any) -> bool:
        return False

    def precedence(self, patient: Any) -> tuple[int, ...] | None:
        """The greater strikes first in melee. None for one who has no place in that order."""
        return None

    def bestiary(self, party: Party) -> Mapping[str, Any]:
        """The creatures by name, as the template `stat_block` takes them."""
        raise NotImplementedError

    def creature_names(self, campaign_id: int) -> Iterable[str]:
        """The bestiary's keys, for a search, which loads no party."""
        raise NotImplementedError

    def own_creatures(self, party: Party) -> Sequence[Any]:
        """The rows of those that the GM has made, for the action `creature`."""
        raise NotImplementedError

    def embody(self, character: Character, creature: Any) -> None:
        """Give a new character a creature's sheet."""
        raise NotImplementedError


def fight_rules(ruleset: str) -> FightRules:
    return module_of(ruleset, "fight_rules").RULES


def rules_of(party: Party) -> FightRules:
    return fight_rules(party.campaign.ruleset_key)
