"""What a pack holds, whether it is a character's or the party's."""

from collections.abc import Sequence
from typing import Any

from campaign.play.party import Party
from characters.models import SharedItem
from characters.models.pack import Stack
from herbarium.models import SharedDose
from herbarium.models.dose import Picked, bundles

# Each kind of thing and its number, by the key that a form names it with.
Contents = dict[str, tuple[Any, int]]


def contents(items: Sequence[Stack], doses: Sequence[Picked]) -> Contents:
    stacks: Contents = {f"item-{one.ref}": (one, one.count) for one in items}
    return stacks | {f"dose-{dose.ref}": (dose, count) for dose, count in bundles(doses)}


def shared_contents(party: Party) -> Contents:
    return contents(party.all(SharedItem), party.all(SharedDose))
