"""Stats, skills and Spell Lores (D5, H10), and the steps that their bonuses rise by."""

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


def stepped(count: int) -> int:
    """The bonus for ranks, levels and Attack Levels: 5 each to ten, 2 each to twenty, then 1."""
    return 5 * min(count, 10) + 2 * max(0, min(count, 20) - 10) + max(0, count - 20)
