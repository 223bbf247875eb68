"""How far the rations go for those who rest, and find no more (R5)."""

from typing import NamedTuple, cast

from campaign.play.party import Party
from campaign.time.clock import DAY, NEVER, until_midnight
from characters.models import Character
from health.road import food
from health.road.models.larder import Larder
from health.road.models.traveller import Traveller


class Mess(NamedTuple):
    """Those who eat from the same packs. They eat in turn until the last ration is gone, whoever has it."""

    eaters: list[Character]
    rations: int
    # The first midnight that takes one.
    start: int

    @classmethod
    def of_party(cls, party: Party, scene: str) -> "Mess":
        eaters = [one for one in food.company(party) if _traveller(one).eats_rations_in(scene)]
        start = party.now + until_midnight(party.now) + DAY * Larder.has_food_for(party, party.now + 1)
        return cls(eaters, food.carried(party) if eaters else 0, start)

    @classmethod
    def of(cls, character: Character, scene: str) -> "Mess":
        """`scene` is the party's."""
        party = character.party
        if not _traveller(character).eats_rations_in(character.apart or scene):
            return cls([], 0, NEVER)
        if character.apart:
            return cls([character], food.count_in(character.items), party.now + until_midnight(party.now))
        return cls.of_party(party, scene)

    def share(self, character: Character) -> int:
        if character not in self.eaters:
            return 0
        each, odd = divmod(self.rations, len(self.eaters))
        return each + (self.eaters.index(character) < odd)

    def hinders_at(self, character: Character | None = None) -> int:
        """When a missed meal first holds up this one's recovery, or else anyone's."""
        hindered = [one for one in self.eaters if character in (None, one) and _traveller(one).HUNGER_HARMS]
        return min((self.start + DAY * self.share(one) for one in hindered), default=NEVER)

    def short_by(self, moment: int, character: Character | None = None) -> int:
        """The rations that it lacks to eat until then, if that would hinder them."""
        if moment < self.hinders_at(character):
            return 0
        return len(self.eaters) * ((moment - self.start) // DAY + 1) - self.rations


def _traveller(character: Character) -> Traveller:
    return cast(Traveller, character.patient)
