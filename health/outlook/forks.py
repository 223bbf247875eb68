"""Copies of the party to look ahead on, holding no more than is needed or may be seen."""

import copy
from collections.abc import Collection, Hashable
from typing import Any

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.models import Member
from campaign.play.action import Action
from campaign.play.log import Log, LogLine
from campaign.play.party import Party
from characters.models import Character
from health.outlook.prognosis import prognosis_for
from health.passing_time import Dated
from health.road.food import share_out


def mystery(character: Character, member: Member) -> str:
    """What keeps `member` from looking ahead for this character, whose future would give it away."""
    return "" if member.is_gm else prognosis_for(character.party).mystery(character.patient)


def in_view(party: Party, member: Member) -> list[Character]:
    """Those whose figures, and whose future, `member` may know."""
    return [one for one in party.visible_to(member) if member.is_gm or not (one.foe or mystery(one, member))]


def on_stage(party: Party, member: Member) -> list[Character]:
    return [one for one in party.visible_to(member) if not (one.foe or one.dead or one.waits)]


def patients_for(party: Party, member: Member) -> list[Character]:
    """Those whose recovery `member` is told about."""
    return [one for one in on_stage(party, member) if not mystery(one, member)]


def unforeseeable(party: Party, member: Member) -> list[str]:
    """A sentence for each who is left out of that."""
    found = ((one, mystery(one, member)) for one in on_stage(party, member))
    return [f"There is no telling what {name} will do to {one}." for one, name in found if name]


def packs_at_hand(character: Character) -> list[Character]:
    others = (one for one in character.party.characters if not (one.hidden or one.foe or one.waits))
    return [character, *(one for one in others if one.apart == character.apart)]


def narrowed(party: Party, characters: Collection[Character]) -> Party:
    """The same rows, less the other characters. Fork it before running any rule on it."""
    view = copy.copy(party)
    kept = set(map(id, characters))
    view.roots = party.roots | {Character: [one for one in party.characters if id(one) in kept]}
    return view


def involved(action: Action) -> list[Character]:
    """The characters that a valid form names, and any that it could reach through a row such as a chase."""
    roots = [row.root for row in action.named_rows]
    others = (row for _, rows in narrowed(action.party, []).walk() for row in rows)
    links = [getattr(row, name) for row in others for name in row.linked]
    return [one for one in roots + links if isinstance(one, Character)]


def stand_in(action: Action, others: Collection[Character] = (), **changed: Any) -> Action:
    """A valid form, ready to run on a fork of only the characters that it involves, and `others`."""
    double = copy.copy(action)
    double.cleaned_data = action.cleaned_data | changed
    double.party = fork = narrowed(action.party, [*involved(double), *others]).fork()
    if action.moves_time:
        share_out(action.party, fork)
    double.cleaned_data = {name: fork.twin(value) for name, value in double.cleaned_data.items()}
    return double


def rehearse(action: Action, dice: Dice, others: Collection[Character] = (), **changed: Any) -> Party:
    double = stand_in(action, others, **changed)
    double.party.log = Totals(double.party.campaign)
    double.run(dice)
    keep_loaded(action.party, double.party)
    return double.party


def keep_loaded(party: Party, fork: Party) -> None:
    """What this fork had to fetch, the next will find loaded."""
    for model in fork.roots:
        if model not in fork.in_part:
            party.all(model)


class Totals(Log):
    """Adds up what the chronicle tells day by day."""

    def tally(self, kind: LineKind, key: Hashable, *args: Any, **details: Any) -> None:
        super().tally(kind, key.key if isinstance(key, Dated) else key, *args, **details)


class Untallied(Log):
    """Leaves out the running totals of passing time."""

    def tally(self, *args: Any, **details: Any) -> None:
        pass


def told_to(member: Member, fork: Party) -> list[LogLine]:
    return [told for told in fork.log.lines if member.is_gm or not told.secret]
