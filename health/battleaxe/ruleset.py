from collections.abc import Mapping, Sequence

from campaign.models import Member
from campaign.play.party import Party
from campaign.play.script import Script
from health.battleaxe import sample
from health.battleaxe.models import Patient
from herbarium.models import Kind


class Battleaxe:
    key = "battleaxe"
    name = "Battle-axe"
    summary = "A grid of stamina and wounds, with falls, running and chases"
    supplies: Mapping[str, str] = {}
    supply_names: Mapping[str, tuple[str, int]] = {}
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
    renumbered: Mapping[str, str] = dict.fromkeys(("D26", "D29", "D30"), "B18")

    def set_up(self, party: Party) -> None:
        """A campaign starts with nothing of this ruleset's."""

    def poisons(self, party: Party, member: Member) -> Mapping[str, str]:
        return {}

    def play_sample(self, script: Script) -> None:
        sample.play(script)
