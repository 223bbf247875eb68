"""The grid as a picture."""

from typing import NamedTuple

from django import template

from campaign.time.clock import spell_wait
from campaign.words import count
from health.battleaxe import columns
from health.battleaxe.columns import COLUMNS, KEYS, LIFE, NAMES, WOUND, WOUNDS
from health.battleaxe.fields import feet_and_inches
from health.battleaxe.models import Chase, Patient
from health.battleaxe.models.sheet import running_speed

register = template.Library()
register.filter("height", feet_and_inches)
register.filter("speed_at", running_speed)
register.filter("chase_gap", Chase.gap_in)


class Column(NamedTuple):
    patient: Patient
    number: int
    name: str
    size: int
    left: int
    # A row that Life locks may also be locked by Wound. It shows as Life's, which lasts longer.
    by_life: int
    by_wound: int

    @property
    def locked(self) -> int:
        return self.by_life + self.by_wound

    @property
    def boxes(self) -> list[str]:
        lost = self.size - self.left - self.locked
        return (
            ["free"] * self.left + ["lost"] * lost + ["by-wound"] * self.by_wound + ["by-life"] * self.by_life
        )

    @property
    def lock(self) -> str:
        by_wound = columns.locks(self.patient.size, self.patient.lost[WOUND], 0)[self.number]
        shares = {"Wound": self.by_wound, "Life": max(0, self.by_life - by_wound)}
        shares["both Wound and Life"] = min(by_wound, self.by_life)
        held = ", ".join(f"{points} by {cause}" for cause, points in shares.items() if points)
        return held and f"Locked: {held}"

    @property
    def next_return(self) -> str:
        patient, number = self.patient, self.number
        if patient.character.dead or not patient.returning[number]:
            return ""
        points = patient.next_recovery(number) if number in WOUNDS else 1
        return f"{count(points, 'point')} in {spell_wait(patient.returns_in(number))}"

    @property
    def tending(self) -> str:
        return {None: "", True: "Tended", False: "Tending failed"}[self.patient.tended.get(KEYS[self.number])]


@register.filter
def grid(patient: Patient) -> list[Column]:
    size, left, locked = patient.size, patient.left, patient.locked
    rows = columns.locks(size, 0, patient.lost[LIFE])
    return [Column(patient, c, NAMES[c], size[c], left[c], rows[c], locked[c] - rows[c]) for c in COLUMNS]


@register.filter
def totals(patient: Patient) -> list[tuple[str, int, int]]:
    """Stamina and wounds, each with what is left and the whole."""
    size, left = patient.size, patient.left
    return [
        ("Stamina", sum(left[:WOUND]), sum(size[:WOUND])),
        ("Wounds", sum(left[WOUND:]), sum(size[WOUND:])),
    ]
