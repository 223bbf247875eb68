"""What passing time does to a patient, in the order of "one round" in the rules reference."""

from typing import NamedTuple

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.time.clock import DAY, HOUR, NEVER, Activity, Scene, rounds_until, until_midnight
from health.darkmaster.hero.models.vitals import CAUSES, DYING_HP, SOUL, Vitals
from health.models.patient import Cause

REST, STRENUOUS = Activity.REST.value, Activity.STRENUOUS.value
SAFE, HAVEN = Scene.SAFE.value, Scene.HAVEN.value
EXHAUSTION_STEP = 20

REOPENS = LineKind(
    "darkmaster.reopens", "The effort opens {who}’s wounds again.", tone="bad", rule="D12", plain=True
)
CONVALESCED = LineKind("darkmaster.convalesced", "{who}’s convalescence is over.", tone="good", rule="D14")
EXHAUSTION_EASES = LineKind(
    "darkmaster.exhaustion_eases",
    "{who}’s Exhaustion eases to {exhaustion}.",
    tone="good",
    rule="D23",
    routine=True,
)
RESTS = LineKind(
    "darkmaster.rests",
    "{who} regains {hp} HP by resting.",
    "{hours:count hour} at {rate} HP an hour → {now:figure} of {most} HP",
    rule="D9",
    tone="good",
    routine=True,
)
BLEEDS_ON = LineKind(
    "darkmaster.bleeds_on",
    "{who} loses {hp} HP to Bleeding.",
    "{rounds:count round} × {rate} → {now:figure} of {most:figure} HP",
    rule="D11",
)
DAYS_TO_RISE = LineKind("darkmaster.days_to_rise", "the days until {who} rises")
WILL_RISE = LineKind(
    "darkmaster.will_rise",
    "{who} will rise as undead in {time:span}, unless precautions are taken.",
    "{sums}",
    secret=True,
    rule="D21",
)
RISES = LineKind("darkmaster.rises", "{who} rises as undead.", tone="bad", secret=True, rule="D21")


class Rates(NamedTuple):
    """What each timer earns in a round. `due` and `advance` both read these."""

    # HP for each full hour; None while the hour does not count.
    hp: int | None
    sleep: int
    convalescence: int
    exhaustion: int
    injuries: int
    spoiled: bool


class Recovery(Vitals):
    class Meta:
        abstract = True

    def exerts(self, activity: str) -> bool:
        return activity == STRENUOUS and "incapacitated" not in self.conditions

    def rates(self, activity: str, start: int) -> Rates:
        scene, weary, bouts = self.character.scene, self.is_weary, self.bouts
        mends = not (weary or (bouts and any(bout.stops_injuries for bout in bouts)))
        pace = 2 if scene == HAVEN else 1
        rest = pace if activity == REST else 0
        heals = rest and self.damage > 0 and scene in (SAFE, HAVEN) and not weary and not self.is_barred
        return Rates(
            hp=max(0, self.total_hp // 10) * pace if heals else None,
            sleep=rest if self.weary and not any(bout.holds_weary for bout in bouts) else 0,
            convalescence=rest if self.convalescence and not weary else 0,
            exhaustion=rest if self.exhaustion and not any(bout.holds_exhaustion for bout in bouts) else 0,
            injuries=pace if mends else 0,
            spoiled=self.spoiled_day == start // DAY or self.exerts(activity),
        )

    def due(self, activity: str) -> int:
        if self.character.dead:
            return self.rises_in or NEVER
        now, exerts = self.party.now, self.exerts(activity)
        # Reopened wounds change the rates, as does a roused patient's first loss of blood.
        if exerts and self.stanched:
            return 1
        rates, flowing = self.rates(activity, now), self.flowing
        if flowing and self.roused:
            return 1
        moments = [self.effects_due(), self.cordial or NEVER, *self.own_dying_counts().values()]
        if rates.hp:
            goal = min(mark for mark in self._hp_marks() if mark > self.hp)
            moments.append(rounds_until(goal - self.hp, rates.hp) * HOUR - self.rested)
        if flowing:
            hp = self.hp
            moments += [rounds_until(hp - mark + 1, flowing) for mark in self._hp_marks() if mark <= hp]
        if rates.sleep:
            moments.append(rounds_until(self.sleep_hours * HOUR - self.slept, rates.sleep))
        if rates.convalescence:
            moments.append(rounds_until(self.convalescence, rates.convalescence))
        if rates.exhaustion:
            moments.append(rounds_until(DAY - self.recuperated, rates.exhaustion))
        if rates.injuries and self.injuries:
            moments += [injury.due(rates.injuries, rates.spoiled) for injury in self.injuries]
            if rates.spoiled and not exerts and any(one.heals for one in self.injuries):
                moments.append(until_midnight(now))
        for bout in self.bouts:
            moments.append(bout.due(now))
        return min(moments)

    def _hp_marks(self) -> tuple[int, ...]:
        """The least HP that are not Dying, not Incapacitated, not Bruised, and whole."""
        return DYING_HP + 1, 1, self.bruised_value, self.total_hp

    def hp_alike(self, activity: str) -> range:
        """The HP between the same two marks as these, unless HP are on their way from one to the other."""
        hp, marks = self.hp, self._hp_marks()
        if self.flowing or self.rates(activity, self.party.now).hp is not None:
            return range(hp, hp + 1)
        least = max((mark for mark in marks if mark <= hp), default=-NEVER)
        return range(least, min((mark for mark in marks if mark > hp), default=NEVER))

    def advance(self, rounds: int, activity: str, dice: Dice) -> None:
        if self.character.dead:
            self._lie_dead(rounds)
        else:
            self.conclude(self.elapse(rounds, activity), dice)

    def elapse(self, rounds: int, activity: str) -> list[Cause]:
        """The part of a jump that needs no dice. Returns the causes whose Dying counts have run out."""
        now = self.party.now
        if self.exerts(activity):
            self._exert(now - rounds, now)
        self._recover(rounds, self.rates(activity, now - rounds))
        causes = self._count_down(rounds)
        # A count kills before its last round's blood is lost.
        self._bleed(rounds - bool(causes))
        return causes

    def conclude(self, causes: list[Cause], dice: Dice) -> None:
        if causes:
            self._succumb(causes, dice)
        elif self.party.now % DAY == 0:
            for bout in list(self.bouts):
                if not self.character.dead:
                    bout.midnight(dice)

    def _exert(self, start: int, end: int) -> None:
        if self.stanched:
            self.tell(REOPENS)
        for wound in self.wounds:
            wound.stanched = False
        for injury in self.injuries:
            injury.spoil(start)
        self.spoiled_day = (end - 1) // DAY

    def _recover(self, rounds: int, rates: Rates) -> None:
        self._rest(rounds, rates.hp)
        self.slept = self.slept + rounds * rates.sleep if rates.sleep else 0
        if rates.sleep and self.slept >= self.sleep_hours * HOUR:
            self.weary, self.slept, self.cordial = False, 0, 0
        if rates.convalescence:
            self.convalescence = max(0, self.convalescence - rounds * rates.convalescence)
            if not self.convalescence:
                self.tell(CONVALESCED)
        self.recuperated = self.recuperated + rounds * rates.exhaustion if rates.exhaustion else 0
        if self.recuperated >= DAY:
            self.exhaustion, self.recuperated = max(0, self.exhaustion - EXHAUSTION_STEP), 0
            self.tell(EXHAUSTION_EASES, exhaustion=self.exhaustion)
        for injury in list(self.injuries):
            injury.advance(rounds, rates.injuries, rates.spoiled)

    def _rest(self, rounds: int, hourly: int | None) -> None:
        if hourly is None:
            self.rested = 0
            return
        hours, self.rested = divmod(self.rested + rounds, HOUR)
        if not (regained := min(self.damage, hours * hourly)):
            return
        self.damage -= regained
        if not self.damage:
            self.rested = 0
        more = {"hp": regained, "hours": rounds_until(regained, hourly)}
        self._tally(RESTS, hourly, more)

    def _tally(self, kind: LineKind, rate: int, more: dict[str, int]) -> None:
        figures = {"rate": rate, "now": self.hp, "most": self.total_hp}
        self.party.log.tally(kind, (id(self), rate), more, character=self.character, **figures)

    def _count_down(self, rounds: int) -> list[Cause]:
        """Run the timers that follow the clock, and return the causes whose Dying counts have run out."""
        if self.cordial:
            self.cordial = max(0, self.cordial - rounds)
        self.run_effects(rounds)
        for bout in list(self.bouts):
            bout.advance(rounds)
        self.drop_dying_counts()
        for name in CAUSES:
            if (left := getattr(self, name)) is not None:
                setattr(self, name, left - rounds)
        counts = self.dying_counts
        return [cause for cause, left in counts.items() if left <= 0] if counts else []

    def _bleed(self, rounds: int) -> None:
        if not (rounds and (rate := self.flowing)):
            return
        self.lose_hp(rounds * rate)
        self._tally(BLEEDS_ON, rate, {"hp": rounds * rate, "rounds": rounds})

    def _succumb(self, causes: list[Cause], dice: Dice) -> None:
        self.die(SOUL if SOUL in causes else causes[0])
        if self.dying_soul is not None and self.dying_soul <= 0 and not self.precautions:
            wait = self.character.roll_time("1d10 days", DAYS_TO_RISE(who=self), dice, secret=True)
            self.rises_in = wait.value
            self.tell(WILL_RISE, time=wait.value, sums=wait.shown)

    def _lie_dead(self, rounds: int) -> None:
        if self.rises_in:
            self.rises_in -= rounds
            if not self.rises_in:
                self.tell(RISES)
