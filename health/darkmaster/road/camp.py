"""Finding a place for the night (R8)."""

from typing import Any

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.play.party import Party
from campaign.time.clock import Activity, Scene
from health.darkmaster.rolls import PARTIAL
from health.road.models.travel import PLAIN_D100, Ground
from health.road.models.traveller import travellers
from health.road.night import CampNight

GROUNDS = {"normal": 0, "exposed": -20, "dangerous": -30, "darklands": -50}
# By the least size of the party.
SIZES = {8: -40, 5: -20, 3: 0, 0: 20}
UNHELPED = -20

NIGHT_ROLL = LineKind("darkmaster.night_roll", "the night")
GOOD = LineKind("darkmaster.good_night", "It is a good night.", tone="good", rule="R8")
SLEEPS_NOT = LineKind("darkmaster.sleepless", "It is a sleepless night.", tone="bad", rule="R8")
MISHAP = LineKind("darkmaster.mishap", "A small mishap in camp, for you to tell.", secret=True, rule="R8")
BAD_NIGHT = LineKind(
    "darkmaster.bad_night", "{what}, for you to tell.", "d100 {face}", tone="bad", secret=True, rule="R8"
)
NIGHT_DIE = LineKind("darkmaster.night_die", "The die for a bad night is thrown.", "d100 {face}")


def _weary_all(party: Party) -> None:
    everyone: list[Any] = travellers(party)
    for one in everyone:
        one.become_weary()
        one.settle()


def _spring_ambush(party: Party) -> None:
    party.campaign.scene = Scene.UNSAFE.value


SLEEPLESS = CampNight(activity=Activity.LIGHT.value, scene=Scene.UNSAFE.value, then=_weary_all)
WORST_SLEEPLESS = 30
# By the highest face that brings each.
BAD_NIGHTS = {
    60: ("An accident while making camp", CampNight(hours=0, stops_travel=True)),
    90: ("An ambush after 8 hours", CampNight(hours=8, then=_spring_ambush, stops_travel=True)),
    100: ("A tainted place", CampNight(hours=0, stops_travel=True)),
}


def find_camp(party: Party, ground: str, dice: Dice, modifier: int = 0) -> CampNight:
    everyone: list[Any] = travellers(party)
    if not (able := [one for one in everyone if not one.helpless]):
        party.log.tell(SLEEPS_NOT)
        return SLEEPLESS
    leader = max(able, key=lambda one: one.skill("wandering").bonus + one.penalty)
    helpers = [one.character for one in able if one is not leader]
    leader.call_for_help(helpers)
    extras = [
        ("no help", UNHELPED * (not helpers)),
        (f"a party of {len(everyone)}", next(by for size, by in SIZES.items() if len(everyone) >= size)),
        (Ground(ground).label, GROUNDS[ground]),
        ("modifier", modifier),
    ]
    band = leader.character.roll(leader.skill_check("wandering", extras), dice, "R8").band
    if not band.failed:
        party.log.tell(GOOD)
        if band == PARTIAL:
            party.log.tell(MISHAP)
        return CampNight()
    face = dice.effect(PLAIN_D100, NIGHT_ROLL()).value
    if face <= WORST_SLEEPLESS:
        party.log.tell(NIGHT_DIE, face=face)
        party.log.tell(SLEEPS_NOT)
        return SLEEPLESS
    what, night = next(bad for highest, bad in BAD_NIGHTS.items() if face <= highest)
    party.log.tell(BAD_NIGHT, what=what, face=face)
    return night
