"""The saves that an infected place calls for (D31). Players learn of them only by falling ill."""

from collections.abc import Iterable
from typing import Any

from campaign.dice import Dice
from campaign.play.party import Party
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.afflictions.models.incubation import behind_the_screen


def carried_by_places(party: Party) -> dict[str, Affliction]:
    """A place is no creature, so its disease needs a level of its own."""
    return {one.key: one for one in party.all(Affliction) if one.kind == "disease" and one.level is not None}


def infect(party: Party, characters: Iterable[Any], key: str, dice: Dice) -> None:
    if not (disease := carried_by_places(party).get(key)):
        return
    for character in characters:
        patient = character.patient
        if patient.disease_immune or patient.bout_of(disease):
            continue
        if disease.onset:
            patient.expose(disease, None, dice, [])
            continue
        bout = patient.new_bout(disease, None)
        with behind_the_screen(party, dice) as hidden:
            resisted = bout.resist(hidden, [])
        if not resisted:
            dice.sprang_a_secret |= not character.hidden
            bout.take_hold(dice)
            disease.met |= not character.hidden
            dice.rolled_openly |= not character.hidden
