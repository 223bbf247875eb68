"""The saves that an infected place calls for (D31). Players learn of them only by falling ill."""

from collections.abc import Iterable
from typing import Any

from campaign.dice import Check, Dice, Roll
from campaign.play.party import Party
from health.darkmaster.afflictions.models.affliction import Affliction


class BehindTheScreen(Dice):
    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self.dice = dice

    def check(self, check: Check, secret: bool = False) -> Roll:
        return self.dice.check(check, secret=True)


def carried_by_places(party: Party) -> dict[str, Affliction]:
    """A place is no creature, so its disease needs a level of its own."""
    return {one.key: one for one in party.all(Affliction) if one.kind == "disease" and one.level is not None}


def infect(party: Party, characters: Iterable[Any], key: str, dice: Dice) -> None:
    if not (disease := carried_by_places(party).get(key)):
        return
    log = party.log
    for character in characters:
        patient, lines, offers = character.patient, len(log.lines), len(log.offers)
        if patient.disease_immune or patient.bout_of(disease):
            continue
        bout = patient.new_bout(disease, None)
        resisted = bout.resist(BehindTheScreen(dice), [])
        for line in log.lines[lines:]:
            line.secret = True
        del log.offers[offers:]
        if not resisted:
            dice.sprang_a_secret = True
            bout.take_hold(dice)
            disease.met |= not character.hidden
            dice.rolled_openly |= not character.hidden
