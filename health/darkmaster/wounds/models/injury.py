"""Injuries, through their stages and treatment (D15-D19)."""

from typing import NamedTuple

from django.db import models

from campaign.dice import Dice
from campaign.forms.bounds import within
from campaign.lines import LineKind
from campaign.models import State
from campaign.play.log import Offer
from campaign.refusal import Refusal
from campaign.time.clock import DAY, NEVER, Activity, rounds_until, spell, until_midnight
from campaign.words import Parts
from characters.models import Character
from health.darkmaster.hero.models.sheet import MOST_FIGURE, Sheet
from health.darkmaster.rolls import CRITICAL_FAILURE, PARTIAL, difficulty
from health.darkmaster.supplies import KIT, MENDING

HEALING_UNDONE = LineKind(
    "darkmaster.healing_undone",
    "The effort undoes today’s healing of {who}’s {injury}.",
    rule="D17",
    routine=True,
)
EASES = LineKind(
    "darkmaster.eases",
    "{who}’s {injury} eases to {stage}, at −{penalty}.",
    rule="D16",
    tone="good",
    routine=True,
)
HEALED = LineKind("darkmaster.healed", "{who}’s {injury} has healed.", rule="D16", tone="good")
HEALER_BARRED = LineKind("darkmaster.healer_barred", "{by} may not try {who}’s {injury} again.", rule="D18")
NOW_LINGERING = LineKind(
    "darkmaster.now_lingering", "{who}’s {injury} is now Lingering.", tone="bad", rule="D18"
)
TREATED = LineKind(
    "darkmaster.treated",
    "{who}’s {injury} is treated, and {quickened:?heals twice as fast|starts to heal}"
    "{lingering:?, but is Lingering}.",
    tone="good",
    rule="D18",
)
MENDS = LineKind(
    "darkmaster.mends", "Mending herbs will speed {who}’s {injury} for {time:span}.", tone="good", rule="D19"
)
CLEANSED = LineKind(
    "darkmaster.cleansed", "{who}’s {injury} is {lingering:?still|no longer} Lingering.", rule="D19"
)


class Stage(NamedTuple):
    name: str
    days: int
    lingering_days: int
    eases_to: int
    difficulty: int


MINOR = Stage("Minor", 3, 4, 0, -10)
SERIOUS = Stage("Serious", 10, 15, 20, -20)
CRIPPLING = Stage("Crippling", 20, 30, 50, -40)
SHORTEST_STAGE = min(stage.days for stage in (MINOR, SERIOUS, CRIPPLING)) * DAY


class Injury(State):
    parent, kept_in = "patient", "injuries"

    patient = models.ForeignKey("darkmaster.Patient", models.CASCADE, related_name="+")
    name = models.CharField(max_length=80, blank=True)
    penalty = models.IntegerField(validators=within(0, MOST_FIGURE))
    treated = models.BooleanField(default=False)
    quickened = models.BooleanField(default=False)
    lingering = models.BooleanField(default=False)
    # Rounds earned in this stage; and of them, those that exertion on `last_day` would take back.
    earned = models.IntegerField(default=0)
    earned_last_day = models.IntegerField(default=0, validators=within(0))
    last_day = models.BigIntegerField(default=0)
    # Rounds of clock time for which mending herbs still work.
    herbs = models.IntegerField(default=0, validators=within(0))

    bars: list["HealerBar"]

    def __str__(self) -> str:
        return self.name or f"{self.stage.name} Injury"

    @property
    def stage(self) -> Stage:
        return MINOR if self.penalty <= 20 else SERIOUS if self.penalty <= 50 else CRIPPLING

    @property
    def lingers(self) -> bool:
        bouts = self.patient.bouts
        return self.lingering or (bool(bouts) and any(bout.lingers for bout in bouts))

    @property
    def heals(self) -> bool:
        return self.treated or self.stage is MINOR

    @property
    def goal(self) -> int:
        return (self.stage.lingering_days if self.lingers else self.stage.days) * DAY

    @property
    def speed(self) -> int:
        return 2 if self.quickened and self.stage is MINOR else 1

    @property
    def can_be_treated(self) -> bool:
        return not self.quickened if self.stage is MINOR else not self.treated

    def is_barred(self, healer: Character) -> bool:
        return any(bar.healer is healer for bar in self.bars)

    def shares(self, pace: int, spoiled: bool, herbs: int) -> tuple[int, int]:
        """What a round earns by itself (D17), and by herbs (D19)."""
        rate = pace * self.speed if self.heals else 0
        return 0 if spoiled else rate, rate if herbs else 0

    def due(self, pace: int, spoiled: bool) -> int:
        own, by_herbs = self.shares(pace, spoiled, self.herbs)
        if not (rate := own + by_herbs):
            return self.herbs or NEVER
        return min(rounds_until(self.goal - self.earned, rate), self.herbs or NEVER)

    @property
    def eases_in(self) -> int | None:
        """If the patient rests from now on where they are. None while it is not healing."""
        now = self.party.now
        rates = self.patient.rates(Activity.REST, now)
        spoiled_for, left, passed = until_midnight(now) * rates.spoiled, self.goal - self.earned, 0
        if not (self.heals and rates.injuries):
            return None
        while left > 0:
            rate = sum(self.shares(rates.injuries, passed < spoiled_for, max(0, self.herbs - passed)))
            changes = [moment - passed for moment in (spoiled_for, self.herbs) if moment > passed]
            step = min([rounds_until(left, rate), *changes])
            left, passed = left - step * rate, passed + step
        return passed

    @property
    def time_left(self) -> int:
        """At rest outside a Haven, with no herbs."""
        return rounds_until(self.goal - self.earned, self.speed)

    def set_time_left(self, rounds: int) -> None:
        if rounds * self.speed > self.goal:
            raise Refusal(f"This stage takes at most {spell(self.goal // self.speed)}.", "time_left")
        self.earned, self.earned_last_day = self.goal - rounds * self.speed, 0

    def reassess(self, penalty: int, treated: bool) -> None:
        """T12. A new stage starts from zero, and a penalty of 0 removes the Injury."""
        stage, was_treated = self.stage, self.treated
        self.penalty, self.treated = penalty, treated
        if self.stage is not stage or not self.heals:
            self.earned = self.earned_last_day = 0
        self.quickened = treated and self.stage is MINOR and (self.quickened or not was_treated)
        if not penalty:
            self.patient.injuries.remove(self)

    def earned_today(self, now: int) -> int:
        return self.earned_last_day if self.last_day == now // DAY else 0

    def spoil(self, start: int) -> None:
        """By the first round of exertion from `start`. It only puts easing off, so it is no due moment."""
        if lost := self.earned_today(start):
            self.earned, self.earned_last_day = self.earned - lost, 0
            self.patient.tell(HEALING_UNDONE, injury=self).at = start + 1

    def advance(self, rounds: int, pace: int, spoiled: bool) -> None:
        own, by_herbs = self.shares(pace, spoiled, self.herbs)
        self.earned += rounds * (own + by_herbs)
        if self.herbs:
            self.herbs = max(0, self.herbs - rounds)
        if own:
            last_round = self.party.now - 1
            that_day = min(rounds, last_round % DAY + 1)
            self.earned_last_day = self.earned_today(last_round) + own * that_day
            self.last_day = last_round // DAY
        self.ease_if_due()

    def ease_if_due(self) -> None:
        # This is asked at every jump of the clock, and the first test is the quicker.
        if self.earned >= SHORTEST_STAGE and self.earned >= self.goal:
            self.ease()

    def ease(self) -> None:
        patient, was = self.patient, str(self)
        self.penalty, self.earned, self.earned_last_day = self.stage.eases_to, 0, 0
        if self.penalty:
            patient.tell(EASES, injury=was, stage=self.stage.name, penalty=self.penalty)
        else:
            patient.injuries.remove(self)
            patient.tell(HEALED, injury=was)

    def require_treatable(self) -> None:
        if not self.can_be_treated:
            raise Refusal(f"{self.patient}’s {self} has had all the treatment that it can.")
        self.patient.character.require_no_fight("treat an Injury")

    def treat(self, healer: Sheet, dice: Dice, extras: Parts, spread: bool = False) -> None:
        """D18. `spread` asks for a Partial Success to reach the lesser Injuries too."""
        patient, by = self.patient, healer.character
        self.require_treatable()
        if self.is_barred(by):
            raise Refusal(f"{healer} has failed with this Injury, and may not try it again.", "by")
        KIT.require(by, patient.character)
        check = healer.skill_check("healer", [difficulty(self.stage.difficulty), *extras])
        band = by.roll(check, dice, "D18", on=patient.character).band
        if band.failed:
            self.bars.append(HealerBar(injury=self, healer=by))
            patient.tell(HEALER_BARRED, injury=self, actor=by)
            if band == CRITICAL_FAILURE:
                self.lingering = True
                patient.tell(NOW_LINGERING, injury=self)
        else:
            lesser = [other for other in self.lesser if not other.is_barred(by)]
            for injury in [self, *lesser] if band.succeeded or spread else [self]:
                injury.set_treated(lingering=band == PARTIAL)
            if band == PARTIAL and lesser and not spread:
                self.party.log.offers.append(Offer("spread", "Same result for the lesser Injuries"))
        KIT.spend(by, patient.character)

    @property
    def lesser(self) -> list["Injury"]:
        """The others that its treatment can reach."""
        others = (one for one in self.patient.injuries if one is not self)
        return [one for one in others if not (one.treated or one.penalty > self.penalty)]

    def treat_in_haven(self) -> None:
        """R2: always a Success."""
        self.require_treatable()
        for injury in [self, *self.lesser]:
            injury.set_treated(lingering=False)

    def set_treated(self, lingering: bool) -> None:
        self.treated, self.quickened = True, self.stage is MINOR
        self.lingering |= lingering
        self.patient.tell(TREATED, injury=self, quickened=self.quickened, lingering=lingering)

    def require_mendable(self) -> None:
        if not self.treated:
            raise Refusal("Mending herbs work only on an Injury that has been treated.")

    def mend(self, healer: Sheet, doses: int) -> None:
        self.require_mendable()
        self.herbs += doses * DAY
        self.patient.tell(MENDS, injury=self, time=self.herbs)
        MENDING.spend(healer.character, self.patient.character, doses)

    def require_cleansable(self) -> None:
        if not self.lingering:
            raise Refusal(f"{self.patient}’s {self} is not Lingering in itself.")
        self.patient.character.require_no_fight("clean an Injury")

    def cleanse(self, healer: Sheet, dice: Dice, extras: Parts) -> None:
        patient, by = self.patient, healer.character
        self.require_cleansable()
        MENDING.require(by, patient.character)
        check = healer.skill_check("healer", [difficulty(-10), *extras])
        self.lingering = by.roll(check, dice, "D19", on=patient.character).band.failed
        patient.tell(CLEANSED, injury=self, lingering=self.lingering)
        MENDING.spend(by, patient.character)


class HealerBar(State):
    """D18: a healer who failed, and may never try this Injury again."""

    parent, kept_in, linked = "injury", "bars", ("healer",)

    injury = models.ForeignKey(Injury, models.CASCADE, related_name="+")
    healer = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
