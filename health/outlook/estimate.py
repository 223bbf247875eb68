"""Where dice decide: many runs of one character's recovery, under the real rules.

Runs that stand in the same state at the same moment form a crowd, and a crowd's next jump is played once
for each way that its dice fall. So 400 runs cost only as much as their differences.
"""

import random
import time
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from django.db import models

from campaign.clock import NEVER
from campaign.play.log import Log, Told
from characters.models import Character
from health.outlook.course import Solo
from health.outlook.dice import Branching, Chances, branches

RUNS = 400
# Its own generator and a fixed seed: the same state gives the same estimate, and the real dice stay unknown.
SEED = 1
JUMPS_AT_A_TIME = 16


@dataclass
class Estimate:
    """How many of the RUNS became fit, or died, at each moment up to `until`."""

    until: int
    fit: Counter[int] = field(default_factory=Counter)
    died: Counter[int] = field(default_factory=Counter)
    # For each mark: how many runs stood at each pair of points and penalty.
    figures: list[Counter[tuple[int, int]]] = field(default_factory=list)


class Mute(Log):
    def tell(self, text: str, *, plain: bool = False, **details: Any) -> Told:
        return Told(text, 0)

    def tally(self, *args: Any, **details: Any) -> None:
        pass


class Layout(NamedTuple):
    plain: Callable[[dict[str, Any]], Hashable]
    json: list[str]
    lists: list[str]


@cache
def _layout(model: Any) -> Layout:
    json = [one.attname for one in model._meta.concrete_fields if isinstance(one, models.JSONField)]
    return Layout(itemgetter(*(name for name in model.tracked() if name not in json)), json, model.lists())


class Snapshot:
    """A character's rows as they stand. Restoring one is several times cheaper than a fork."""

    def __init__(self, character: Character) -> None:
        rows: list[Any] = [character, character.patient]
        self.rows, key = [], []
        for row in rows:
            values, (plain, json, lists) = row.__dict__, _layout(row.__class__)
            self.rows.append((row, values, lists))
            key.append(plain(values))
            for name in json:
                key.append(repr(values[name]))
            for name in lists:
                if held := values[name]:
                    rows += held
                    key.append((name, len(held)))
        self.key = tuple(key)

    def restore(self) -> None:
        for row, values, lists in self.rows:
            row.__dict__ = fresh = values.copy()
            for name in lists:
                fresh[name] = values[name][:]


@dataclass(slots=True)
class Crowd:
    state: Snapshot
    is_fit: bool
    runs: int


class Runs:
    def __init__(self, character: Character, scene: str, marks: Sequence[int], until: int) -> None:
        """`marks` are the moments at which figures are wanted."""
        self.solo, self.marks = Solo(character, scene), marks
        self.solo.party.log = Mute(self.solo.party.campaign)
        # Passing time takes nothing from a pack, and every row would be copied at every jump.
        for name in ("items", "doses", "counters", "outings"):
            setattr(self.solo.character, name, [])
        self.estimate = Estimate(until, figures=[Counter() for _ in marks])
        self.chance = random.Random(SEED)
        self.crowds: dict[int, dict[Hashable, Crowd]] = defaultdict(dict)
        self.jumps = 0

    def run(self, most_jumps: int) -> Estimate:
        """Once `most_jumps` are spent, the estimate ends at the moment that all runs have reached."""
        self._arrive(RUNS, was_fit=False)
        while self.crowds:
            now = min(self.crowds)
            if self.jumps > most_jumps:
                self.estimate.until = now - 1
                del self.estimate.figures[bisect_left(self.marks, now) :]
                break
            for crowd in self.crowds.pop(now).values():
                self._jump(crowd, now)
        return self.estimate

    def _jump(self, crowd: Crowd, now: int) -> None:
        solo, marks = self.solo, self.marks
        campaign, patient = solo.party.campaign, solo.patient
        crowd.state.restore()
        campaign.clock = now
        due = NEVER if solo.character.dead else patient.due(solo.activity)
        first, later = bisect_left(marks, now), bisect_right(marks, now)
        if stays_for := self.estimate.figures[first : None if due == NEVER else later]:
            figures = solo.prognosis.points(patient)[0], patient.penalty
            for counts in stays_for:
                counts[figures] += crowd.runs
        has_marks = later < len(marks)
        end = min(now + due, marks[later]) if has_marks else now + due
        if due == NEVER or end > self.estimate.until or (crowd.is_fit and not has_marks):
            return
        campaign.clock = end
        finish = solo.prognosis.begin_jump(patient, end - now, solo.activity)
        begun = Snapshot(solo.character)
        for dice in branches(crowd.runs, self._share, Branching):
            begun.restore()
            finish(dice)
            if not solo.character.dead:
                patient.draw_consequences()
            self._arrive(dice.weight, crowd.is_fit)
            self.jumps += 1
            if not self.jumps % JUMPS_AT_A_TIME:
                # Let go of the interpreter, so that an action in another thread does not wait for this.
                time.sleep(0)

    def _arrive(self, runs: int, was_fit: bool) -> None:
        solo, state = self.solo, Snapshot(self.solo.character)
        now = solo.party.now
        crowd = self.crowds[now].get(state.key)
        if crowd is None:
            crowd = self.crowds[now][state.key] = Crowd(state, was_fit or solo.is_fit, 0)
        crowd.runs += runs
        if crowd.is_fit and not was_fit:
            self.estimate.fit[now] += runs
        if solo.character.dead:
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
