"""An affliction that has been caught, and shows nothing until its onset."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import models

from campaign.dice import Check, Dice, Roll
from campaign.lines import LineKind
from campaign.play.party import Party
from health.darkmaster.afflictions.models.affliction import Affliction, Course
from health.darkmaster.afflictions.models.bout import Bout

ONSET_ROLL = LineKind("darkmaster.onset_roll", "the onset of {name} in {who}")
INCUBATES = LineKind(
    "darkmaster.incubates",
    "{name} will show itself in {who} after {time:span}.",
    "{sums}",
    "D22",
    secret=True,
)


class _SecretDice(Dice):
    def __init__(self, dice: Dice) -> None:
        super().__init__()
        self.dice = dice

    def check(self, check: Check, secret: bool = False) -> Roll:
        return self.dice.check(check, secret=True)


@contextmanager
def behind_the_screen(party: Party, dice: Dice) -> Iterator[Dice]:
    """Dice for a save that leaves players no line, and nobody a choice that would tell of it."""
    log = party.log
    lines, offers, rerolls = len(log.lines), len(log.offers), dict(log.rerolls)
    yield _SecretDice(dice)
    for line in log.lines[lines:]:
        line.secret = True
    del log.offers[offers:]
    log.rerolls = rerolls


class Incubation(Course):
    """For GMs alone. It is no bout, so no rule, card or treatment meets it."""

    parent, kept_in = "patient", "incubations"

    patient = models.ForeignKey("darkmaster.Patient", models.CASCADE, related_name="+")
    # Rounds until it takes hold.
    left = models.BigIntegerField()

    def foreseen(self) -> None:
        return None

    @classmethod
    def begin(cls, bout: Bout, dice: Dice) -> None:
        patient = bout.patient
        label = ONSET_ROLL(name=bout.mention, who=patient)
        throw = patient.character.roll_time(bout.onset, label, dice, secret=True)
        patient.incubations.append(cls(patient=patient, left=throw.value, **bout.course))
        patient.tell(INCUBATES, name=bout.name, time=throw.value, sums=throw.shown)

    def break_out(self, dice: Dice) -> None:
        self.patient.incubations.remove(self)
        dice.sprang_a_secret |= not self.patient.character.hidden
        Bout(patient=self.patient, **self.course).take_hold(dice)
        for affliction in self.party.all(Affliction):
            affliction.met |= affliction.key == self.key and not self.patient.character.hidden
