"""The GM's corrections to a wound or an Injury (T12)."""

from typing import Any

from campaign.forms.fields import Name, Number, Span, flag
from campaign.play.action import register
from health.darkmaster.forms import CorrectFigures
from health.darkmaster.wounds.actions.harm import MOST_BLEEDING, MOST_PENALTY
from health.forms import part_field


@register
class CorrectWound(CorrectFigures):
    slug = "correct_wound"
    title = "Correct a wound"

    rate = Number(0, MOST_BLEEDING, label="HP lost each round", help_text="0 removes the wound.")
    name = part_field()
    stanched = flag("Stanched")

    def prepare(self) -> None:
        super().prepare()
        self.show(self.fixed("wound", self.patient.wounds), "rate", "name", "stanched")

    def correct(self, edits: dict[str, Any]) -> str:
        wound = self.cleaned_data["wound"]
        wound.rate, wound.stanched = edits.get("rate", wound.rate), edits.get("stanched", wound.stanched)
        wound.name = edits.get("name", wound.name)
        if not wound.rate:
            self.patient.wounds.remove(wound)
        return "Bleeding"


@register
class CorrectInjury(CorrectFigures):
    slug = "correct_injury"
    title = "Correct an Injury"

    name = Name(label="What it is", required=False)
    penalty = Number(0, MOST_PENALTY, either_sign=True, help_text="0 removes it.")
    treated = flag("Treated")
    lingering = flag("Lingering")
    time_left = Span(label="Time left in this stage", help_text="At rest outside a Haven, with no herbs.")
    lift_bars = flag("Let healers who failed try again")

    def prepare(self) -> None:
        super().prepare()
        injury = self.fixed("injury", self.patient.injuries)
        self.show(injury, "name", "penalty", "treated", "lingering", "time_left")
        if not injury.bars:
            del self.fields["lift_bars"]

    def correct(self, edits: dict[str, Any]) -> str:
        injury = self.cleaned_data["injury"]
        was = str(injury)
        injury.name = edits.get("name", injury.name)
        injury.lingering = edits.get("lingering", injury.lingering)
        injury.reassess(edits.get("penalty", injury.penalty), edits.get("treated", injury.treated))
        if edits.get("lift_bars"):
            injury.bars.clear()
        if "time_left" in edits:
            injury.set_time_left(edits["time_left"])
        return was
