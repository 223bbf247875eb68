"""A creature's figures (F1, F4, F6), and the stock creatures."""

from typing import Any, NamedTuple

from health.darkmaster.hero.armory import ATTACK_TABLES, ATTACK_TOTALS, CRITICALS, WHEN, Weapon
from health.darkmaster.hero.models.sheet import MOST_BODY, MOST_BONUS, MOST_LEVEL, MOST_MOVE
from health.darkmaster.tables import read

ARMOR_TYPES = ("none", "light", "medium", "heavy")
SIZES = ("small", "medium", "large", "huge", "colossal")
# Each makes a Critical Strike one step milder than the last.
TIERS = ("normal", "heroic", "epic")
MOST_STRIKES = 4
# The attack that a creature can parry with.
PARRIES = "Weapon"
# What each figure of a creature, or of one of its attacks, may be.
WORDS = {
    "armor": ARMOR_TYPES,
    "size": SIZES,
    "tier": TIERS,
    "body": ("humanoid", "beast"),
    "table": ATTACK_TABLES,
    "critical": CRITICALS,
    "length": ("short", ""),
    "when": tuple(WHEN),
}
BOUNDS = {
    "level": (0, MOST_LEVEL),
    "hp": (1, MOST_BODY),
    "shield": (0, MOST_BONUS),
    "move": (0, MOST_MOVE),
    "highest": ATTACK_TOTALS,
    **dict.fromkeys(("defense", "tsr", "wsr", "cmb"), (-MOST_BONUS, MOST_BONUS)),
}


class Strike(NamedTuple):
    """One with no `length` is ranged. `venom` is an affliction's key."""

    name: str
    cmb: int
    table: str
    highest: int
    critical: str
    length: str = "short"
    venom: str = ""
    when: str = "critical"

    @property
    def weapon(self) -> Weapon:
        figures = self._asdict()
        del figures["cmb"]
        return Weapon(**figures)


class Figures(NamedTuple):
    """`shield` is the part of `defense` that is one."""

    name: str
    level: int = 1
    hp: int = 50
    armor: str = "none"
    rigid: bool = False
    metal: bool = False
    shield: int = 0
    defense: int = 0
    tsr: int = 0
    wsr: int = 0
    move: int = 15
    size: str = "medium"
    tier: str = "normal"
    body: str = "humanoid"
    attacks: tuple[Strike, ...] = ()

    @staticmethod
    def read(stored: dict[str, Any]) -> "Figures":
        return Figures(**stored)._replace(attacks=tuple(Strike(**one) for one in stored["attacks"]))

    @property
    def stored(self) -> dict[str, Any]:
        return self._asdict() | {"attacks": [one._asdict() for one in self.attacks]}


def _strike(cell: str) -> Strike:
    name, cmb, table, highest, critical, *marks = cell.split()
    is_ranged = "ranged" in marks or table in ("missile", "area")
    return Strike(name, int(cmb), table, int(highest), critical, "" if is_ranged else "short")


def _figures(row: dict[str, str]) -> Figures:
    cells: dict[str, Any] = {name: int(cell or 0) if name in BOUNDS else cell for name, cell in row.items()}
    cells |= {name: bool(row[name]) for name in ("rigid", "metal")}
    return Figures(**cells)._replace(attacks=tuple(map(_strike, row["attacks"].split(";"))))


STOCK = {row["name"]: _figures(row) for row in read("creatures")}
