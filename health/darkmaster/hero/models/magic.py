"""Magic Points (H10), and what a spell can do to a patient (H11)."""

from django.db import models

from campaign.forms.bounds import within
from campaign.refusal import Refusal
from campaign.time.clock import HOUR, NEVER, Activity, rounds_until
from health.darkmaster.hero import lines
from health.darkmaster.hero.models.drive import Driven
from health.darkmaster.hero.models.spell import Spell
from health.models import Upcoming
from health.models.patient import Cause

NIGHT = 8


class Caster(Driven):
    mp_spent = models.IntegerField(default=0, validators=within(0, 10**9))
    # Rounds earned towards the next hour of rest.
    mp_rested = models.IntegerField(default=0, validators=within(0, HOUR - 1))

    spells: list[Spell]

    class Meta:
        abstract = True

    @property
    def total_mp(self) -> int:
        return self.magic_points.bonus

    @property
    def mp(self) -> int:
        return max(0, self.total_mp - self.mp_spent)

    @property
    def hourly_mp(self) -> int:
        return -(-self.total_mp // min(NIGHT, self.sleep_hours))

    @property
    def mp_back_in(self) -> int:
        """Rounds of rest until all are back."""
        if not (self.mp_spent and (hourly := self.hourly_mp)):
            return NEVER
        return rounds_until(self.mp_spent, hourly) * HOUR - self.mp_rested

    def require_mp(self, points: int) -> None:
        if points > self.mp:
            raise Refusal(f"That takes {points} MP, and {self} has {self.mp}.")

    def spend_mp(self, points: int) -> None:
        self.require_mp(points)
        if points:
            self.mp_spent, self.mp_rested = self.mp_spent + points, 0

    def change_mp(self, by: int) -> None:
        """By hand, for magic that the sheet does not know."""
        was = self.mp
        if by < 0:
            self.spend_mp(-by)
        elif was + by > self.total_mp:
            raise Refusal(f"{self} has {was} of {self.total_mp} MP.", "by")
        else:
            self.mp_spent = self.total_mp - was - by
        self.tell(lines.MP_CHANGED, was=was, now=self.mp)

    def own_upcoming(self) -> list[Upcoming]:
        return [Upcoming("All MP back after resting", self.mp_back_in)] if self.mp_back_in < NEVER else []

    def due(self, activity: str) -> int:
        due = super().due(activity)
        rests = self.mp_spent and activity == Activity.REST and not self.character.dead
        return min(due, self.mp_back_in) if rests else due

    def elapse(self, rounds: int, activity: str) -> list[Cause]:
        if self.mp_spent and activity == Activity.REST:
            self._regain_mp(rounds)
        else:
            self.mp_rested = 0
        return super().elapse(rounds, activity)

    def _regain_mp(self, rounds: int) -> None:
        hours, self.mp_rested = divmod(self.mp_rested + rounds, HOUR)
        if regained := min(self.mp_spent, hours * self.hourly_mp):
            self.mp_spent -= regained
            self.mp_rested *= bool(self.mp_spent)
            figures = {"rate": self.hourly_mp, "now": self.mp, "most": self.total_mp}
            more = {"points": regained}
            self.party.log.tally(lines.MP_REGAINED, id(self), more, character=self.character, **figures)
