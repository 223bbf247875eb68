"""The jumps of the clock that one character can make, each played once under the real rules.

A state is kept apart from its points. It stands for all the points at which the character fares alike,
and the dice of a jump are played once for all points. So a disease that costs 1d10 HP a night takes
ten plays a night, however far the runs have spread.
"""

import time
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.play.log import LogLine
from campaign.time.clock import DAY, NEVER
from health.outlook.dice import Chances, Following, Unrolled
from health.outlook.forks import Untallied
from health.outlook.projection import Solo
from health.outlook.snapshot import Snapshot

PLAYS_AT_A_TIME = 16
# A state takes some kilobytes, and while an Injury heals none ever comes again.
MOST_REMEMBERED = 1000

# The outcomes of a jump's rolls so far.
Path = tuple[int, ...]


class Mute(Untallied):
    def tell(self, kind: LineKind, /, *args: object, **values: object) -> LogLine:
        return LogLine(kind, {}, 0)


@dataclass(slots=True, eq=False)
class RunState:
    rows: Snapshot
    alike: range
    is_fit: bool
    is_dead: bool
    penalty: int


@dataclass(slots=True, eq=False)
class Landing:
    """Where a jump ends, before anything has followed from the points."""

    rows: Snapshot
    states: list[RunState] = field(default_factory=list)


class Way(NamedTuple):
    landing: Landing
    gained: int


@dataclass(slots=True, eq=False)
class Jump:
    """Played as far as its dice."""

    rows: Snapshot
    end: int
    finish: Callable[[Dice], None]
    # By path: the next roll, or where it ends.
    ways: dict[Path, Chances | Way] = field(default_factory=dict)
    landings: dict[Hashable, Landing] = field(default_factory=dict)


class Pause(NamedTuple):
    """A state at some time of day."""

    due: int
    # By length, each with the points gained before its dice.
    jumps: dict[int, tuple[Jump, int]]


class Jumps:
    def __init__(self, solo: Solo) -> None:
        self.solo, self.first_day, self.played = solo, solo.party.now // DAY, 0
        solo.party.log = Mute(solo.party.campaign)
        self.states: dict[Hashable, RunState] = {}
        self.pauses: dict[Hashable, Pause] = {}
        self.jumps: dict[Hashable, Jump] = {}

    @property
    def points(self) -> int:
        return self.solo.prognosis.points(self.solo.patient)[0]

    def present(self) -> RunState:
        solo, patient = self.solo, self.solo.patient
        alike = solo.prognosis.points_alike(patient, solo.activity)
        is_fit, penalty = solo.is_fit, patient.penalty
        rows = self._put_away()
        return self.states.setdefault(
            (rows.key, alike), RunState(rows, alike, is_fit, solo.character.dead, penalty)
        )

    def forget_all_but(self, states: Iterable[RunState]) -> None:
        if len(self.states) > MOST_REMEMBERED:
            self.pauses, self.jumps = {}, {}
            self.states = {(state.rows.key, state.alike): state for state in states}

    def pause(self, state: RunState, now: int) -> Pause:
        key = state, self._time_of_day(now)
        if key not in self.pauses:
            self._take_up(state.rows, state.alike[-1], now)
            self.pauses[key] = Pause(
                NEVER if state.is_dead else self.solo.patient.due(self.solo.activity), {}
            )
        return self.pauses[key]

    def begin(self, state: RunState, now: int, end: int) -> tuple[Jump, int]:
        """The jump, and the points gained before its dice."""
        solo, known, rounds = self.solo, self.pause(state, now).jumps, end - now
        if rounds not in known:
            self._take_up(state.rows, state.alike[-1], end)
            finish = solo.prognosis.begin_jump(solo.patient, rounds, solo.activity)
            gained, rows = self.points - state.alike[-1], self._put_away()
            key = rows.key, self._time_of_day(now), rounds
            known[rounds] = self.jumps.setdefault(key, Jump(rows, end, finish)), gained
        return known[rounds]

    def follow(self, jump: Jump, path: Path) -> Chances | Way:
        if path not in jump.ways:
            jump.ways[path] = self._play(jump, path)
        return jump.ways[path]

    def settle(self, landing: Landing, points: int) -> RunState:
        for state in landing.states:
            if points in state.alike:
                return state
        self._take_up(landing.rows, points, self.solo.party.now)
        if not self.solo.character.dead:
            self.solo.patient.draw_consequences()
        landing.states.append(self.present())
        return landing.states[-1]

    def _play(self, jump: Jump, path: Path) -> Chances | Way:
        self.played += 1
        if not self.played % PLAYS_AT_A_TIME:
            # Let go of the interpreter, so that an action in another thread does not wait for this.
            time.sleep(0)
        self._take_up(jump.rows, 0, jump.end)
        before = self.points
        try:
            jump.finish(Following(path))
        except Unrolled as roll:
            return roll.chances
        gained, rows = self.points - before, self._put_away()
        return Way(jump.landings.setdefault(rows.key, Landing(rows)), gained)

    def _time_of_day(self, now: int) -> tuple[int, bool]:
        # Today is like no other day, since exertion may have spoiled it already.
        return now % DAY, now // DAY == self.first_day

    def _put_away(self) -> Snapshot:
        self.solo.prognosis.set_points(self.solo.patient, 0)
        return Snapshot(self.solo.character)

    def _take_up(self, rows: Snapshot, points: int, now: int) -> None:
        rows.restore()
        self.solo.party.campaign.clock = now
        self.solo.prognosis.set_points(self.solo.patient, points)
