from collections.abc import Mapping, Sequence

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.models import Member
from campaign.play.party import Party
from campaign.play.script import Script
from characters.models import Character
from health.battleaxe import sample
from health.battleaxe.models import Patient
from health.battleaxe.models.care import SPENT
from health.road.food import RATION, RATION_NAMES
from herbarium.models import Kind

EXPOSED = LineKind(
    "battleaxe.exposed", "{names:and} may catch {disease} here: you decide.", secret=True, rule="D31"
)


class Battleaxe:
    key = "battleaxe"
    name = "Battle-axe"
    summary = "A grid of stamina and wounds, with falls, running and chases"
    supplies: Mapping[str, str] = {RATION: "Ration"}
    supply_names: Mapping[str, tuple[str, int]] = RATION_NAMES
    stocked: Sequence[str] = (RATION,)
    spent = SPENT
    herb_kinds: Sequence[str] = Kind.values
    activities: Mapping[str, str] = {
        "rest": "pottering, with the hurt part spared",
        "light": "using the hurt part, short of exercise",
        "strenuous": "walking, riding or fighting",
    }
    effect_conditions: Mapping[str, str] = {
        key: Patient.CONDITIONS[key] for key in ("stunned", "prone", "unconscious", "dying")
    }
    gm_pages: Mapping[str, str] = {}
    renumbered: Mapping[str, str] = dict.fromkeys(("D26", "D29", "D30", "D31"), "B18") | dict.fromkeys(
        ("R3", "R5", "R6", "R7"), "B22"
    )

    def set_up(self, party: Party) -> None:
        """A campaign starts with nothing of this ruleset's."""

    def poisons(self, party: Party, member: Member) -> Mapping[str, str]:
        return {}

    def diseases(self, party: Party) -> Mapping[str, str]:
        return {}

    def infect(self, party: Party, characters: Sequence[Character], disease: str, dice: Dice) -> None:
        """The game has no rules for disease, so the GM is reminded."""
        if characters:
            party.log.tell(EXPOSED, names=characters, disease=disease)

    def play_sample(self, script: Script) -> None:
        sample.play(script)
