"""The order of a round (F10), and the bestiary."""

from django.db.models import QuerySet

from campaign.models.prepared import prepared
from campaign.play.party import Party
from campaign.words import fold
from characters.models import Character
from health.darkmaster.fight.models.creature import Creature, bestiary
from health.darkmaster.fight.stats import STOCK, Figures
from health.darkmaster.hero.armory import LENGTHS
from health.darkmaster.models import Patient
from health.fight.rules import FightRules


@prepared(Creature)
def _creatures(campaign_id: int) -> QuerySet[Creature]:
    return Creature.objects.filter(campaign=campaign_id)


class Fights(FightRules):
    phases = (
        "Declare",
        "Move",
        "Prepared spells",
        "Loaded missiles",
        "Melee",
        "Other missiles",
        "Other spells",
        "Other actions",
    )
    dice_example = "d100oe+25"

    def may_attack(self, patient: Patient) -> bool:
        return patient.can_attack

    def precedence(self, patient: Patient) -> tuple[int, int] | None:
        arm = next((one for one in patient.arms if not one.weapon.is_ranged), None)
        return (LENGTHS.index(arm.weapon.length), arm.cmb - patient.parry) if arm else None

    def bestiary(self, party: Party) -> dict[str, Figures]:
        return bestiary(party)

    def creature_names(self, campaign_id: int) -> list[str]:
        own = (row.name for row in _creatures(campaign_id))
        return list({fold(name): name for name in (*STOCK, *own)}.values())

    def own_creatures(self, party: Party) -> list[Creature]:
        return party.all(Creature)

    def embody(self, character: Character, creature: Figures) -> None:
        character.patient = patient = Patient(character=character)
        patient.become(creature)


RULES = Fights()
