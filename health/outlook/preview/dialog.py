"""What a dialog says before its button is pressed."""

from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from campaign.play.action import Action
from campaign.play.script import as_posted
from campaign.refusal import Refusal
from health.actions.passing import Passing
from health.forms import HealerAction
from health.outlook.dice import BEST, Loaded
from health.outlook.forks import in_view, involved, rehearse
from health.outlook.odds.deaths import DeathRisk, death_risks
from health.outlook.odds.outcomes import Odds, chances_of_success, odds_of
from health.outlook.preview.plan import TravelPlan, plan_for
from health.outlook.preview.span import SpanPreview, preview_span
from health.road.actions.setting_out import SetOut
from health.road.forms import Travelling


@runtime_checkable
class KnowsItsOdds(Protocol):
    """An action with too many endings to play out. It also keeps from its member what they may not weigh."""

    def own_odds(self) -> list[Odds]: ...


@dataclass
class Preview:
    refusal: str = ""
    odds: list[Odds] = field(default_factory=list)
    # That a treatment works at all.
    chance: float | None = None
    span: SpanPreview | None = None
    plan: TravelPlan | None = None
    death_risks: list[DeathRisk] = field(default_factory=list)


def has_outcomes(action: Action) -> bool:
    return action.rolls or action.moves_time or isinstance(action, HealerAction)


def as_drawn(action: Action) -> Action:
    """The form as it would be posted if nothing in it were touched."""
    data = action.asked if action.is_bound else as_posted({one.name: one.value() for one in action})
    return type(action)(action.party, action.member, data)


def preview_of(action: Action) -> Preview:
    """For a bound form. One that is not yet filled in has nothing to say."""
    # Typed faces are the real dice, and have no place in the odds.
    action.fields.pop("dice", None)
    errors = action.errors
    preview = Preview()
    if errors:
        preview.refusal = " ".join(str(errors[name][0]) for name in errors if action.data.get(name))
        return preview
    try:
        _look_ahead(action, preview)
    except Refusal as refusal:
        is_blank = refusal.field in action.fields and not action.data.get(refusal.field or "")
        if not (is_blank or (action.is_edit and not action.edits)):
            preview.refusal = str(refusal)
    return preview


def _look_ahead(action: Action, preview: Preview) -> None:
    if isinstance(action, KnowsItsOdds):
        preview.odds = action.own_odds()
        return
    if not action.member.is_gm and any(one.foe or one.hidden for one in involved(action)):
        return
    if obstacle := action.obstacle():
        preview.refusal = obstacle
    elif isinstance(action, Travelling):
        # Laid out, and not yet begun.
        ready = rehearse(action, Loaded(BEST), start="ready") if isinstance(action, SetOut) else action.party
        preview.plan = plan_for(ready, action.member)
        preview.death_risks = death_risks(action)
    elif isinstance(action, Passing):
        preview.span = preview_span(action)
        preview.death_risks = preview.span.death_risks
    elif has_outcomes(action):
        preview.odds = odds_of(action)
        if isinstance(action, HealerAction) and any(odds.check and odds.is_whole for odds in preview.odds):
            preview.chance = chances_of_success(action)[0]
        preview.death_risks = death_risks(action) if action.moves_time else []
    else:
        rehearse(action, Loaded(BEST), in_view(action.party, action.member))
