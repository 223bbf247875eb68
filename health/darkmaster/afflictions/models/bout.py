"""One patient's case of an affliction (D22-D25)."""

from django.db import models

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.lines.kinds import VEILED
from campaign.models import State
from campaign.refusal import Refusal
from campaign.time.clock import DAY, NEVER, until_midnight
from campaign.words import Parts
from characters.models import Character
from health.darkmaster.afflictions.models.affliction import Course
from health.darkmaster.hero.models.sheet import Sheet
from health.darkmaster.hero.models.vitals import DEADLY_EXHAUSTION, HP_SUMS
from health.darkmaster.rolls import PARTIAL, difficulty
from health.darkmaster.supplies import KIT, Remedy

REMEDY_BONUS = 30

TAKES_HOLD = LineKind(
    "darkmaster.takes_hold",
    "{bout:cap} takes hold of {who}.",
    tone="bad",
    story="fell",
    rule="D22",
    plain=True,
    together=LineKind("darkmaster.takes_hold_of_several", "{bout:cap} takes hold of {who:and}."),
)
TIME_ROLL = LineKind("darkmaster.time_roll", "{bout} in {who}")
DAMAGE_ROLL = LineKind("darkmaster.damage_roll", "{bout}’s damage to {who}")
STAGE = LineKind(
    "darkmaster.stage", "{bout}: {dying:?Dying in|{condition:?{condition}|It lasts} for} {time:span}."
)
CURED = LineKind(
    "darkmaster.cured", "{who} is cured of {bout}.", rule="D23", tone="good", story="saved", plain=True
)
IS_OVER = LineKind(
    "darkmaster.is_over", "{who} is over {bout}.", rule="D23", tone="good", story="saved", plain=True
)
COSTS_HP = LineKind("darkmaster.costs_hp", "{bout:cap} costs {who} {hp} HP.", HP_SUMS, rule="D22")
EXHAUSTION_RISES = LineKind(
    "darkmaster.exhaustion_rises", "{who}’s Exhaustion rises to {exhaustion}.", tone="bad", rule="D23"
)
CURE_FAILS = LineKind("darkmaster.cure_fails", "The cure does nothing for {who}.", rule="D24")
UNDER_CARE = LineKind(
    "darkmaster.under_care", "{who} is now under care: every midnight brings a new save.", rule="D24"
)
KEEPS_HOLD = LineKind(
    "darkmaster.keeps_hold", "{bout:cap} keeps its hold on {who}.", rule="D25", plain=True, routine=True
)


class Bout(Course):
    """It copies its affliction's parts, so that editing those never changes a case that is running."""

    parent, kept_in = "patient", "bouts"

    patient = models.ForeignKey("darkmaster.Patient", models.CASCADE, related_name="+")
    # The condition of its present stage, and the one that a failed daily save brought.
    holding = models.CharField(max_length=20, blank=True)
    relapse = models.CharField(max_length=20, blank=True)
    # Rounds left: of this stage, of the next, and to live.
    left = models.BigIntegerField(null=True)
    next_left = models.BigIntegerField(null=True)
    dying = models.BigIntegerField(null=True)
    redosed = models.BooleanField(default=False)
    # The modifier of the midnight save, once under a healer's care.
    care = models.IntegerField(null=True)

    attempts: list["CureAttempt"]

    def __str__(self) -> str:
        return str(self.mention)

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        if self.kind == "disease":
            return (Remedy("rejuvenating"),)
        return Remedy("antitoxin", poison=self.key), Remedy("antidote")

    def resist(self, dice: Dice, extras: Parts) -> bool:
        bonus = [("against disease", self.patient.disease_bonus)] if self.kind == "disease" else []
        save = self.patient.make_save("tsr", self.level or 0, bonus + extras, dice, self.mention)
        return save.band.succeeded

    def take_hold(self, dice: Dice) -> None:
        self.begin()
        if self.dying_time:
            self.dying = self._roll_time(self.dying_time, "dying", dice)
        if self.time:
            self.left = self._roll_time(self.time, self.condition, dice)
        if self.next_time:
            self.next_left = self._roll_time(self.next_time, self.next_condition, dice)

    def resume(self, left: int | None, dying: int | None, cared_for: bool) -> None:
        """Begin in its last stage, and past any days of grace, with the times given and no dice."""
        if self.time and not left:
            raise Refusal(f"{self} runs for a time. Say how much is left.", "left")
        if left and not self.time:
            raise Refusal(f"{self} lasts until it is cured. Leave this empty.", "left")
        if self.dying_time and not dying:
            raise Refusal(f"{self} has its victim Dying. Say how long they have.", "dying")
        self.begin()
        self.left, self.dying, self.care = left, dying, 0 if cared_for else None
        self.first_save = self.first_save and 1
        if self.next_time:
            self._hold(self.next_condition)
        if dying and self.fail_dying_time:
            self.relapse = self.fail_condition
            self.first_save = None if self.fail_ends_saves else self.first_save

    def begin(self) -> None:
        self.patient.bouts.append(self)
        self.patient.tell(TAKES_HOLD, bout=self)
        self._hold(self.condition)
        if self.wearies:
            self.patient.become_weary()

    def redose(self, dose: "Bout", dice: Dice) -> None:
        left = self._roll_time(self.again_time, self.again_condition, dice)
        self.left = max(left, self.left or 0) if self.redosed else left
        self.level, self.next_left, self.redosed = dose.level, None, True
        self._hold(self.again_condition)

    def _hold(self, condition: str) -> None:
        self.holding = condition
        self.patient.roused &= condition != "incapacitated"

    def _roll_time(self, time: str, condition: str, dice: Dice) -> int:
        throw = self.patient.character.roll_time(time, TIME_ROLL(bout=self, who=self.patient), dice)
        stage = STAGE(bout=self, dying=condition == "dying", condition=condition.title(), time=throw.value)
        self.patient.tell(VEILED, line=self.veil(stage), sums=self.veil(throw.shown), rule="D22")
        return throw.value

    def end(self, kind: LineKind = CURED) -> None:
        self.patient.bouts.remove(self)
        self.patient.tell(kind, bout=self)

    def due(self, now: int) -> int:
        nightly = self.care is not None or self.daily_damage or self.first_save
        return min(self.left or NEVER, until_midnight(now) if nightly else NEVER)

    def advance(self, rounds: int) -> None:
        if self.dying is not None:
            self.dying -= rounds
        if self.left is None:
            return
        self.left -= rounds
        if self.left <= 0 and self.next_left:
            self.left, self.next_left = self.next_left, None
            self._hold(self.next_condition)
        elif self.left <= 0 and self.redosed and not self.time:
            # Only the second dose has worn off. The first lasts until it is cured.
            self.left, self.redosed = None, False
            self._hold(self.condition)
        elif self.left <= 0:
            self.end(IS_OVER)

    def midnight(self, dice: Dice) -> None:
        if self.care is not None and self.resist(dice, [("under care", self.care)]):
            self.end()
            return
        if self.daily_damage:
            self._gnaw(self.daily_damage, dice)
        if self.first_save is None:
            return
        if self.first_save > 1:
            self.first_save -= 1
        elif not self.resist(dice, []):
            self._worsen(dice)
        elif self.pass_cures:
            self.end()

    def _gnaw(self, formula: str, dice: Dice) -> None:
        patient, was = self.patient, self.patient.hp
        throw = patient.character.roll_effect(formula, DAMAGE_ROLL(bout=self, who=patient), dice)
        if throw.value:
            patient.lose_hp(throw.value)
        patient.tell_hp(COSTS_HP, was, bout=self, hp=throw.value, dice=self.veil(throw.shown))

    def _worsen(self, dice: Dice) -> None:
        patient = self.patient
        if self.fail_exhaustion:
            patient.exhaustion += self.fail_exhaustion
            patient.tell(EXHAUSTION_RISES, exhaustion=patient.exhaustion)
            if patient.exhaustion >= DEADLY_EXHAUSTION:
                patient.die(self.mention)
                return
        if self.fail_damage:
            self._gnaw(self.fail_damage, dice)
        if self.fail_condition:
            self.relapse = self.fail_condition
            patient.roused &= self.relapse != "incapacitated"
        if self.fail_dying_time and self.dying is None:
            self.dying = self._roll_time(self.fail_dying_time, "dying", dice)
        if self.fail_ends_saves:
            self.first_save = None

    def has_tried(self, healer: Character | None) -> bool:
        """None stands for a Haven's healers."""
        today = self.party.now // DAY
        return self.dying is None and any(t.is_by(healer) and t.day == today for t in self.attempts)

    def _note_attempt(self, healer: Character | None) -> None:
        today = self.party.now // DAY
        self.attempts[:] = [
            tried for tried in self.attempts if tried.day == today and not tried.is_by(healer)
        ]
        self.attempts.append(CureAttempt(bout=self, healer=healer, day=today))

    def cure(self, healer: Sheet, dice: Dice, extras: Parts) -> None:
        patient, by = self.patient, healer.character
        patient.character.require_no_fight("work a cure")
        if self.has_tried(by):
            raise Refusal(f"{healer} has already tried to cure this today.", "by")
        KIT.require(by, patient.character)
        self._note_attempt(by)
        check = healer.skill_check("healer", [difficulty(-20), *extras])
        band = by.roll(check, dice, "D24", on=patient.character).band
        if band.failed:
            patient.tell(CURE_FAILS)
        else:
            self._save_under_care(-10 if band == PARTIAL else 0, dice, [])
        KIT.spend(by, patient.character)

    def cure_in_haven(self, dice: Dice, extras: Parts) -> None:
        """R2: always a Success, so `extras` go to the save."""
        self._note_attempt(None)
        self._save_under_care(0, dice, extras)

    def _save_under_care(self, modifier: int, dice: Dice, extras: Parts) -> None:
        if self.resist(dice, [("Partial Success", modifier), *extras]):
            self.end()
        else:
            self.care = modifier if self.care is None else max(self.care, modifier)
            self.patient.tell(UNDER_CARE)

    def counter(self, healer: Sheet, remedy: Remedy, dice: Dice, extras: Parts) -> None:
        """D25: a remedy gives a save."""
        packs = healer.character, self.patient.character
        remedy.require(*packs)
        self.shake_off(dice, [(str(remedy).lower(), REMEDY_BONUS), *extras])
        remedy.spend(*packs)

    def shake_off(self, dice: Dice, extras: Parts) -> None:
        if self.resist(dice, extras):
            self.end()
        else:
            self.patient.tell(KEEPS_HOLD, bout=self)


class CureAttempt(State):
    parent, kept_in, linked = "bout", "attempts", ("healer",)

    bout = models.ForeignKey(Bout, models.CASCADE, related_name="+")
    healer = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    day = models.BigIntegerField()

    def is_by(self, healer: Character | None) -> bool:
        return self.healer is healer if healer else self.healer_id is None
