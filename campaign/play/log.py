"""What the rules report while an action runs. It becomes the event's lines."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from campaign.models import Campaign

if TYPE_CHECKING:
    from characters.models import Character


@dataclass(slots=True)
class LogLine:
    """The fields of a `Line`."""

    text: str
    at: int
    character: "Character | None" = None
    actor: "Character | None" = None
    sums: str = ""
    rule: str = ""
    tone: str = ""
    story: str = ""
    secret: bool = False
    total: int | None = None
    outcome: str = ""


class Offer(NamedTuple):
    """A choice after the roll. It is the GM's, and also the acting player's unless `gm_only`."""

    choice: str
    label: str
    gm_only: bool = False
    # The member whose character it concerns, who has the choice whoever acted.
    seat: int | None = None


class Log:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.lines: list[LogLine] = []
        self.offers: list[Offer] = []
        self._tallies: dict[Hashable, tuple[LogLine, int]] = {}

    def tell(self, text: str, *, plain: bool = False, **details: Any) -> LogLine:
        """A line about a hidden character is the GM's alone. So is one about a foe, unless it is
        `plain`: free of figures."""
        told = LogLine(text, self.campaign.clock, **details)
        told.rule = self.campaign.ruleset.renumbered.get(told.rule, told.rule)
        if any(one and (one.hidden or (one.foe and not plain)) for one in (told.character, told.actor)):
            told.secret = True
        self.lines.append(told)
        return told

    def tally(
        self, key: Hashable, more: int, wording: Callable[[int], tuple[str, str]], **details: Any
    ) -> None:
        """Keep one line for something that recurs. `wording(total)` gives its text and sums.

        It is dated by its last addition, which is now unless `at` says when."""
        at = details.pop("at", self.campaign.clock)
        told, so_far = self._tallies.get(key) or (self.tell("", **details), 0)
        told.text, told.sums = wording(so_far + more)
        told.at = at
        self._tallies[key] = told, so_far + more
