"""Weapons and armor (H5, H7): the tables' rows, and what a thing in a pack counts as."""

from functools import lru_cache
from typing import Any, NamedTuple

from campaign.words import listing, signed
from characters.models.pack import Stack, stem
from health.darkmaster.tables import read

COMBAT_SKILLS = ("blunt", "blades", "polearms", "brawl", "ranged")
# Shortest first.
LENGTHS = ("hand", "short", "long", "longest")
ATTACK_TABLES = ("edged", "blunt", "missile", "unarmed", "beast", "bolt", "area")
CRITICALS = ("impact", "cut", "pierce", "grapple", "fire", "lightning", "frost", "dark")
SLOTS = ("body", "head", "arms", "legs", "shield")
ZONES = ("torso", "arms", "legs", "head", "face", "neck")
WHEN = {"critical": "On a Critical Strike", "damage": "On any damage"}
# These need nothing from a pack.
UNARMED = ("Punch", "Kick", "Grappling")
LONGEST_QUALITIES = 200
# The totals that an attack table covers.
ATTACK_TOTALS = (11, 175)
# What each figure of a weapon or a piece of armor may be.
WORDS = {
    "skill": COMBAT_SKILLS,
    "length": (*LENGTHS, ""),
    "table": ATTACK_TABLES,
    "critical": CRITICALS,
    "other_critical": ("", *CRITICALS),
    "when": tuple(WHEN),
    "slot": SLOTS,
    "type": ("", "light", "medium", "heavy"),
}
BOUNDS = {
    "hands": (1, 2),
    "clumsy": (0, 95),
    "range": (0, 1000),
    "highest": ATTACK_TOTALS,
    "max_swiftness": (0, 500),
    **dict.fromkeys(("bonus", "melee", "ranged"), (-500, 500)),
    **dict.fromkeys(("move", "attack", "perception"), (-500, 0)),
}


class Weapon(NamedTuple):
    """`skill` is a skill's key. One with no `length` is ranged."""

    name: str
    skill: str = "blades"
    hands: int = 1
    clumsy: int = 0
    length: str = ""
    range: int = 0
    table: str = "edged"
    highest: int = 140
    critical: str = "cut"
    other_critical: str = ""
    qualities: str = ""
    bonus: int = 0
    # F8: an affliction's key, and when it works.
    venom: str = ""
    when: str = "critical"

    @property
    def slot(self) -> str:
        """Only armor has one."""
        return ""

    @property
    def is_ranged(self) -> bool:
        return not self.length

    @property
    def shoots(self) -> bool:
        """A bow or sling has to be loaded. Any other missile is itself thrown."""
        return self.table == "missile" and "load" in self.qualities.lower()

    @property
    def summary(self) -> str:
        facts = [
            self.skill.title() + f" {signed(self.bonus)}" * bool(self.bonus),
            "two hands" * (self.hands == 2),
            f"range {self.range} m" if self.is_ranged else f"{self.length} reach",
            f"{self.table} up to {self.highest}",
            listing(filter(None, (self.critical, self.other_critical)), "or"),
            f"clumsy {self.clumsy}",
            self.qualities,
        ]
        return ", ".join(filter(None, facts))


class Armor(NamedTuple):
    """Penalties are negative. `zones` has spaces between."""

    name: str
    slot: str = "body"
    type: str = ""
    zones: str = ""
    rigid: bool = False
    metal: bool = False
    max_swiftness: int | None = None
    move: int = 0
    attack: int = 0
    perception: int = 0
    melee: int = 0
    ranged: int = 0

    @property
    def summary(self) -> str:
        figures = {
            "melee Defense": self.melee,
            "ranged Defense": self.ranged,
            "moving": self.move,
            "attacks": self.attack,
            "Perception": self.perception,
        }
        facts = [
            self.type,
            "rigid" * self.rigid,
            "metal" * self.metal,
            f"covers {listing(self.zones.split())}" * bool(self.zones),
            f"Swiftness up to {self.max_swiftness}" * (self.max_swiftness is not None),
            *(f"{signed(value)} {name}" for name, value in figures.items() if value),
        ]
        return ", ".join(filter(None, facts))


def _rows(kind: Any, file: str) -> dict[str, Any]:
    """An empty cell leaves the default."""
    found = {}
    for row in read(file):
        cells: dict[str, Any] = {"highest" if name == "max" else name: v for name, v in row.items() if v}
        for name, cell in cells.items():
            if name != "name" and not isinstance(default := kind._field_defaults[name], str):
                cells[name] = True if isinstance(default, bool) else int(cell)
        found[row["name"]] = kind(**cells)
    return found


WEAPONS: dict[str, Weapon] = {
    name: one._replace(skill=one.skill.lower()) for name, one in _rows(Weapon, "weapons").items()
}
ARMOR: dict[str, Armor] = _rows(Armor, "armor")
KINDS: dict[str, Any] = {"weapon": Weapon, "armor": Armor}


@lru_cache(1024)
def listed_as(name: str) -> Weapon | Armor | None:
    """The tables' row of that name, however it was typed, if it is a thing that can be carried."""
    wanted = stem(name).replace("armour", "armor")
    rows: list[Weapon | Armor] = [*WEAPONS.values(), *ARMOR.values()]
    return next((row for row in rows if stem(row.name) == wanted and row.name not in UNARMED), None)


def gear_of(item: Stack) -> Weapon | Armor | None:
    """A thing is gear by its name alone, or else its `gear` holds a kind, perhaps the row that it is
    `like`, and the figures in which it differs."""
    figures = dict(item.gear)
    if not figures:
        row = listed_as(item.name)
        return row._replace(name=item.name) if row and row.name != item.name else row
    kind, like = KINDS[figures.pop("kind")], listed_as(figures.pop("like", ""))
    return (like if isinstance(like, kind) else kind(""))._replace(name=item.name, **figures)


def stored(gear: Weapon | Armor, like: str) -> dict[str, Any]:
    """What `gear_of` reads as `gear`."""
    row = listed_as(like)
    base: Any = row if type(row) is type(gear) else type(gear)("")
    own = {name: v for name, v in gear._asdict().items() if name != "name" and v != getattr(base, name)}
    if not own and base is listed_as(gear.name):
        return {}
    return {"kind": type(gear).__name__.lower(), **({"like": base.name} if base.name else {}), **own}
