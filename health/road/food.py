"""The party's rations (R3, R5)."""

from typing import Any

from campaign.play.party import Party
from campaign.time.clock import Scene
from campaign.words import count
from characters.models import Character, Item, SharedItem
from health.road.models.larder import Larder
from herbarium.models.area import FORAGED_FOOD

RATION = "ration"
LOW_DAYS = 2
RATION_NAMES = dict.fromkeys(
    ("trail ration", "iron ration", "travel ration", "day of food", "days of food", FORAGED_FOOD),
    (RATION, 1),
)


def company(party: Party) -> list[Character]:
    """Who travels, eats and camps together. Counting a hidden character would betray them."""
    return [
        one for one in party.characters if not (one.foe or one.dead or one.apart or one.waits or one.hidden)
    ]


def eaters(party: Party) -> list[Character]:
    return [one for one in company(party) if not one.needs_no_food]


def rations_in(pack: list[Any]) -> list[Any]:
    return [one for one in pack if one.as_supply[0] == RATION]


def count_in(pack: list[Any]) -> int:
    return sum(stack.count for stack in rations_in(pack))


def carried(party: Party) -> int:
    return count_in(party.all(SharedItem) + [item for one in company(party) for item in one.items])


def next_ration(character: Character) -> Item | SharedItem | None:
    """Their own, else the party's pack's, else that of whoever has most."""
    party = character.party
    found = rations_in(character.items)
    if not (found or character.apart):
        packs = (one.items for one in company(party))
        found = rations_in(party.all(SharedItem)) or rations_in(max(packs, key=count_in, default=[]))
    return found[0] if found else None


def days_of_food(party: Party) -> int | None:
    """How many midnights will find everyone a meal. None if nobody draws on the packs."""
    if not (mouths := len(eaters(party))):
        return None
    return carried(party) // mouths + Larder.has_food_for(party, party.now + 1)


def running_low(party: Party) -> str:
    """What the party has left, if it is time to think of more."""
    if party.campaign.scene in (Scene.HAVEN, Scene.FIGHT) or not Larder.draws_on_packs(party):
        return ""
    days = days_of_food(party)
    if days is None or days > LOW_DAYS or Larder.has_food_for(party, party.now + 1):
        return ""
    return f"the party has food for {count(days, 'day')}" if days else "the party lacks food for tonight"


def share_out(party: Party, fork: Party) -> None:
    """A fork of only some of the party takes their share of its rations, since the rest would eat too."""
    if not Larder.draws_on_packs(party) or len(company(fork)) == len(company(party)) or not eaters(fork):
        return
    share = carried(party) // len(eaters(party))
    for one in company(fork):
        leave_only(one, 0 if one.needs_no_food else share)


def leave_only(character: Character, rations: int) -> None:
    """On a fork: so many in their own pack, and none in the party's."""
    character.party.all(SharedItem).clear()
    character.items[:] = [item for item in character.items if not rations_in([item])]
    if rations:
        character.items.append(Item(character=character, supply=RATION, count=rations))
