"""What passing time does: six timers side by side, and the monthly check (B9-B11, B19)."""

from itertools import groupby

from django.db import models

from campaign.dice import Dice
from campaign.forms.bounds import within
from campaign.lines import Keyed, LineKind
from campaign.time.clock import DAY, NEVER, Activity, Scene, rounds_until
from health.battleaxe import columns
from health.battleaxe.columns import KEYS, NAMES, PERIODS, STAMINA, WOUND, WOUNDS
from health.battleaxe.models.lasting import Lasting
from health.models import Upcoming
from health.passing_time import Dated

# Timers count half rounds, so that half speed stays a whole number.
FULL_SPEED = 2
GOALS = tuple(FULL_SPEED * period for period in PERIODS)
RATES = {
    Activity.REST.value: (2, 2, 2, 2, 2, 2),
    Activity.LIGHT.value: (2, 2, 2, 2, 1, 0),
    Activity.STRENUOUS.value: (0, 0, 0, 0, 0, 0),
}
MONTH = 30 * DAY
MONTHLY = Keyed.of("month", "after a month’s healing")

REGAINS_STAMINA = LineKind(
    "battleaxe.regains_stamina", "{who} regains {points} stamina.", rule="B9", tone="good", routine=True
)
REGAINS_WOUNDS = LineKind(
    "battleaxe.regains_wounds",
    "{who} regains {points} {column} {points:plural point}.",
    rule="B9",
    tone="good",
    routine=True,
)


class Recovery(Lasting):
    timers = models.JSONField(default=columns.blank)
    # B11: rounds towards the next Constitution check.
    month = models.BigIntegerField(default=0, validators=within(0, MONTH - 1))
    # B13: by a column's key, whether the one attempt to tend it succeeded.
    tended = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @property
    def rests_hurts(self) -> bool:
        """B19: some hurt is noted, and every noted one is rested."""
        noted = [hurt.rested for hurt in self.hurts if hurt.part and hurt.is_open]
        return bool(noted) and all(noted)

    def rates(self, activity: str) -> tuple[int, ...]:
        return RATES[Activity.REST if activity == Activity.LIGHT and self.rests_hurts else activity]

    def returns_in(self, column: int, points: int = 1, rate: int = FULL_SPEED) -> int:
        """Rounds until a column's timer has run out `points` times; by default, at rest."""
        return rounds_until(points * GOALS[column] - self.timers[column], rate)

    def set_returns_in(self, column: int, rounds: int) -> None:
        earned = GOALS[column] - FULL_SPEED * rounds
        self.timers = [*self.timers[:column], earned, *self.timers[column + 1 :]]

    def next_recovery(self, column: int) -> int:
        """How many points return when Wound or Life next recovers."""
        return min(self.lost[column], 1 + self.fast_healing + self.tended.get(KEYS[column], False))

    @property
    def check_in(self) -> int:
        return MONTH - self.month

    def due(self, activity: str) -> int:
        if self.character.dead:
            return NEVER
        moments = [self.effects_due(), self.dying or NEVER]
        if activity == Activity.STRENUOUS or not self.is_hurt:
            return min(moments)
        rates, returning = self.rates(activity), self.returning
        moments += [self.returns_in(column, rate=rates[column]) for column in WOUNDS if returning[column]]
        if returning[WOUND]:
            moments.append(self.check_in)
        # Stamina changes no rate, so only its first point and its last are moments worth a stop.
        if waiting := [column for column in STAMINA if returning[column]]:
            if self.is_exhausted:
                moments += map(self.returns_in, waiting)
            moments.append(max(self.returns_in(column, returning[column]) for column in waiting))
        return min(moments)

    def advance(self, rounds: int, activity: str, dice: Dice) -> None:
        if self.character.dead:
            return
        if activity != Activity.STRENUOUS and self.is_hurt:
            self._recover(rounds, self.rates(activity))
            self._count_the_month(rounds, dice)
        for hurt in self.hurts:
            hurt.aid_left = max(0, hurt.aid_left - rounds)
        self.run_effects(rounds)
        # A point that returns in the count's last round is in time.
        if self.dying is not None and self.at_deaths_door:
            self.dying -= rounds
        if cause := next((cause for cause, left in self.dying_counts.items() if left <= 0), None):
            self.die(cause)

    def _recover(self, rounds: int, rates: tuple[int, ...]) -> None:
        timers, regained = list(self.timers), columns.blank()
        # A jump runs over most of the moments at which stamina returns.
        start = self.party.now - rounds
        moments: list[int] = []
        for column, returning in enumerate(self.returning):
            if not returning:
                continue
            times, timers[column] = divmod(timers[column] + rounds * rates[column], GOALS[column])
            if column in STAMINA:
                regained[column] = min(times, returning)
                moments += (start + self.returns_in(column, n + 1) for n in range(regained[column]))
                if times >= returning:
                    timers[column] = 0
            elif times:
                regained[column], timers[column] = self.next_recovery(column), 0
                self._end_tending(column)
        self.timers = timers
        self.regain(regained)
        for _, that_day in groupby(sorted(moments), lambda moment: moment // DAY):
            returns = list(that_day)
            self._tally(REGAINS_STAMINA, len(returns), returns[-1])
        for column in WOUNDS:
            self._tally_wounds(column, regained[column])

    def _count_the_month(self, rounds: int, dice: Dice) -> None:
        self.month = self.month + rounds if self.lost[WOUND] else 0
        if self.month >= MONTH:
            self.month = 0
            level = self.check_constitution(dice, "B11", MONTHLY).band.level
            regained = columns.in_turn(level, self.lost, [WOUND])
            self.regain(regained)
            self._tally_wounds(WOUND, regained[WOUND])

    def _tally_wounds(self, column: int, points: int) -> None:
        self._tally(REGAINS_WOUNDS, points, self.party.now, NAMES[column])

    def _tally(self, kind: LineKind, points: int, at: int, column: str = "") -> None:
        if points:
            key = Dated((id(self), column), at // DAY)
            self.party.log.tally(kind, key, {"points": points}, at, character=self.character, column=column)

    def _end_tending(self, column: int) -> None:
        if KEYS[column] in self.tended:
            self.tended = {key: worked for key, worked in self.tended.items() if key != KEYS[column]}

    def draw_consequences(self) -> None:
        super().draw_consequences()
        self.timers = [
            timer if waiting else 0 for timer, waiting in zip(self.timers, self.returning, strict=True)
        ]
        for column in WOUNDS:
            if not self.lost[column]:
                self._end_tending(column)
        if not self.lost[WOUND]:
            self.month = 0

    def own_upcoming(self) -> list[Upcoming]:
        # Nothing recovers in a fight, when the Table needs its room for foes.
        if self.character.scene == Scene.FIGHT:
            return []
        returning = self.returning
        gains = [(f"{self.next_recovery(c)} {NAMES[c]}", self.returns_in(c)) for c in WOUNDS if returning[c]]
        if waits := [self.returns_in(column, returning[column]) for column in STAMINA if returning[column]]:
            gains.append((f"{sum(returning[:WOUND])} stamina", max(waits)))
        return [Upcoming(f"+{gain}: rest", rounds) for gain, rounds in gains]
