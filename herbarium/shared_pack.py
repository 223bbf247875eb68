"""What a pack holds, whether it is a character's or the party's."""

from collections.abc import Sequence
from typing import Any

from campaign.play.party import Party
from characters.models import Character, SharedItem
from characters.models.character import Carrier
from characters.models.pack import Stack
from herbarium.models import SharedDose
from herbarium.models.dose import Picked, bundles

# Each kind of thing and its number, by the key that a form names it with.
Contents = dict[str, tuple[Any, int]]


class SharedPack(Carrier):
    """The party's, as `user` draws on it."""

    def __init__(self, user: Character) -> None:
        self.items, self.doses = user.party.all(SharedItem), user.party.all(SharedDose)
        self.user = user

    def __str__(self) -> str:
        return "the party’s pack"


def within_reach(*characters: Character) -> list[SharedPack]:
    """The party's pack, if any of them may draw on it. A hidden character would be betrayed by that."""
    for one in characters:
        if not (one.foe or one.hidden or one.apart or one.waits):
            return [SharedPack(one)]
    return []


def holding(pack: Carrier, number: int) -> str:
    """For a list of who has some: "Ann 2 and 3 in the party’s pack"."""
    return f"{number} in {pack}" if isinstance(pack, SharedPack) else f"{pack} {number}"


def packs_for(*characters: Character) -> list[Character | SharedPack]:
    """T10: where their supplies come from, in order."""
    return [*{id(one): one for one in characters}.values(), *within_reach(*characters)]


def contents(items: Sequence[Stack], doses: Sequence[Picked]) -> Contents:
    stacks: Contents = {f"item-{one.ref}": (one, one.count) for one in items}
    return stacks | {f"dose-{dose.ref}": (dose, count) for dose, count in bundles(doses)}


def shared_contents(party: Party) -> Contents:
    return contents(party.all(SharedItem), party.all(SharedDose))
