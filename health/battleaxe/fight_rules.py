"""The bestiary. A round has no phases here."""

from campaign.play.party import Party
from campaign.words import fold
from characters.models import Character
from health.battleaxe.models import Creature
from health.fight.rules import FightRules


class Fights(FightRules):
    def bestiary(self, party: Party) -> dict[str, Creature]:
        return {one.name: one for one in sorted(party.all(Creature), key=lambda one: fold(one.name))}

    def creature_names(self, campaign_id: int) -> list[str]:
        return list(Creature.objects.filter(campaign=campaign_id).values_list("name", flat=True))

    def own_creatures(self, party: Party) -> list[Creature]:
        return party.all(Creature)

    def embody(self, character: Character, creature: Creature) -> None:
        creature.embody(character)


RULES = Fights()
