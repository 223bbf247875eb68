"""What each thing that needs doing would buy, or what stands in its way."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.models import Member
from campaign.play.action import actions_of
from campaign.play.party import Party
from campaign.refusal import Refusal
from characters.models import Character
from health.outlook.course import gain_in_words
from health.outlook.dice import BEST, Loaded
from health.outlook.forks import rehearse
from health.outlook.needs import Task, tasks_for
from health.outlook.odds import odds_of
from health.outlook.preview import as_drawn
from herbarium.models import Herb

MOST_ADVISED = 30
MOST_HERBS = 3


class Advice(NamedTuple):
    task: Task
    # Why it cannot be done now; or else who would do it, their chance of success, and what it buys.
    obstacle: str = ""
    by: Character | None = None
    chance: float | None = None
    gain: str = ""
    herbs: Sequence[Herb] = ()


def advice_for(party: Party, member: Member) -> list[Advice]:
    tasks = tasks_for(party, member)
    kinds = {task.need.herb_kind for task in tasks} - {""}
    known = Herb.objects.visible_to(member).filter(kind__in=kinds, hidden=False).exclude(environment=None)
    herbs = list(known.select_related("environment").defer(*Herb.prose).order_by("name"))
    herbs.sort(key=lambda herb: herb.season != party.campaign.season)
    advised = [_advise(task, member, herbs) for task in tasks[:MOST_ADVISED]]
    return advised + [Advice(task) for task in tasks[MOST_ADVISED:]]


def _advise(task: Task, member: Member, herbs: list[Herb]) -> Advice:
    """Rehearse the dialog just as the task's button would open it."""
    character, need = task
    party = character.party
    if need.missing:
        fitting = [herb for herb in herbs if (herb.kind, herb.poison) == (need.herb_kind, need.poison)]
        return Advice(task, herbs=fitting[:MOST_HERBS])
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
    gain = gain_in_words(character, fork.twin(character), member)
    if not dice.rolls:
        return Advice(task, gain=gain or action.intro)
    # With a second roll to pass, it works only if that does too.
    (odds,) = odds_of(action)
    good = odds.endings[:1] or [one for one in odds.bands if one.band and one.band.succeeded]
    return Advice(task, by=action.cleaned_data.get("by"), chance=sum(one.chance for one in good), gain=gain)
