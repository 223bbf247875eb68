"""For the GM: what staying in an infected place would risk (D31)."""

import math
from typing import NamedTuple

from campaign.models import Member
from campaign.play.party import Party
from campaign.time.clock import DAY
from characters.models import Character
from health.outlook.dice import Checking, branches
from health.outlook.forks import keep_loaded, narrowed
from herbarium.models import Area, Infection


class Contagion(NamedTuple):
    place: Area | None
    disease: str
    # Of the next saves. The others follow a day apart.
    at: int
    # For each who makes one: the chance of failing it.
    chances: dict[Character, float]

    def chance_by(self, moment: int) -> float:
        """That any of them has caught it."""
        days = max(0, (moment - self.at) // DAY + 1)
        return 1 - math.prod(1 - chance for chance in self.chances.values()) ** days


def contagion_for(party: Party, member: Member) -> Contagion | None:
    if not (infection := member.is_gm and Infection.around(party)):
        return None
    if not (disease := party.campaign.ruleset.diseases(party).get(infection.disease)):
        return None
    chances = {one: chance for one in infection.exposed if (chance := _daily_chance(infection, one))}
    place = next((one for one in party.all(Area) if one.here), None)
    return Contagion(place, disease, party.now + infection.left, chances)


def _daily_chance(infection: Infection, character: Character) -> float:
    chance = 0.0
    for dice in branches(Checking):
        fork = narrowed(character.party, [character]).fork(whole=True)
        fork.twin(infection).strike(dice)
        keep_loaded(character.party, fork)
        chance += dice.chance * dice.has_failed()
    return chance
