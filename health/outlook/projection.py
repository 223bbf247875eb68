"""One character's recovery if nobody does anything more for them. Characters heal independently."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from campaign.dice import Dice, DieNeeded
from campaign.dice.sources import NoDice
from campaign.lines import LineKind, Phrase
from campaign.models import Member
from campaign.play.log import LogLine
from campaign.play.party import Party
from campaign.time.clock import LONGEST_SPAN, NEVER, Activity, Scene
from characters.models import Character
from health.models import patient_of
from health.outlook.forks import Totals, mystery, narrowed
from health.outlook.prognosis import prognosis_for
from health.passing_time import activity_of, pass_time
from health.road.mess import Mess
from health.road.models.larder import Larder

REST = Activity.REST.value

IN_ALL = LineKind("in_all", "{line:clause}, in all.")
FIT_AFTER = LineKind(
    "fit_after", "Fit to travel {wait:?after {wait:wait} of rest|at once}{short:?, given more food}."
)
SAVES_LIFE = LineKind("saves_life", "That saves {who}’s life{for_now:?, for now}.")
SHIFTED = LineKind("shifted", "{what} {time:rough} {sooner:?sooner|later}.")
COMES_AFTER = LineKind("comes_after", "{what} after {wait:wait} of rest.")
MORE_POINTS = LineKind("more_points", "{points:figure} {name}, not {was:figure}, after {wait:wait} of rest.")


class Solo:
    """A fork that holds one character."""

    def __init__(self, character: Character, scene: str, activity: str = REST) -> None:
        self.party = narrowed(character.party, [character]).fork()
        self.party.campaign.scene = scene
        # A recovery supposes meals. Whoever shows its dates asks a `Mess` whether there are enough.
        self.party.roots[Larder] = []
        self.character = self.party.twin(character)
        # No time passes for one who waits, so their course is the one that they take once they are back.
        self.character.offstage = self.character.retired = False
        # Recovery takes nothing from a pack, whose rows would only be copied and whose herbs would wilt.
        for name in ("items", "doses", "counters", "outings"):
            setattr(self.character, name, [])
        self.patient = patient_of(self.character)
        self.activity = activity_of(self.character, lambda _: activity)
        self.prognosis = prognosis_for(self.party)
        self.patient.watch()

    @property
    def is_fit(self) -> bool:
        return not self.character.dead and self.prognosis.is_fit(self.patient)

    def moments(self, dice: Dice) -> Iterator[int]:
        """The present, and then each moment at which anything changes, until nothing more does."""
        end = self.party.now + LONGEST_SPAN
        yield self.party.now
        while not self.character.dead and self.party.now + (due := self.patient.due(self.activity)) <= end:
            pass_time(self.party, due, lambda _: self.activity, dice)
            yield self.party.now

    def fit_at(self, dice: Dice) -> int | None:
        if self.prognosis.is_stuck(self.patient):
            return None
        return next((moment for moment in self.moments(dice) if self.is_fit), None)


class Milestones(Totals):
    """A running total is dated by its last addition, so it must not read as all coming at that moment."""

    def tally(self, kind: LineKind, *args: Any, **values: Any) -> None:
        if kind.tone == "good":
            super().tally(kind, *args, **values)

    def reached(self, count: int) -> list[LogLine]:
        totals = set(map(id, self._tallies.values()))
        return [
            replace(line, kind=IN_ALL, values={"line": line.phrase}) if id(line) in totals else line
            for line in self.lines[:count]
        ]


@dataclass
class Projection:
    """What is certain. It runs to the end, or else up to the first die, which falls at `dice_at`."""

    fit_at: int | None = None
    whole_at: int | None = None
    dies_at: int | None = None
    dice_at: int = NEVER
    # The last moment at which anything is certain to change.
    ends_at: int = 0
    is_stuck: bool = False
    awaited: dict[Phrase, int] = field(default_factory=dict)
    points: dict[int, int] = field(default_factory=dict)
    milestones: list[LogLine] = field(default_factory=list)

    @property
    def hangs_on_dice(self) -> bool:
        """Whether it is for the dice to say when, or whether, the character will be fit."""
        return self.fit_at is None and self.dies_at is None and self.dice_at < NEVER and not self.is_stuck


def projection_of(character: Character, scene: str, activity: str = REST) -> Projection:
    solo = Solo(character, scene, activity)
    solo.party.log = log = Milestones(solo.party.campaign)
    projection = Projection(is_stuck=solo.prognosis.is_stuck(solo.patient))
    awaited, lines, certain = solo.prognosis.awaited(solo.patient), solo.party.log.lines, 0
    try:
        for now in solo.moments(NoDice()):
            certain, projection.ends_at = len(lines), now
            projection.points[now] = solo.prognosis.points(solo.patient)[0]
            if projection.fit_at is None and solo.is_fit:
                projection.fit_at = now
            if projection.whole_at is None and solo.is_fit and solo.prognosis.is_whole(solo.patient):
                projection.whole_at = now
            for what in [what for what, has_come in awaited.items() if has_come()]:
                projection.awaited[what] = now
                del awaited[what]
    except DieNeeded:
        # A die that is thrown over the dead decides nothing for them.
        if solo.character.dead:
            certain = len(lines)
        else:
            projection.dice_at = solo.party.now
    if solo.character.dead:
        projection.dies_at = projection.ends_at = solo.party.now
    projection.milestones = sorted(log.reached(certain), key=lambda told: told.at)
    return projection


def gain_in_words(
    before: Character,
    after: Character,
    member: Member,
    untreated: Callable[[Character, str], Projection] = projection_of,
) -> Phrase | str:
    """What a treatment buys, given the patient without it and with it, resting where they are."""
    if after.dead or mystery(before, member):
        return ""
    scene = Scene.HAVEN if before.campaign.scene == Scene.HAVEN else Scene.SAFE
    was, will = untreated(before, scene), projection_of(after, scene)
    if was.fit_at is None and will.fit_at is not None:
        wait = will.fit_at - after.party.now
        return FIT_AFTER(wait=wait or None, short=Mess.of(before, scene).hinders_at(before) <= will.fit_at)
    for name, old, new in (("Fit", was.fit_at, will.fit_at), ("Fully healed", was.whole_at, will.whole_at)):
        if old is not None and new is not None and old != new:
            return _shifted(name, old, new)
    is_saved = patient_of(before).dying_counts and not patient_of(after).dying_counts
    if (is_saved or was.dies_at is not None) and will.dies_at is None:
        return SAVES_LIFE(who=after, for_now=will.dice_at != NEVER)
    return _partial_gain(was, will, after.party)


def _shifted(what: Phrase | str, old: int, new: int) -> Phrase:
    return SHIFTED(what=what, time=abs(old - new), sooner=new < old)


def _partial_gain(was: Projection, will: Projection, party: Party) -> Phrase | str:
    """For one whose fitness waits on something else."""
    for what, new in will.awaited.items():
        if what in was.awaited and was.awaited[what] > new:
            return _shifted(what, was.awaited[what], new)
        if what not in was.awaited and new < was.dice_at:
            return COMES_AFTER(what=what, wait=new - party.now)
    for at, points in will.points.items():
        if at > party.now and points > was.points.get(at, points):
            name = prognosis_for(party).points_name
            return MORE_POINTS(points=points, name=name, was=was.points[at], wait=at - party.now)
    return ""
