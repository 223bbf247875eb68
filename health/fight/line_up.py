"""The two sides of a fight, as one member sees them."""

from typing import NamedTuple

from campaign.models import Member
from campaign.play.party import Party
from characters.models import Character
from health.fight.rules import rules_of
from health.models import Mark, Patient, patient_of

FALLEN = {"dead", "incapacitated", "unconscious"}


class Fighter(NamedTuple):
    character: Character
    patient: Patient
    mine: bool
    acted: bool
    fallen: bool
    # F10: 1 strikes first in melee, and equals share a number.
    order: str


class Side(NamedTuple):
    standing: list[Fighter]
    folded: list[Fighter]

    @property
    def is_partly_hidden(self) -> bool:
        return any(one.character.hidden for one in self.standing + self.folded)


def line_up(party: Party, member: Member, present: list[Character]) -> tuple[Side, Side]:
    """The heroes and the foes. A hero who is down stays in view, since someone must see to them."""
    rules = rules_of(party)
    fallen = {one.pk for one in present if patient_of(one).conditions & FALLEN}
    striking = [one for one in present if not (one.pk in fallen or one.hidden or one.waits or one.apart)]
    precedence = {one.pk: rules.precedence(one.patient) for one in striking}
    ranks = sorted({one for one in precedence.values() if one is not None}, reverse=True)
    heroes, foes = Side([], []), Side([], [])
    for one in present:
        own = precedence.get(one.pk)
        order = "" if own is None else str(ranks.index(own) + 1)
        acted = Mark.Key.ACTED in Mark.keys(one)
        fighter = Fighter(one, patient_of(one), one.is_run_by(member), acted, one.pk in fallen, order)
        if one.foe:
            (foes.folded if fighter.fallen else foes.standing).append(fighter)
        else:
            (heroes.folded if one.dead or one.waits or one.apart else heroes.standing).append(fighter)
    # A player's own come first, which on a phone is all that fits.
    heroes.standing.sort(key=lambda fighter: not fighter.mine)
    return heroes, foes
