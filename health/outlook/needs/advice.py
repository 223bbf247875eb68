"""What each thing that needs doing would buy, or what stands in its way."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from django.db.models import Case, When

from campaign.models import Member
from campaign.play.action import actions_of
from campaign.play.party import Party
from campaign.refusal import Refusal
from characters.models import Character
from health.outlook.dice import BEST, Loaded
from health.outlook.forks import rehearse
from health.outlook.needs.tasks import Task, tasks_for
from health.outlook.odds.outcomes import chances_of_success
from health.outlook.preview.dialog import as_drawn
from health.outlook.projection import Projection, gain_in_words, projection_of
from herbarium.models import Herb

MOST_ADVISED = 30
MOST_HERBS = 3


class Advice(NamedTuple):
    task: Task
    # Why it cannot be done now; or else who would do it, their chance of success, and what it buys.
    obstacle: str = ""
    by: Character | None = None
    chance: float | None = None
    # The chance that it works with no complication.
    cleanly: float | None = None
    gain: str = ""
    herbs: Sequence[Herb] = ()


def advice_for(party: Party, member: Member) -> list[Advice]:
    tasks = tasks_for(party, member)
    herbs = cache(partial(_known_herbs, member, party.campaign.season))
    untreated = cache(projection_of)
    advised = [_advise(task, member, herbs, untreated) for task in tasks[:MOST_ADVISED]]
    return advised + [Advice(task) for task in tasks[MOST_ADVISED:]]


def _known_herbs(member: Member, season: str, kind: str, poison: str) -> list[Herb]:
    """Those that can be searched for, the ones in season first."""
    herbs = Herb.objects.visible_to(member).filter(kind=kind, poison=poison, hidden=False)
    herbs = herbs.exclude(environment=None).select_related("environment").defer(*Herb.prose)
    return list(herbs.order_by(Case(When(season=season, then=0), default=1), "name")[:MOST_HERBS])


def _advise(
    task: Task,
    member: Member,
    herbs: Callable[[str, str], list[Herb]],
    untreated: Callable[[Character, str], Projection],
) -> Advice:
    """Rehearse the dialog just as the task's button would open it."""
    character, need = task
    party = character.party
    if need.missing:
        return Advice(task, herbs=herbs(need.herb_kind, need.poison) if need.herb_kind else ())
    opened = actions_of(party.campaign.ruleset_key)[need.slug](party, member, asked=task.asked)
    if obstacle := opened.obstacle():
        return Advice(task, obstacle)
    action, dice = as_drawn(opened), Loaded(BEST)
    if not action.is_valid():
        return Advice(task)
    try:
        fork = rehearse(action, dice)
    except Refusal as refusal:
        return Advice(task, str(refusal))
    gain = str(gain_in_words(character, fork.twin(character), member, untreated))
    if not dice.rolls:
        return Advice(task, gain=gain or action.intro)
    if any(roll.check.is_veiled for roll in dice.rolls):
        return Advice(task, gain=action.intro)
    chance, cleanly = chances_of_success(action)
    return Advice(task, by=action.cleaned_data.get("by"), chance=chance, cleanly=cleanly, gain=gain)
