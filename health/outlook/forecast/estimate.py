"""Where dice decide: many runs of one character's recovery, under the real rules.

Runs that stand in the same state at the same moment form a crowd. A jump from one state is played once
for each way that its dice fall, and serves again on later days. So 400 runs cost only their differences.
"""

import random
import time
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.play.log import LogLine
from campaign.time.clock import DAY, NEVER
from characters.models import Character
from health.outlook.dice import Chances, Following, Unrolled
from health.outlook.forecast.snapshot import Snapshot
from health.outlook.forks import Untallied
from health.outlook.projection import Solo

RUNS = 400
# Its own generator and a fixed seed: the same state gives the same estimate, and the real dice stay unknown.
SEED = 1
JUMPS_AT_A_TIME = 16
# A state takes some kilobytes, and while an Injury heals none ever comes again.
MOST_REMEMBERED = 1000


@dataclass
class Estimate:
    """How many of the RUNS became fit, or died, at each moment up to `until`."""

    until: int
    fit: Counter[int] = field(default_factory=Counter)
    died: Counter[int] = field(default_factory=Counter)
    # For each mark: how many runs stood at each pair of points and penalty.
    figures: list[Counter[tuple[int, int]]] = field(default_factory=list)

    def share_fit(self, moment: int, of: int = RUNS) -> float:
        return sum(runs for at, runs in self.fit.items() if at <= moment) / max(1, of)

    def share_dead(self, moment: int) -> float:
        return sum(runs for at, runs in self.died.items() if at <= moment) / RUNS


class Mute(Untallied):
    def tell(self, kind: LineKind, /, *args: Any, **values: Any) -> LogLine:
        return LogLine(kind, {}, 0)


@dataclass(slots=True, eq=False)
class RunState:
    rows: Snapshot
    is_fit: bool
    is_dead: bool


class Pause(NamedTuple):
    """A state at some time of day, and what is known of the jumps from it."""

    due: int
    figures: tuple[int, int]
    # By a jump's length and the outcomes of its rolls so far: the next roll, or the state that it ends in.
    ways: dict[tuple[int, tuple[int, ...]], Chances | RunState]


class Runs:
    def __init__(
        self, character: Character, scene: str, marks: Sequence[int], until: int, *, with_dead: bool = True
    ) -> None:
        """Figures are taken at the moments `marks`, of the living alone unless `with_dead`."""
        self.solo, self.marks, self.with_dead = Solo(character, scene), marks, with_dead
        self.solo.party.log = Mute(self.solo.party.campaign)
        self.estimate = Estimate(until, figures=[Counter() for _ in marks])
        self.chance = random.Random(SEED)
        self.crowds: dict[int, Counter[RunState]] = defaultdict(Counter)
        self.states: dict[Hashable, RunState] = {}
        self.pauses: dict[tuple[RunState, int, bool], Pause] = {}
        self.first_day, self.jumps = self.solo.party.now // DAY, 0

    def run(self, most_jumps: int) -> Estimate:
        """Once `most_jumps` are spent, the estimate ends at the moment that all runs have reached."""
        self._arrive(self._state(), self.solo.party.now, RUNS, was_fit=False)
        while self.crowds:
            now = min(self.crowds)
            if self.jumps > most_jumps:
                self.estimate.until = now - 1
                del self.estimate.figures[bisect_left(self.marks, now) :]
                break
            if len(self.states) > MOST_REMEMBERED:
                self.pauses.clear()
                self.states = {state.rows.key: state for crowds in self.crowds.values() for state in crowds}
            for state, runs in self.crowds.pop(now).items():
                self._move_on(state, now, runs)
        return self.estimate

    def _move_on(self, state: RunState, now: int, runs: int) -> None:
        pause, marks = self._pause(state, now), self.marks
        first, later = bisect_left(marks, now), bisect_right(marks, now)
        if self.with_dead or not state.is_dead:
            for counts in self.estimate.figures[first : None if pause.due == NEVER else later]:
                counts[pause.figures] += runs
        has_marks = later < len(marks)
        end = min(now + pause.due, marks[later]) if has_marks else now + pause.due
        if pause.due == NEVER or end > self.estimate.until or (state.is_fit and not has_marks):
            return
        begun = None
        pending: list[tuple[tuple[int, ...], int]] = [((), runs)]
        for path, part in pending:
            way = pause.ways.get((end - now, path))
            if way is None:
                begun = begun or self._begin(state, now, end)
                way = pause.ways[end - now, path] = self._finish(*begun, path)
            if isinstance(way, RunState):
                self._arrive(way, end, part, state.is_fit)
            else:
                pending += [((*path, index), share) for index, share in self._share(part, way)]

    def _pause(self, state: RunState, now: int) -> Pause:
        # Today is like no other day, since exertion may have spoiled it already.
        key = state, now % DAY, now // DAY == self.first_day
        if key not in self.pauses:
            solo, patient = self.solo, self.solo.patient
            state.rows.restore()
            solo.party.campaign.clock = now
            due = NEVER if state.is_dead else patient.due(solo.activity)
            self.pauses[key] = Pause(due, (solo.prognosis.points(patient)[0], patient.penalty), {})
        return self.pauses[key]

    def _begin(self, state: RunState, now: int, end: int) -> tuple[Snapshot, Callable[[Dice], None]]:
        solo = self.solo
        state.rows.restore()
        solo.party.campaign.clock = end
        finish = solo.prognosis.begin_jump(solo.patient, end - now, solo.activity)
        return Snapshot(solo.character), finish

    def _finish(
        self, begun: Snapshot, finish: Callable[[Dice], None], path: tuple[int, ...]
    ) -> Chances | RunState:
        self.jumps += 1
        if not self.jumps % JUMPS_AT_A_TIME:
            # Let go of the interpreter, so that an action in another thread does not wait for this.
            time.sleep(0)
        begun.restore()
        try:
            finish(Following(path))
        except Unrolled as roll:
            return roll.chances
        if not self.solo.character.dead:
            self.solo.patient.draw_consequences()
        return self._state()

    def _state(self) -> RunState:
        solo, rows = self.solo, Snapshot(self.solo.character)
        key = rows.key
        if (state := self.states.get(key)) is None:
            state = self.states[key] = RunState(rows, solo.is_fit, solo.character.dead)
        return state

    def _arrive(self, state: RunState, now: int, runs: int, was_fit: bool) -> None:
        self.crowds[now][state] += runs
        if state.is_fit and not was_fit:
            self.estimate.fit[now] += runs
        if state.is_dead:
            self.estimate.died[now] += runs

    def _share(self, runs: int, chances: Chances) -> list[tuple[int, int]]:
        """Systematic sampling: each outcome gets its fair share of the runs, rounded up or down by lot."""
        edge, dealt, shares = self.chance.random(), 0, []
        for index, (_, chance) in enumerate(chances):
            edge += runs * chance
            upto = runs if index == len(chances) - 1 else min(runs, int(edge))
            if upto > dealt:
                shares.append((index, upto - dealt))
                dealt = upto
        return shares
