from collections.abc import Mapping, Sequence

from campaign.dice import Dice
from campaign.forms.fields import flag
from campaign.models import Member
from campaign.models.rulesets import HouseRule
from campaign.play.party import Party
from campaign.play.script import Script
from campaign.words import titled
from characters.models import Character
from health.darkmaster import sample
from health.darkmaster.afflictions import infection
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.afflictions.stock import STOCK_AFFLICTIONS
from health.darkmaster.hero.models.vitals import TIMED_CONDITIONS
from health.darkmaster.supplies import OTHER_NAMES, SPENT, SUPPLIES
from health.road.food import RATION
from herbarium.models import Kind
from herbarium.models.dose import UNKNOWN_POISON

HOUSE_RULES = [
    HouseRule(
        "saves_win_ties",
        False,
        lambda: flag("Saves win ties", "When this is off, a save must beat its difficulty."),
    )
]


class Darkmaster:
    key = "darkmaster"
    name = "Darkmaster"
    summary = "Hit Points, Bleeding, Injuries and poison, for Against the Darkmaster"
    supplies: Mapping[str, str] = SUPPLIES
    supply_names: Mapping[str, tuple[str, int]] = OTHER_NAMES
    stocked: Sequence[str] = (RATION, "bandage", "kit")
    spent = SPENT
    herb_kinds: Sequence[str] = Kind.values
    activities: Mapping[str, str] = {
        "rest": "sleeping or lying up",
        "light": "slow travel or light work",
        "strenuous": "fighting or a full day’s march",
    }
    effect_conditions: Mapping[str, str] = titled(TIMED_CONDITIONS)
    gm_pages: Mapping[str, str] = {"Poisons and diseases": "afflictions", "Attack tables": "fight_tables"}
    renumbered: Mapping[str, str] = {}

    def set_up(self, party: Party) -> None:
        for key, course in STOCK_AFFLICTIONS.items():
            party.add(Affliction(key=key, known=True, **course))

    def poisons(self, party: Party, member: Member) -> Mapping[str, str]:
        poisons = [one for one in party.all(Affliction) if one.kind == "poison"]
        named = {one.key: one.name for one in poisons if member.is_gm or one.known}
        # The key of a stock poison spells out its name.
        met = [one.key for one in poisons if one.met and one.key not in (*named, *STOCK_AFFLICTIONS)]
        return named | dict.fromkeys(met, UNKNOWN_POISON)

    def diseases(self, party: Party) -> Mapping[str, str]:
        return {key: one.name for key, one in infection.carried_by_places(party).items()}

    def infect(self, party: Party, characters: Sequence[Character], disease: str, dice: Dice) -> None:
        infection.infect(party, characters, disease, dice)

    def play_sample(self, script: Script) -> None:
        sample.play(script)
