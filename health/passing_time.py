"""Passing time (T4-T7): the clock skips the rounds in which nothing changes."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import NamedTuple

from campaign.dice import Dice
from campaign.lines import LineKind
from campaign.play.party import Party
from campaign.time.clock import NEVER, Activity
from characters.models import Character
from health.models import Fight, Reminder, patient_of
from herbarium.models import Infection

Plan = Callable[[Character], str]

REMINDER_COMES = LineKind("reminder_comes", "Reminder: {text}", secret=True, rule="T6")
TIME_STOPS = LineKind(
    "time_stops", "Time stops here, {short_by:?{short_by}, }so that the table can respond.", rule="T6"
)
WILTED = LineKind("wilted", "In {who}’s pack, {count} × {herb} wilted.", rule="D26")


class Passed(NamedTuple):
    rounds: int
    # T6. It can also be true when the very last round brought the danger.
    stopped: bool
    # What stopped it was a reminder at its very end, which takes nothing away from it.
    only_reminded: bool = False


class Dated(NamedTuple):
    """The key of a tally that has a line for each day on which something is added to it."""

    key: Hashable
    day: int


def activity_of(character: Character, plan: Plan) -> str:
    return (character.activity or Activity.REST) if character.apart else plan(character)


def pass_time(
    party: Party, rounds: int, plan: Plan, dice: Dice, is_over: Callable[[], bool] = lambda: False
) -> Passed:
    """Pass up to `rounds`, with each character who is not apart at the activity that `plan` gives.

    `is_over` is asked at each due moment, and can end the span there."""
    on_stage = [(patient_of(one), activity_of(one, plan)) for one in party.characters if not one.waits]
    start, stopped = party.now, False
    dangers = [patient.dangers() for patient, _ in on_stage]
    while party.now < start + rounds and not (stopped or is_over()):
        due = min((patient.due(activity) for patient, activity in on_stage), default=NEVER)
        jump = min(due, start + rounds - party.now)
        party.campaign.clock += jump
        for index, (patient, activity) in enumerate(on_stage):
            patient.advance(jump, activity, dice)
            patient.settle()
            before, dangers[index] = dangers[index], patient.dangers()
            stopped |= not (dangers[index] <= before or patient.character.foe) and patient.stops_time
    _age_herbs(party, party.now - start)
    Fight.count(party, party.now - start)
    return Passed(party.now - start, stopped)


def pass_span(
    party: Party,
    rounds: int,
    plan: Plan,
    dice: Dice,
    by_gm: bool = False,
    is_over: Callable[[], bool] = lambda: False,
) -> Passed:
    """Pass time for an action: as `pass_time`, but not beyond the next reminder.

    A fork is a preview, and only the GM's may show where time is going to stop.
    """
    is_fork = bool(party.twins)
    ahead = [one for one in party.all(Reminder) if one.at > party.now] if by_gm or not is_fork else []
    passed = pass_exposed(party, min([rounds, *(one.at - party.now for one in ahead)]), plan, dice, is_over)
    come = [one for one in ahead if one.at == party.now]
    for reminder in come:
        party.log.tell(REMINDER_COMES, text=reminder)
    only_reminded = bool(come) and passed.rounds == rounds and not passed.stopped
    return Passed(passed.rounds, passed.stopped or bool(come), only_reminded)


def pass_exposed(
    party: Party, rounds: int, plan: Plan, dice: Dice, is_over: Callable[[], bool] = lambda: False
) -> Passed:
    """As `pass_time`, where each further day in an infected place is a due moment too (D31)."""
    if not (infection := Infection.around(party)):
        return pass_time(party, rounds, plan, dice, is_over)
    start, stopped = party.now, False
    while party.now < start + rounds and not (stopped or is_over()):
        passed = pass_time(party, min(infection.left, start + rounds - party.now), plan, dice, is_over)
        infection.left -= passed.rounds
        stopped = passed.stopped
        if not infection.left:
            before = [(patient, patient.dangers()) for patient in map(patient_of, party.characters)]
            infection.strike(dice)
            for patient, dangers in before:
                patient.settle()
                stopped |= bool(patient.dangers() - dangers) and patient.stops_time
    return Passed(party.now - start, stopped)


def _age_herbs(party: Party, rounds: int) -> None:
    for character in party.characters:
        if character.waits:
            for dose in character.doses:
                dose.waited += rounds
            continue
        if not (doses := [dose for dose in character.doses if -rounds < dose.wilts_in <= 0]):
            continue
        wilted = Counter((dose.wilts_in, dose.name or dose.use) for dose in doses)
        for (since, name), number in sorted(wilted.items(), key=lambda one: one[0][0]):
            character.tell(WILTED, count=number, herb=name).at += since
