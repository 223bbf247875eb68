"""The GM's corrections to a poison or disease under way (T12)."""

from typing import Any

from campaign.dice import Dice
from campaign.forms.fields import Number, Span, flag
from campaign.lines import LineKind
from campaign.play.action import register
from health.darkmaster.forms import AboutPatient, CorrectFigures

ONSET_CHANGED = LineKind(
    "darkmaster.onset_changed",
    "{name} will {left:?show itself in {who} after {left:span}|never show itself in {who}}.",
    rule="T12",
    secret=True,
)


@register
class CorrectBout(CorrectFigures):
    slug = "correct_bout"

    ended = flag("End it")
    left = Span(label="This stage ends in")
    dying = Span(label="Dies of it in", required=False)
    care = Number(
        -100, 100, label="Modifier under care", required=False, help_text="Empty means not under care."
    )

    def prepare(self) -> None:
        super().prepare()
        bout = self.fixed("bout", self.patient.bouts)
        self.title = f"Correct {self.who}’s {bout}"
        self.show(bout, "left", "dying", "care")
        if bout.left is None:
            del self.fields["left"]

    def correct(self, edits: dict[str, Any]) -> object:
        bout = self.cleaned_data["bout"]
        for name in edits.keys() - {"ended"}:
            setattr(bout, name, edits[name])
        if edits.get("ended"):
            bout.end()
        return bout.noun

    def changes(self, edits: dict[str, Any]) -> object:
        return self.cleaned_data["bout"].veil(self.summary(edits))


@register
class CorrectOnset(AboutPatient):
    slug = "correct_onset"
    intro = "Players are told nothing of this."
    rule = "T12"
    gm_only = True

    left = Span(label="It takes hold in", required=False, help_text="Empty means never: it is gone.")

    def prepare(self) -> None:
        super().prepare()
        incubation = self.fixed("incubation", self.patient.incubations)
        self.title = f"The onset of {self.who}’s {incubation}"
        self.initial["left"] = incubation.left

    def perform(self, dice: Dice) -> None:
        incubation, left = self.cleaned_data["incubation"], self.cleaned_data["left"]
        if left:
            incubation.left = left
        else:
            self.patient.incubations.remove(incubation)
        self.patient.tell(ONSET_CHANGED, name=incubation.name, left=left)
