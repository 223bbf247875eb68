"""Stats, skills and Spell Lores (D5, H10), and the steps that their bonuses rise by."""

from typing import NamedTuple

from django.utils.text import slugify

from health.darkmaster.tables import read

STATS = ("brawn", "swiftness", "fortitude", "wits", "wisdom", "bearing")

_SKILLS_BY_STAT = {
    "fortitude": "Body",
    "brawn": "Blunt, Blades, Polearms, Brawl, Athletics",
    "swiftness": "Ranged, Ride, Acrobatics, Stealth",
    "wits": "Hunting, Locks & Traps, Deceive, Arcana, Cultures",
    "wisdom": "Nature, Wandering, Perception, Healer",
    "bearing": "Charisma, Songs & Tales",
    "": "Armor",
}
# Each standard skill's key, with its name and stat.
SKILLS = {
    name.split()[0].lower(): (name, stat)
    for stat, names in _SKILLS_BY_STAT.items()
    for name in names.split(", ")
}

LORES = {str(slugify(row["name"])): (row["name"], row["stat"]) for row in read("lores")}
SKILLS_AND_LORES = SKILLS | LORES
_KEYS = {name: key for key, (name, _) in SKILLS_AND_LORES.items()}
# H3.
CATEGORIES = {
    "armor": ["armor"],
    "combat": ["blunt", "blades", "polearms", "brawl", "ranged"],
    "adventuring": ["athletics", "ride", "hunting", "nature", "wandering"],
    "roguery": ["acrobatics", "stealth", "locks", "perception", "deceive"],
    "lore": ["arcana", "charisma", "cultures", "healer", "songs"],
    "spells": list(LORES),
    "body": ["body"],
}


def skill_key(name: str) -> str:
    return _KEYS[name]


class Kin(NamedTuple):
    hp: int
    body_cap: int
    tsr_kin: int
    wsr_kin: int
    sleep_hours: int = 8
    disease_immune: bool = False
    disease_bonus: int = 0


KINS = {
    "Man": Kin(30, 120, 0, 0),
    "High Man": Kin(35, 150, 5, 0),
    "Dwarf": Kin(40, 150, 20, 20),
    "Halfling": Kin(20, 100, 10, 35),
    "Half-Elf": Kin(25, 120, 5, 0, sleep_hours=4, disease_bonus=50),
    "Dusk Elf": Kin(25, 120, 10, 0, sleep_hours=3, disease_immune=True),
    "Silver Elf": Kin(20, 120, 10, 0, sleep_hours=3, disease_immune=True),
    "Star Elf": Kin(20, 120, 10, 0, sleep_hours=3, disease_immune=True),
    "Wildfolk": Kin(30, 150, 0, 0),
    "Orc": Kin(35, 120, 10, 0),
    "Half-Orc": Kin(30, 120, 5, 0),
    "Stone Troll": Kin(60, 250, 30, 0),
    "Firbolg": Kin(50, 200, 0, 10),
}


def stepped(count: int) -> int:
    """The bonus for ranks, levels and Attack Levels: 5 each to ten, 2 each to twenty, then 1."""
    return 5 * min(count, 10) + 2 * max(0, min(count, 20) - 10) + max(0, count - 20)
