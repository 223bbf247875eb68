"""The GM's corrections to a poison or disease under way (T12)."""

from typing import Any

from campaign.forms.fields import Number, Span, flag
from campaign.play.action import register
from health.darkmaster.forms import CorrectFigures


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
