"""The Outlook page: when each character, and so the party, will be fit if all rest from now on."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from campaign.forms.fields import flag
from campaign.lines import LineKind
from campaign.models import Member
from campaign.models.rulesets import HouseRule
from campaign.play.log import LogLine
from campaign.play.party import Party
from campaign.time.clock import DAY, NEVER, spell
from campaign.words import listing
from characters.models import Character
from health.outlook.dice import BEST, Loaded
from health.outlook.forecast.chart import Chart, Reading, Spread, draw
from health.outlook.forecast.contagion import contagion_for
from health.outlook.forecast.estimate import RUNS, Estimate, Runs
from health.outlook.forecast.verdict import Share, Verdict, estimated
from health.outlook.forecast.windows import WINDOWS, Window, covering
from health.outlook.forks import on_stage, patients_for, unforeseeable
from health.outlook.preview.span import standing
from health.outlook.prognosis import prognosis_for
from health.outlook.projection import Projection, Solo, projection_of
from health.road import food
from health.road.mess import Mess

SHARING_DEATH = HouseRule(
    "players_see_death_chances",
    False,
    lambda: flag("Players see chances of death", "When this is off, the Outlook shows them to the GM alone."),
)
LEAST_HORIZON = 30 * DAY
# Shared among all the estimates of one page, which keeps the worst case to some seconds.
MOST_JUMPS = 120_000
MOST_MILESTONES = 9

UNFED = LineKind("unfed_from", "No ration is left for {who}. All that follows needs more food.")


@dataclass
class Forecast:
    """One character's, within a party's `outlook`."""

    outlook: "Outlook"
    character: Character
    projections: dict[str, Projection]

    def __post_init__(self) -> None:
        self.estimates: dict[str, Estimate] = {}

    @property
    def projection(self) -> Projection:
        return self.projections[self.outlook.scene]

    @cached_property
    def window(self) -> Window:
        """The party's, unless this character's story is over much sooner."""
        window, projection = self.outlook.window, self.projection
        goes_on = projection.dice_at < NEVER or projection.ends_at == self.outlook.party.now
        if projection.dies_at is None and (goes_on or self.outlook.is_span_chosen):
            return window
        return min(window, WINDOWS[covering(projection.ends_at - self.outlook.party.now)])

    @cached_property
    def marks(self) -> list[int]:
        return self.window.marks(self.outlook.party.now)

    @property
    def is_estimated(self) -> bool:
        """Whether dice bear on the chart, or on life and death."""
        projection = self.projection
        return projection.dice_at <= self.marks[-1] or (
            projection.fit_at is None and projection.dice_at < NEVER
        )

    @property
    def is_pending(self) -> bool:
        return not self.outlook.with_estimates and (
            self.is_estimated or any(projection.hangs_on_dice for projection in self.projections.values())
        )

    @property
    def is_veiled(self) -> bool:
        """Whether the viewer gets only the runs in which they live. The rest would betray how many die."""
        is_at_risk = self.outlook.prognosis.is_at_risk(self.character.patient)
        return is_at_risk and self.projection.dice_at < NEVER and not self.outlook.shows_death

    def estimate(self, scene: str) -> Estimate:
        if scene not in self.estimates:
            outlook = self.outlook
            marks = self.marks if scene == outlook.scene else []
            runs = Runs(self.character, scene, marks, outlook.horizon, with_dead=not self.is_veiled)
            self.estimates[scene] = runs.run(outlook.jumps_each)
        return self.estimates[scene]

    @property
    def standing(self) -> str:
        return standing(self.character)

    @property
    def time_to_live(self) -> str:
        return spell(self.projection.ends_at - self.outlook.party.now, 2)

    @property
    def hindrances(self) -> list[str]:
        solo = Solo(self.character, self.outlook.scene)
        return solo.prognosis.hindrances(solo.patient, solo.activity)

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        outlook = self.outlook
        # The party's scene and its rest do not reach one who is apart.
        scenes = {outlook.scene: "as they are"} if self.character.apart else outlook.scenes
        return {
            place: outlook.qualified(outlook.verdict([self], scene), scene, self.character)
            for scene, place in scenes.items()
        }

    @cached_property
    def unfed_at(self) -> int | None:
        """Their first missed meal, if anything that is foretold of them comes after it."""
        at, projection = (
            Mess.of(self.character, self.outlook.scene).hinders_at(self.character),
            self.projection,
        )
        return (
            at if at <= (self.outlook.horizon if projection.dice_at < NEVER else projection.ends_at) else None
        )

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
    def milestones(self) -> list[LogLine]:
        told = [one for one in self.projection.milestones if self.outlook.member.is_gm or not one.secret]
        if not self.unfed_at:
            return told[:MOST_MILESTONES]
        unfed = LogLine(UNFED, {"who": self.character.name}, self.unfed_at)
        return sorted([unfed, *told[: MOST_MILESTONES - 1]], key=lambda one: one.at)

    @cached_property
    def readings(self) -> list[Reading]:
        if self.is_pending:
            return []
        estimate, shows_death = self.estimate(self.outlook.scene), self.death is not None
        return [
            Reading(
                at,
                points=Spread.of((points, runs) for (points, _), runs in figures.items()),
                penalty=Spread.of((penalty, runs) for (_, penalty), runs in figures.items()),
                fit=estimate.share_fit(at, figures.total()),
                dead=estimate.share_dead(at) if shows_death else None,
            )
            for at, figures in zip(self.marks, takewhile(bool, estimate.figures), strict=False)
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
            fit_at=outlook.verdict([self], outlook.scene).at,
            dies_at=self.projection.dies_at,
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
        self.contagion = contagion_for(party, member)
        self.forecasts: list[Forecast] = []
        self.well: list[Character] = []
        for one in patients_for(party, member):
            is_well = self.prognosis.is_fit(one.patient) and self.prognosis.is_whole(one.patient)
            if is_well and not self.prognosis.awaited(one.patient):
                self.well.append(one)
            else:
                self.forecasts.append(Forecast(self, one, {at: projection_of(one, at) for at in self.scenes}))
        self.forecasts.sort(key=lambda forecast: forecast.projection.dies_at or NEVER)
        needed = max((self._needs(forecast) for forecast in self.forecasts), default=0)
        self.is_span_chosen = span in WINDOWS
        self.span = span if self.is_span_chosen else covering(needed)
        self.window = window = WINDOWS[self.span]
        now = party.now
        self.horizon = now + max(window.rounds, WINDOWS[covering(max(needed, LEAST_HORIZON))].rounds)
        self.jumps_each = MOST_JUMPS // max(1, sum(forecast.is_estimated for forecast in self.forecasts))

    def _needs(self, forecast: Forecast) -> int:
        """How far to look, to see the end of this character's story."""
        projection, now = forecast.projection, self.party.now
        if projection.dice_at == NEVER:
            return projection.ends_at - now
        luckiest = Solo(forecast.character, self.scene).fit_at(Loaded(BEST)) or now
        return max(LEAST_HORIZON, (luckiest - now) * 3 // 2)

    @property
    def is_pending(self) -> bool:
        return any(forecast.is_pending for forecast in self.forecasts)

    @property
    def is_estimated(self) -> bool:
        return any(forecast.is_estimated for forecast in self.forecasts)

    @property
    def onsets(self) -> list[tuple[Character, str, int]]:
        """For the GM: who will fall ill, of what, and when. No fork holds that."""
        everyone: list[Any] = on_stage(self.party, self.member) if self.member.is_gm else []
        return [(one, name, self.party.now + left) for one in everyone for name, left in one.patient.onsets]

    @property
    def apart(self) -> str:
        """Those who are hurt, and whom the party's verdict does not wait for."""
        return listing(one.character.name for one in self.forecasts if one.character.apart)

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        company = [forecast for forecast in self.forecasts if forecast.character in food.company(self.party)]
        return {
            place: self.qualified(self.verdict(company, scene), scene) for scene, place in self.scenes.items()
        }

    @cached_property
    def mess(self) -> Mess | None:
        """The party's, if the charts outlast its food."""
        mess = Mess.of_party(self.party, self.scene)
        is_short = any(one.unfed_at and one.character in mess.eaters for one in self.forecasts)
        verdict = self.verdicts[self.scenes[self.scene]]
        return mess if is_short or verdict.short else None

    def qualified(self, verdict: Verdict, scene: str, character: Character | None = None) -> Verdict:
        """With what it takes for a verdict on one character, or else on the party, to come true."""
        if verdict.never or verdict.pending:
            return verdict
        at = verdict.at or self.party.now + verdict.within
        if character:
            return verdict._replace(short=Mess.of(character, scene).short_by(at, character))
        infection = self.contagion.chance_by(at) if self.contagion else 0.0
        return verdict._replace(short=Mess.of_party(self.party, scene).short_by(at), infection=infection)

    def verdict(self, forecasts: list[Forecast], scene: str) -> Verdict:
        projections = [(forecast, forecast.projections[scene]) for forecast in forecasts]
        if never := [f.character.name for f, c in projections if c.fit_at is None and not c.hangs_on_dice]:
            return Verdict(never=listing(never))
        certain = max((projection.fit_at or 0 for _, projection in projections), default=0)
        certain = max(certain, self.party.now)
        uncertain = [forecast for forecast, projection in projections if projection.hangs_on_dice]
        if not uncertain or not self.with_estimates:
            return Verdict(pending=True) if uncertain else Verdict(certain, within=certain - self.party.now)
        estimates = [forecast.estimate(scene) for forecast in uncertain]
        with_chance = not any(forecast.is_veiled for forecast in uncertain)
        return estimated(estimates, certain, self.party.now, with_chance=with_chance)
