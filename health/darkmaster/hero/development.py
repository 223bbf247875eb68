"""Spending one level's development points (H3), and the XP that a level needs (H4)."""

from collections.abc import Mapping
from typing import NamedTuple

from campaign.refusal import Refusal
from campaign.words import count
from health.darkmaster.hero.figures import CATEGORIES

MOST_RANKS = 2
TOO_MANY_RANKS = f"No skill gains more than {MOST_RANKS} ranks in a level."
# What a rank costs once its category's points are gone, and what a Magic Point costs.
DEAR = 2
STARTING_XP = 10


def xp_for(level: int) -> int:
    return 10 * level + 10 * max(0, level - 5)


class Development(NamedTuple):
    """`points` are by category, and `ranks` by skill."""

    points: Mapping[str, int]
    ranks: Mapping[str, int]
    mp: int = 0

    def bought_in(self, category: str) -> int:
        return sum(self.ranks.get(key, 0) for key in CATEGORIES[category])

    @property
    def left(self) -> int:
        cheap = sum(min(points, self.bought_in(category)) for category, points in self.points.items())
        dear = sum(self.ranks.values()) - cheap + self.mp
        return sum(self.points.values()) - cheap - DEAR * dear

    def require_affordable(self) -> None:
        if any(ranks > MOST_RANKS for ranks in self.ranks.values()):
            raise Refusal(TOO_MANY_RANKS)
        if self.left < 0:
            raise Refusal(
                f"That is {count(-self.left, 'point')} too many. A rank costs 1 point of its own category. "
                f"When those run out it costs {DEAR} of any, and so does a Magic Point."
            )
