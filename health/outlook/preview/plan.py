"""How the rest of a Travel would go, by running it on forks with the best and the worst of luck."""

from typing import NamedTuple

from campaign.models import Member
from campaign.play.party import Party
from campaign.refusal import Refusal
from campaign.time.clock import DAY, MORNING, Activity, Scene, spell
from characters.models import Character
from health.models import Reminder
from health.outlook.dice import BEST, WORST, Loaded, Luck
from health.outlook.forks import keep_loaded, mystery, narrowed, unforeseeable
from health.outlook.needs.tasks import Task, tasks_for
from health.outlook.preview.span import standing
from health.outlook.prognosis import Urgency
from health.outlook.projection import Solo, projection_of
from health.passing_time import pass_span
from health.road import food
from health.road.models.larder import Larder
from health.road.models.travel import Travel
from health.road.models.traveller import EATEN, NO_MEAL, travellers

FARTHEST = 120 * DAY
LONGEST_REST = 60 * DAY
REST = Activity.REST.value


class PlanOutcome(NamedTuple):
    ends_at: int
    days: int
    # Why the party does not arrive, if it does not.
    failure: str
    # The rations that it takes for nobody to go without, and how many of them foraging makes up for.
    needed: int
    found: int
    # These are the party's own characters, and not the fork's.
    hungry: list[Character]
    states: dict[Character, str]
    dead: list[Character]
    # The rations in their packs, which nobody eats.
    left_behind: int


class Option(NamedTuple):
    name: str
    # What Go on takes for it; or else how long to rest.
    pace: str
    rest: int
    best: PlanOutcome
    worst: PlanOutcome
    # The GM's, at which the party would be stopped.
    reminders: list[Reminder]

    @property
    def ends_at(self) -> int:
        return max(self.best.ends_at, self.worst.ends_at)

    @property
    def rest_time(self) -> str:
        return spell(self.rest)

    def state_of(self, character: Character) -> tuple[str, str, bool]:
        """At best, at worst if that differs, and whether they are dead even at best."""
        best, worst = self.best.states[character], self.worst.states[character]
        return best, worst * (worst != best), character in self.best.dead


class TravelPlan(NamedTuple):
    options: list[Option]
    carried: int
    rest_scene: str
    notes: list[str]
    # The first thing to do for each who would die even with luck.
    warnings: list[Task]

    @property
    def takes_food(self) -> bool:
        return any(one.best.needed or one.worst.needed for one in self.options)

    @property
    def states(self) -> dict[Character, list[tuple[str, str, bool]]]:
        return {one: [way.state_of(one) for way in self.options] for one in self.options[0].best.states}


def plan_for(party: Party, member: Member) -> TravelPlan:
    """For a party that has a Travel."""
    scene = Scene.HAVEN.value if party.campaign.scene == Scene.HAVEN else Scene.SAFE.value
    has_slow_pace = any(one.HAS_SLOW_PACE for one in travellers(party))
    ways = [("Full pace", "full", 0), ("Slow pace", "slow", 0)] if has_slow_pace else [("Set out now", "", 0)]
    notes = unforeseeable(party, member)
    if rest := _rest_needed(party, member, scene):
        ways.append(("Rest here first", "", rest))
    else:
        notes.append("Resting here first would do nobody any good.")
    options = []
    for name, pace, rest in ways:
        best, has_dice = _outcome(party, member, pace, rest, scene, BEST)
        worst = _outcome(party, member, pace, rest, scene, WORST)[0] if has_dice else best
        option = Option(name, pace, rest, best, worst, [])
        ahead = party.all(Reminder) if member.is_gm else ()
        option.reminders.extend(one for one in ahead if party.now < one.at <= option.ends_at)
        options.append(option)
    return TravelPlan(options, food.carried(party), scene, notes, _warnings(party, member, options))


def _warnings(party: Party, member: Member, options: list[Option]) -> list[Task]:
    doomed = {one for option in options for one in option.best.dead}
    first: dict[Character, Task] = {}
    for task in tasks_for(party, member) if doomed else ():
        if task.character in doomed and task.need.urgency < Urgency.HELPFUL:
            first.setdefault(task.character, task)
    return list(first.values())


def _rest_needed(party: Party, member: Member, scene: str) -> int:
    """Until the morning by which rest has done all that it can to make everyone fit."""
    ends = party.now
    for one in food.company(party):
        if not mystery(one, member):
            fit_at = Solo(one, scene).fit_at(Loaded(BEST))
            if fit_at is None and (projection := projection_of(one, scene)).dies_at is None:
                fit_at = projection.ends_at
            ends = max(ends, fit_at or 0)
    return min(LONGEST_REST, ends + (MORNING - ends) % DAY - party.now) if ends > party.now else 0


def _from_packs(fork: Party) -> int:
    """The meals so far that took a ration, or would have."""
    return sum(line.values.get("count", 1) for line in fork.log.lines if line.kind in (EATEN, NO_MEAL))


def _outcome(
    party: Party, member: Member, pace: str, rest: int, scene: str, luck: Luck
) -> tuple[PlanOutcome, bool]:
    """With whether any die was thrown."""
    (travel,), everyone, dice = party.all(Travel), food.company(party), Loaded(luck)
    fork = narrowed(party, everyone).fork()
    travel, failure, days_behind = fork.twin(travel), "", travel.day
    travel.slow = pace == "slow"
    travel.suppose_no_mishap()
    fork.campaign.scene = scene
    for one in travellers(fork):
        one.forget_secrets()
        one.watch()
    while fork.now < party.now + rest:
        pass_span(fork, party.now + rest - fork.now, lambda _: REST, dice)
    start, end, mouths = fork.now, fork.now + FARTHEST, len(food.eaters(fork))
    while_resting = _from_packs(fork)
    try:
        while travel.left and fork.now < end:
            travel.go(dice, days=1 + (end - fork.now) // DAY)
    except Refusal as refusal:
        failure = str(refusal)
    keep_loaded(party, fork)
    missed = [line.character for line in fork.log.lines if line.kind is NO_MEAL]
    on_the_way = mouths * (fork.now // DAY - start // DAY) * Larder.draws_on_packs(fork)
    # The dead eat nothing either, so meals that were not needed count as found only if all arrive.
    needed = while_resting + on_the_way if len(food.eaters(fork)) == mouths else _from_packs(fork)
    foreseen = [one for one in everyone if not mystery(one, member)]
    dead = [one for one in foreseen if fork.twin(one).dead]
    outcome = PlanOutcome(
        ends_at=fork.now,
        days=days_behind + fork.now // DAY - party.now // DAY + 1,
        failure=f"Stops {travel.left} km short. {failure or 'The plan looks no further.'}"
        * bool(travel.left),
        needed=needed,
        found=needed - _from_packs(fork),
        hungry=[one for one in everyone if fork.twin(one) in missed],
        states={one: standing(fork.twin(one)) for one in foreseen},
        dead=dead,
        left_behind=sum(food.count_in(fork.twin(one).items) for one in dead),
    )
    return outcome, dice.used
