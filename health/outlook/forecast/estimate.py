"""Where dice decide: many runs of one character's recovery, under the real rules.

Runs that stand in the same state at the same moment form a crowd, which each roll shares out among its
outcomes. So 400 runs cost only their differences.
"""

import random
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from campaign.time.clock import NEVER
from characters.models import Character
from health.outlook.dice import Chances
from health.outlook.forecast.jumps import Jumps, Path, RunState, Way
from health.outlook.projection import Solo

RUNS = 400
# Its own generator and a fixed seed: the same state gives the same estimate, and the real dice stay unknown.
SEED = 1

# How many runs have each figure of points.
Crowd = dict[int, int]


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


class Runs:
    def __init__(
        self, character: Character, scene: str, marks: Sequence[int], until: int, *, with_dead: bool = True
    ) -> None:
        """Figures are taken at the moments `marks`, of the living alone unless `with_dead`."""
        self.jumps, self.marks, self.with_dead = Jumps(Solo(character, scene)), marks, with_dead
        self.estimate = Estimate(until, figures=[Counter() for _ in marks])
        self.chance, self.start = random.Random(SEED), character.party.now
        self.crowds: dict[int, dict[RunState, Crowd]] = defaultdict(
            lambda: defaultdict(lambda: defaultdict(int))
        )

    def run(self, most_jumps: int) -> Estimate:
        """Once `most_jumps` are spent, the estimate ends at the moment that all runs have reached."""
        everyone = {self.jumps.points: RUNS}
        self._arrive(self.jumps.present(), self.start, everyone, was_fit=False)
        while self.crowds:
            now = min(self.crowds)
            if self.jumps.played > most_jumps:
                self.estimate.until = now - 1
                del self.estimate.figures[bisect_left(self.marks, now) :]
                break
            self.jumps.forget_all_but(state for crowds in self.crowds.values() for state in crowds)
            for state, crowd in self.crowds.pop(now).items():
                self._move_on(state, now, crowd)
        return self.estimate

    def _move_on(self, state: RunState, now: int, crowd: Crowd) -> None:
        due, marks = self.jumps.pause(state, now).due, self.marks
        end, later = now + due, bisect_right(marks, now)
        # Figures that stay as they are need no stop at a mark. The first jump can also end a scene.
        if later < len(marks) and due < NEVER and (not state.alike[1:] or now == self.start):
            end = min(end, marks[later])
        if self.with_dead or not state.is_dead:
            figures = {(points, state.penalty): runs for points, runs in crowd.items()}
            for counts in self.estimate.figures[bisect_left(marks, now) : bisect_left(marks, end)]:
                counts.update(figures)
        if end > self.estimate.until or (state.is_fit and not (marks and end <= marks[-1])):
            return
        jump, gained = self.jumps.begin(state, now, end)
        pending: list[tuple[Path, Crowd]] = [((), crowd)]
        for path, part in pending:
            way = self.jumps.follow(jump, path)
            if not isinstance(way, Way):
                pending += [((*path, index), share) for index, share in self._share(part, way).items()]
                continue
            left = {points + gained + way.gained: runs for points, runs in part.items()}
            while left:
                reached = self.jumps.settle(way.landing, points := next(iter(left)))
                arrivals = {one: left.pop(one) for one in list(left) if one in reached.alike}
                # What follows from a landing can itself cost points.
                arrivals = arrivals or {reached.alike[0]: left.pop(points)}
                self._arrive(reached, end, arrivals, state.is_fit)

    def _arrive(self, state: RunState, now: int, arrivals: Crowd, was_fit: bool) -> None:
        crowd = self.crowds[now][state]
        for points, runs in arrivals.items():
            crowd[points] += runs
        if state.is_fit and not was_fit:
            self.estimate.fit[now] += sum(arrivals.values())
        if state.is_dead:
            self.estimate.died[now] += sum(arrivals.values())

    def _share(self, crowd: Crowd, chances: Chances) -> dict[int, Crowd]:
        """Systematic sampling: at each figure, an outcome gets its fair share, rounded up or down by lot."""
        shares: dict[int, Crowd] = defaultdict(dict)
        edges = list(accumulate(chance for _, chance in chances[:-1]))
        for points, runs in crowd.items():
            lot, dealt = self.chance.random(), 0
            for index, edge in enumerate(edges):
                if (upto := int(lot + runs * edge)) > dealt:
                    shares[index][points], dealt = upto - dealt, upto
            if runs > dealt:
                shares[len(edges)][points] = runs - dealt
        return shares
