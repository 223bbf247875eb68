"""A Haven's own healers, as a choice in the forms that treat and cure (R2)."""

from typing import Any

from campaign.dice import Dice
from campaign.forms.fields import Pick
from campaign.lines import LineKind
from campaign.refusal import objection
from campaign.time.clock import Scene
from health.darkmaster.forms import HealerRoll, Helped
from health.darkmaster.models import Patient

TENDED = LineKind("darkmaster.haven_tends", "The Haven’s healers see to {who}.", rule="R2", plain=True)


class Healers:
    ref, name = "haven", "The Haven’s healers"

    def __str__(self) -> str:
        return self.name


HEALERS = Healers()


class HavenCare(HealerRoll):
    def by_haven(self, patient: Patient, dice: Dice) -> None:
        raise NotImplementedError

    def haven_has_tried(self) -> bool:
        return False

    @property
    def haven_can(self) -> bool:
        return self.who.scene == Scene.HAVEN and not self.haven_has_tried()

    def prepare(self) -> None:
        super().prepare()
        if not self.haven_can:
            return
        by: Any = self.fields["by"]
        assert isinstance(by, Pick)
        # The Haven's healers do without these.
        for name in self.fields.keys() & {"with", "take_time", "lost_arm", "helpers", "secret"}:
            self.fields[name].widget.attrs["data-when"] = f"by={'|'.join(by.rows)}"
            self.fields[name].required &= self.asked.get("by") != HEALERS.ref
        by.rows = {HEALERS.ref: HEALERS} | by.rows
        by.choices = [(HEALERS.ref, f"{HEALERS}: no roll, no supply"), *by.choices]  # type: ignore[misc]
        self.initial["by"], self.button = HEALERS.ref, "Treat"

    def obstacle(self) -> str:
        return objection(self.require) if self.haven_can and not self.who.dead else super().obstacle()

    def run(self, dice: Dice) -> None:
        if self.cleaned_data["by"] is HEALERS:
            super(Helped, self).run(dice)  # They make no roll that anyone could help with.
        else:
            super().run(dice)

    def perform(self, dice: Dice) -> None:
        if self.cleaned_data["by"] is not HEALERS:
            super().perform(dice)
            return
        self.who.tell(TENDED)
        self.by_haven(self.patient, dice)
