"""What the outlook asks of a ruleset, whose app answers in its own module `outlook`."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from campaign.dice import Dice
from campaign.lines import Phrase
from campaign.models.rulesets import module_of
from campaign.play.party import Party
from characters.models import Character


class Urgency(IntEnum):
    DYING = 0
    WORSENING = 1
    UNTREATED = 2
    HELPFUL = 3


class Need(NamedTuple):
    """Something to be done for a patient: the action `slug`, with `values` filled in beside `who`."""

    urgency: Urgency
    text: str
    slug: str
    button: str
    # One that is slow to work out may be a `partial`, since the Table shows few of the needs.
    values: Mapping[str, Any] = {}
    # What it takes, if nobody at hand carries that; and the herb that would do, if one would.
    missing: str = ""
    herb_kind: str = ""
    poison: str = ""
    # Among needs of one urgency, the lowest comes first.
    rank: int = 0
    # It waits until a fight is over.
    takes_time: bool = False


class Prognosis(Protocol):
    # What the chart's points are called, and a sentence on what "fit to travel" means.
    points_name: str
    fit_means: str
    # The scenes that are worth comparing, each with a phrase such as "in camp".
    scenes: Mapping[str, str]

    def points(self, patient: Any) -> tuple[int, int]:
        """The figure to chart, and the most that it can be."""

    def points_alike(self, patient: Any, activity: str) -> range:
        """The points at which the patient would have these conditions, and lose as much in a jump.

        More than one figure only if the points will stay as they are until the next due moment."""

    def set_points(self, patient: Any, points: int) -> None:
        """Change them and nothing else, so that runs at any points can share the dice of a jump.

        If those dice depend on the points, do nothing, and give `points_alike` only the present figure."""

    def reserves(self, patient: Any) -> list[str]:
        """What else rest brings back, such as "3 of 12 MP"."""

    def is_fit(self, patient: Any) -> bool:
        """Of the living. It may change only at a due moment, and passing time must never undo it."""

    def is_whole(self, patient: Any) -> bool:
        """Whether nothing is left to heal."""

    def is_at_risk(self, patient: Any) -> bool:
        """Whether something that the patient has could stop a span, or kill them, as the dice fall."""

    def can_die_unwarned(self, patient: Any) -> bool:
        """False only if the patient cannot die before a span has stopped for them."""

    def is_stuck(self, patient: Any) -> bool:
        """True only if no rest, however long or lucky, would make the patient fit."""

    def mystery(self, patient: Any) -> str:
        """The name of anything that the patient has whose workings are the GM's secret."""

    def begin_jump(self, patient: Any, rounds: int, activity: str) -> Callable[[Dice], None]:
        """Do as much of `advance` as many runs can share, having no dice in it, and return the rest.

        From tomorrow on, a jump at rest may depend on the time of day, but not on the date."""

    def hindrances(self, patient: Any, activity: str) -> list[str]:
        """What keeps the patient from recovering at that activity, in the present scene."""

    def awaited(self, patient: Any) -> dict[Phrase, Callable[[], bool]]:
        """Moments worth resting until, such as "Ann’s arm eases", each with a test of whether it has come."""

    def food_need(self, company: Sequence[Character], text: str) -> tuple[Character, Need]:
        """Which of them could do what about food that is running low, as `text` says that it is."""

    def needs(self, patient: Any) -> list[Need]:
        """The Table asks this of everyone, so it must be cheap."""


def prognosis_for(party: Party) -> Prognosis:
    return module_of(party.campaign.ruleset_key, "outlook").PROGNOSIS
