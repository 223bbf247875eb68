"""What a player chooses for a new hero, and whether the rules allow it (H1, H2)."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from campaign.dice import Dice, Formula
from campaign.lines import LineKind
from campaign.refusal import Refusal
from campaign.words import count, listing, signed
from health.darkmaster.hero.development import Development
from health.darkmaster.hero.figures import SKILLS_AND_LORES, STATS
from health.darkmaster.hero.origins import Culture, Kin, Vocation

STAT_ROLL = LineKind("darkmaster.stat_roll", "{stat}")
STAT_POINTS = 50
SHARES = range(0, 26, 5)
SHARING = f"Share exactly {STAT_POINTS} points among the stats, in fives, with at most {SHARES[-1]} in one."
# The least face for each stat from -15 up, in fives.
_LEAST_FACES = (2, 6, 15, 24, 51, 60, 69, 78, 87, 96, 100)
# What else than a skill a background can add to: its name, and its field on the sheet.
SPECIALS = {
    "tsr": ("Toughness Save", "tsr_special"),
    "wsr": ("Willpower Save", "wsr_special"),
    "mp": ("Magic Points", "mp_special"),
    "defense": ("Defense", "defense_extra"),
}


def roll_stats(dice: Dice, secret: bool) -> list[int]:
    """A face for each stat."""
    return [dice.effect(Formula.read("1d100"), STAT_ROLL(stat=stat.title()), secret).value for stat in STATS]


def stat_for(face: int) -> int:
    return -20 + 5 * bisect_right(_LEAST_FACES, face)


class Background(NamedTuple):
    note: str
    # A skill, one of SPECIALS, or nothing.
    key: str = ""
    ranks: int = 0
    special: int = 0

    def __str__(self) -> str:
        gifts = [count(self.ranks, "rank")] * bool(self.ranks) + [signed(self.special)] * bool(self.special)
        if not (gifts and self.key):
            return self.note
        gives = f"{(SKILLS_AND_LORES | SPECIALS)[self.key][0]} {listing(gifts)}"
        return f"{self.note}: {gives}" if self.note else gives


@dataclass
class HeroChoices:
    """While a hero is being made, any of these may still be missing."""

    stats: list[int]
    is_rolled: bool
    kin: Kin | None
    culture: Culture | None
    vocation: Vocation | None
    # A skill for each of the vocation's combat bonuses, and a Lore for each of the culture's spell ranks.
    combat: list[str]
    lores: list[str]
    backgrounds: list[Background]
    development: Development

    @property
    def stat_points_left(self) -> int:
        return STAT_POINTS - sum(self.stats)

    def require_stats(self) -> None:
        if not self.is_rolled and (self.stat_points_left or any(share not in SHARES for share in self.stats)):
            raise Refusal(f"{SHARING} These come to {sum(self.stats)}.")

    def require_talents(self) -> None:
        bonuses = len(self.vocation.combat_bonuses) if self.vocation else 0
        if not len(self.combat) == len(set(self.combat)) == bonuses:
            raise Refusal(f"Each combat bonus goes to a different skill, and this vocation has {bonuses}.")
        if len(self.lores) > (ranks := self.culture.spell_ranks if self.culture else 0):
            raise Refusal(f"This culture gives {count(ranks, 'rank')} in Spell Lores.")
        for one in self.backgrounds:
            if (one.ranks or one.special) and not one.key:
                raise Refusal(f"Say what {one.note or 'the background'} adds to.")
            if one.ranks and one.key in SPECIALS:
                raise Refusal(f"Only skills have ranks. Give {SPECIALS[one.key][0]} a bonus instead.")

    def require_development(self) -> None:
        self.development.require_affordable()
