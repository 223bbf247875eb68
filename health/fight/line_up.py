"""The two sides of a fight, as one member sees them."""

from typing import NamedTuple

from campaign.models import Member
from campaign.play.party import Party
from characters.models import Character
from health.fight.rules import rules_of
from health.models import Mark, Patient, patient_of


class LineUpRow(NamedTuple):
    character: Character
    patient: Patient
    mine: bool
    acted: bool
    fallen: bool
    # The member can attack with this one, or if it is a foe of theirs, attack it.
    attacks: bool
    # F10: 1 strikes first in melee, and equals share a number.
    order: str


class Side(NamedTuple):
    standing: list[LineUpRow]
    folded: list[LineUpRow]

    @property
    def is_partly_hidden(self) -> bool:
        return any(one.character.hidden for one in self.standing + self.folded)


def is_away(character: Character) -> bool:
    return character.waits or bool(character.apart)


def line_up(party: Party, member: Member, present: list[Character]) -> tuple[Side, Side]:
    """The heroes and the foes. A hero who is down stays in view, since someone must see to them."""
    rules = rules_of(party)
    fallen = {one.pk for one in present if patient_of(one).is_down}
    able = [one for one in present if one.pk not in fallen and rules.may_attack(one.patient)]
    armed = {one.pk for one in able if one.is_run_by(member) and not one.waits}
    precedence = {one.pk: rules.precedence(one.patient) for one in able if not (one.hidden or is_away(one))}
    ranks = sorted({one for one in precedence.values() if one is not None}, reverse=True)
    heroes, foes = Side([], []), Side([], [])
    for one in present:
        own = precedence.get(one.pk)
        order = "" if own is None else str(ranks.index(own) + 1)
        mine, acted = one.is_run_by(member), Mark.Key.ACTED in Mark.keys(one)
        attacks = one.pk in armed if mine else one.foe and bool(armed) and not one.dead
        fighter = LineUpRow(one, patient_of(one), mine, acted, one.pk in fallen, attacks, order)
        if one.foe:
            (foes.folded if fighter.fallen else foes.standing).append(fighter)
        else:
            (heroes.folded if one.dead or is_away(one) else heroes.standing).append(fighter)
    return heroes, foes
