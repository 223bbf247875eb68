"""The Outlook page: when each character, and so the party, will be fit if all rest from now on."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from campaign.clock import DAY, HOUR, MINUTE, NEVER, spell
from campaign.fields import flag
from campaign.models import Member
from campaign.play.log import Told
from campaign.play.party import Party
from campaign.rulesets import HouseRule
from campaign.words import listing
from characters.models import Character
from health.outlook.chart import Chart, Reading, Spread, draw
from health.outlook.course import Course, Solo, course_of
from health.outlook.dice import BEST, Loaded
from health.outlook.estimate import RUNS, Estimate, Runs
from health.outlook.forks import patients_for, travels, unforeseeable
from health.outlook.prognosis import prognosis_for
from health.outlook.span import standing

SHARING_DEATH = HouseRule(
    "players_see_death_chances",
    False,
    lambda: flag("Players see chances of death", "When this is off, the Outlook shows them to the GM alone."),
)


class Window(NamedTuple):
    rounds: int
    step: int

    def __str__(self) -> str:
        return spell(self.rounds)

    def marks(self, now: int) -> list[int]:
        """On round times, and so on midnights, at which the sick must stop anyway."""
        end = now + self.rounds
        return [now, *range(now - now % self.step + self.step, end, self.step), end]


WINDOWS = {
    "1h": Window(HOUR, 2 * MINUTE),
    "12h": Window(12 * HOUR, HOUR // 2),
    "3d": Window(3 * DAY, 3 * HOUR),
    "14d": Window(14 * DAY, DAY // 2),
    "30d": Window(30 * DAY, DAY),
    "45d": Window(45 * DAY, DAY),
    "90d": Window(90 * DAY, 3 * DAY),
    "360d": Window(360 * DAY, 10 * DAY),
}
LEAST_HORIZON = 30 * DAY
# Shared among all the estimates of one page, which keeps the worst case to some seconds.
MOST_JUMPS = 120_000
MOST_MILESTONES = 9
# The 95% margin of a share of RUNS, at its widest.
MARGIN = 1.96 * math.sqrt(0.25 / RUNS)


class Share(NamedTuple):
    """A share of the runs, with its 95% Wilson interval."""

    value: float

    @property
    def band(self) -> tuple[float, float]:
        weight = 1.96**2 / RUNS
        middle = (self.value + weight / 2) / (1 + weight)
        half = math.sqrt(weight * self.value * (1 - self.value) + weight**2 / 4) / (1 + weight)
        return max(0.0, middle - half), min(1.0, middle + half)

    def __str__(self) -> str:
        least, most = self.band
        return f"{self.value:.0%} ({100 * least:.0f} to {most:.0%})"


class Verdict(NamedTuple):
    """When someone is fit: `at` for certain, or as likely as not if there is a `chance`."""

    at: int | None = None
    chance: Share | None = None
    within: int = 0
    # Nine runs in ten are fit by then.
    latest: int | None = None
    never: str = ""
    pending: bool = False


def _share_by(counts: Counter[int], moment: int) -> float:
    return sum(runs for at, runs in counts.items() if at <= moment) / RUNS


def _spread(counts: Iterable[tuple[int, int]]) -> Spread:
    values, runs = zip(*sorted(counts), strict=True)
    reached = list(accumulate(runs))
    return Spread(*(values[bisect_right(reached, RUNS * part)] for part in (0.1, 0.5, 0.9)))


@dataclass
class Forecast:
    """One character's, within a party's `outlook`."""

    outlook: "Outlook"
    character: Character
    courses: dict[str, Course]

    def __post_init__(self) -> None:
        self.estimates: dict[str, Estimate] = {}

    @property
    def course(self) -> Course:
        return self.courses[self.outlook.scene]

    @cached_property
    def window(self) -> Window:
        """The party's, unless this character's story is over much sooner."""
        window, dies_at = self.outlook.window, self.course.dies_at
        return (
            window if dies_at is None else min(window, WINDOWS[_covering(dies_at - self.outlook.party.now)])
        )

    @cached_property
    def marks(self) -> list[int]:
        return self.window.marks(self.outlook.party.now)

    @property
    def is_estimated(self) -> bool:
        """Whether dice bear on the chart, or on life and death."""
        course = self.course
        return course.dice_at <= self.marks[-1] or (course.fit_at is None and course.dice_at < NEVER)

    @property
    def is_pending(self) -> bool:
        return not self.outlook.with_estimates and (
            self.is_estimated or any(course.hangs_on_dice for course in self.courses.values())
        )

    def estimate(self, scene: str) -> Estimate:
        if scene not in self.estimates:
            outlook = self.outlook
            marks = self.marks if scene == outlook.scene else []
            runs = Runs(self.character, scene, marks, outlook.horizon)
            self.estimates[scene] = runs.run(outlook.jumps_each)
        return self.estimates[scene]

    @property
    def standing(self) -> str:
        return standing(self.character)

    @property
    def hindrances(self) -> list[str]:
        solo = Solo(self.character, self.outlook.scene)
        return solo.prognosis.hindrances(solo.patient, solo.activity)

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        return {place: self.outlook.verdict([self], scene) for scene, place in self.outlook.scenes.items()}

    @cached_property
    def death(self) -> Share | None:
        """The chance of dying within the horizon, where dice decide it and the viewer may know."""
        if self.is_pending or not (self.is_estimated and self.outlook.shows_death):
            return None
        died = self.estimate(self.outlook.scene).died.total()
        return (
            Share(died / RUNS) if died or self.outlook.prognosis.is_at_risk(self.character.patient) else None
        )

    @property
    def reach(self) -> int:
        return self.estimate(self.outlook.scene).until - self.outlook.party.now

    @cached_property
    def milestones(self) -> list[Told]:
        told = [one for one in self.course.milestones if self.outlook.member.is_gm or not one.secret]
        return told[:MOST_MILESTONES]

    @cached_property
    def readings(self) -> list[Reading]:
        if self.is_pending:
            return []
        estimate, shows_death = self.estimate(self.outlook.scene), self.death is not None
        return [
            Reading(
                at,
                points=_spread((points, runs) for (points, _), runs in figures.items()),
                penalty=_spread((penalty, runs) for (_, penalty), runs in figures.items()),
                fit=_share_by(estimate.fit, at),
                dead=_share_by(estimate.died, at) if shows_death else None,
            )
            for at, figures in zip(self.marks, estimate.figures, strict=False)
        ]

    @cached_property
    def chart(self) -> Chart | None:
        if len(self.readings) < 2:
            return None
        prognosis, outlook = self.outlook.prognosis, self.outlook
        return draw(
            self.readings,
            name=prognosis.points_name,
            most=prognosis.points(self.character.patient)[1],
            milestones=[told.at for told in self.milestones],
            fit_at=self.verdicts[outlook.scenes[outlook.scene]].at,
            dies_at=self.course.dies_at,
        )


class Outlook:
    """Without `with_estimates`, whatever hangs on dice is left pending, so that the page comes at once."""

    def __init__(
        self, party: Party, member: Member, span: str = "", scene: str = "", *, with_estimates: bool = True
    ) -> None:
        self.party, self.member, self.with_estimates = party, member, with_estimates
        self.prognosis = prognosis_for(party)
        self.scenes = self.prognosis.scenes
        self.scene = next(one for one in (scene, party.campaign.scene, *self.scenes) if one in self.scenes)
        self.shows_death = member.is_gm or bool(party.campaign.rule(SHARING_DEATH.key))
        self.unforeseeable = unforeseeable(party, member)
        self.forecasts: list[Forecast] = []
        self.well: list[Character] = []
        for one in patients_for(party, member):
            if self.prognosis.is_fit(one.patient) and self.prognosis.is_whole(one.patient):
                self.well.append(one)
            else:
                self.forecasts.append(Forecast(self, one, {at: course_of(one, at) for at in self.scenes}))
        needed = max((self._needs(forecast) for forecast in self.forecasts), default=0)
        self.span = span if span in WINDOWS else _covering(needed)
        self.window = window = WINDOWS[self.span]
        now = party.now
        self.horizon = now + max(window.rounds, WINDOWS[_covering(max(needed, LEAST_HORIZON))].rounds)
        self.jumps_each = MOST_JUMPS // max(1, sum(forecast.is_estimated for forecast in self.forecasts))

    def _needs(self, forecast: Forecast) -> int:
        """How far to look, to see the end of this character's story."""
        course, now = forecast.course, self.party.now
        if course.dice_at == NEVER:
            return max([now, course.dies_at or now, *(told.at for told in course.milestones)]) - now
        luckiest = Solo(forecast.character, self.scene).fit_at(Loaded(BEST)) or now
        return max(LEAST_HORIZON, (luckiest - now) * 3 // 2)

    @property
    def is_pending(self) -> bool:
        return any(forecast.is_pending for forecast in self.forecasts)

    @property
    def is_estimated(self) -> bool:
        return any(forecast.is_estimated for forecast in self.forecasts)

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        company = [forecast for forecast in self.forecasts if travels(forecast.character)]
        return {place: self.verdict(company, scene) for scene, place in self.scenes.items()}

    def verdict(self, forecasts: list[Forecast], scene: str) -> Verdict:
        """When all of these are fit. They recover independently, so their chances multiply."""
        courses = [(forecast, forecast.courses[scene]) for forecast in forecasts]
        if never := [f.character.name for f, c in courses if c.fit_at is None and not c.hangs_on_dice]:
            return Verdict(never=listing(never))
        certain = max((course.fit_at or 0 for _, course in courses), default=0)
        certain = max(certain, self.party.now)
        uncertain = [forecast for forecast, course in courses if course.hangs_on_dice]
        if not uncertain or not self.with_estimates:
            return Verdict(pending=True) if uncertain else Verdict(certain, within=certain - self.party.now)
        estimates = [forecast.estimate(scene) for forecast in uncertain]
        until = min(estimate.until for estimate in estimates)
        moments = sorted({max(certain, at) for one in estimates for at in one.fit if at <= until})
        chances = {at: math.prod(_share_by(one.fit, at) for one in estimates) for at in moments}
        return Verdict(
            at=next((at for at, chance in chances.items() if chance >= 0.5), None),
            chance=Share(max(chances.values(), default=0.0)),
            within=max(until, certain) - self.party.now,
            latest=next((at for at, chance in chances.items() if chance >= 0.9), None),
        )


def _covering(rounds: int) -> str:
    return next((key for key, window in WINDOWS.items() if window.rounds >= rounds), list(WINDOWS)[-1])
