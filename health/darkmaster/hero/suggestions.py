"""Sound answers for a first hero, as the form's fields take them. They are advice, and no rule."""

from health.darkmaster.hero.armory import ARMOR, WEAPONS
from health.darkmaster.hero.development import MOST_RANKS
from health.darkmaster.hero.figures import CATEGORIES, STATS
from health.darkmaster.models import Patient

Answers = dict[str, str]

# A vocation's kin, culture, shares of the stats, and first Lores.
EXAMPLES = {
    "Warrior": ("Dwarf", "Deep", (25, 10, 15, 0, 0, 0), "eldritch-might"),
    "Rogue": ("Halfling", "Pastoral", (0, 20, 10, 10, 10, 0), "detections"),
    "Wizard": ("Silver Elf", "Fey", (0, 10, 15, 25, 0, 0), "eldritch-fire eldritch-wards illusions"),
    "Animist": ("Wildfolk", "Woad", (0, 10, 15, 0, 25, 0), "healing cleansing lore-of-nature"),
    "Dabbler": ("Half-Elf", "City", (0, 15, 10, 10, 0, 15), "trickery skirmishing-mastery"),
    "Champion": ("High Man", "Noble", (20, 5, 10, 0, 0, 15), "weapon-mastery heroic-defense"),
}
USUAL_WEAPONS = {
    "blunt": "Heavy Mace",
    "blades": "Arming Sword",
    "polearms": "Short Spear",
    "brawl": "Dagger",
    "ranged": "Short Bow",
}
# Heaviest first.
USUAL_ARMOR = ("Chain Shirt", "Boiled Leather", "Leather Jerkin")
GOOD_HEALER = 20


def stats(vocation: str) -> Answers:
    return dict(zip(STATS, map(str, EXAMPLES[vocation][2]), strict=True))


def example(vocation: str) -> Answers:
    kin, culture, *_ = EXAMPLES[vocation]
    return stats(vocation) | {"kin": kin, "culture": culture, "vocation": vocation}


def best_first(hero: Patient, category: str) -> list[str]:
    """A hero builds on what they are already good at."""
    keys, vocation = CATEGORIES[category], hero.known_vocation
    if category == "spells" and vocation:
        ranked = [key for key in keys if key in hero.skills]
        return list(dict.fromkeys([*ranked, *EXAMPLES[vocation.name][3].split(), *vocation.lores]))
    return sorted(keys, key=lambda key: -hero.skill(key).bonus)


def ranks(hero: Patient) -> Answers:
    answers = {}
    for category, points in hero.development_points.items():
        for place, key in enumerate(best_first(hero, category)):
            if (left := points - MOST_RANKS * place) > 0:
                answers[f"buy_{key}"] = str(min(MOST_RANKS, left))
    return answers


def gear(hero: Patient) -> Answers:
    """One weapon for close work and one for afar, and armor that does not hamper."""
    skills, training = best_first(hero, "combat"), hero.skill("armor").bonus
    spare = next(skill for skill in skills if (skill == "ranged") != (skills[0] == "ranged"))
    weapon = USUAL_WEAPONS[skills[0]]
    return {
        "weapon": weapon,
        "spare": USUAL_WEAPONS[spare],
        "wears_body": next((name for name in USUAL_ARMOR if -ARMOR[name].move <= training), ""),
        "wears_shield": "Target Shield" if training > 0 and WEAPONS[weapon].hands == 1 else "",
        "kit": "on" if hero.skill("healer").bonus >= GOOD_HEALER else "",
        "bandages": "2",
    }
