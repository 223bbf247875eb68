"""Spending Drive (H9)."""

from django.db import models

from campaign.dice import Check, Dice, Roll
from campaign.dice.rerolls import Attempt
from campaign.forms.bounds import within
from campaign.lines import LineKind, Secret
from campaign.play.log import Offer
from campaign.refusal import Refusal
from campaign.time.clock import Scene
from campaign.words import Parts, total
from health.darkmaster.hero import lines
from health.darkmaster.hero.models.gear import Equipped
from health.darkmaster.hero.models.sheet import MOST_DRIVE
from health.darkmaster.models.recovery import Recovery
from health.darkmaster.rolls import CRITICAL_FAILURE, FAILURE
from health.models.patient import Cause

POINT, MILESTONE = 10, 10


class Driven(Equipped, Recovery):
    # Points ever spent: the Heroic Path.
    path = models.IntegerField(default=0, validators=within(0, 999_999))
    # For this scene: the points that give +10 each, and whether D4 is 0.
    boost = models.IntegerField(default=0, validators=within(0, 999_999))
    undaunted = models.BooleanField(default=False)

    _scene_seen = ""

    class Meta:
        abstract = True

    @property
    def milestones(self) -> int:
        return self.path // MILESTONE

    @property
    def drive_parts(self) -> Parts:
        """For Skill Rolls, attacks, casting and saves."""
        return [("Drive", POINT * self.boost)] if self.boost else []

    def own_penalties(self) -> Parts:
        parts = super().own_penalties()
        return [*parts, ("Drive", -total(parts))] if self.undaunted else parts

    def skill_check(self, key: str, extras: Parts) -> Check:
        return super().skill_check(key, [*extras, *self.drive_parts])

    def make_save(
        self, key: str, level: int, extras: Parts, dice: Dice, against: Secret | None = None
    ) -> Roll:
        return super().make_save(key, level, [*extras, *self.drive_parts], dice, against)

    def _spend_drive(self, points: int, told: LineKind, **values: int) -> None:
        if points > self.drive:
            raise Refusal(f"That takes {points} Drive, and {self} has {self.drive}.")
        before = self.milestones
        self.drive, self.path = self.drive - points, self.path + points
        self.tell(told, points=points, left=self.drive, **values)
        if self.milestones > before:
            self.tell(lines.MILESTONE, number=self.milestones)

    def buy_boost(self, points: int) -> None:
        self.boost += points
        self._spend_drive(points, lines.BOOSTED, bonus=POINT * self.boost)

    def ignore_penalties(self) -> None:
        self._spend_drive(MOST_DRIVE, lines.UNDAUNTED)
        self.undaunted = True

    def attempt(self, kind: str, dice: Dice) -> Attempt:
        """Call just before a roll that Drive can buy again. It pays for the times that this one has been."""
        attempt = dice.attempt(kind)
        rerolls = self.party.log.rerolls
        rerolls.pop(kind, None)
        if attempt.cost:
            self._spend_drive(attempt.cost, lines.ROLLS_AGAIN)
            if not self.drive:
                rerolls.clear()
        return attempt

    def offer_reroll(self, attempt: Attempt, label: str) -> None:
        """It replaces any earlier offer of its kind, since only an action's last roll can be made again."""
        if self.drive and not self.character.foe:
            offer = Offer(str(attempt.next_payment), label, gm_only=True, seat=self.character.owner_id)
            self.party.log.rerolls[attempt.kind] = offer

    def throw(self, check: Check, dice: Dice) -> Roll:
        if not (check.lowest is CRITICAL_FAILURE or check.lowest is FAILURE):
            return super().throw(check, dice)  # Neither a Skill Roll nor a save.
        attempt = self.attempt("roll", dice)
        if attempt.times:
            check = check._replace(parts=[*check.parts, ("rolled again", POINT * attempt.times)])
        roll = super().throw(check, dice)
        if roll.band.failed:
            self.offer_reroll(attempt, f"Roll again at +{POINT * (attempt.times + 1)} (1 Drive)")
        return roll

    def watch(self) -> None:
        super().watch()
        self._scene_seen = self.character.scene

    def draw_consequences(self) -> None:
        scene = self.character.scene
        if self._scene_seen and scene not in (self._scene_seen, Scene.FIGHT):
            self._end_scene()
        self._scene_seen = scene
        super().draw_consequences()

    def elapse(self, rounds: int, activity: str) -> list[Cause]:
        if (self.boost or self.undaunted) and self.character.scene != Scene.FIGHT:
            self._end_scene()
        return super().elapse(rounds, activity)

    def revive(self) -> None:
        self._end_scene()
        super().revive()

    def _end_scene(self) -> None:
        if self.boost or self.undaunted:
            self.boost, self.undaunted = 0, False
            self.tell(lines.DRIVE_ENDS)
