"""What a herb looks like. It follows from what everyone who can see the herb may know."""

import re
import zlib
from random import Random
from typing import NamedTuple

from campaign.pictures.ink import Colour


class Habitat(NamedTuple):
    words: str
    habits: str
    green: Colour
    soil: Colour


HABITATS = {
    "water": Habitat(
        "marsh|swamp|bog|fen|river|lake|shore|coast|sea|water|wet|mire|pond|stream",
        "reed reed umbel spike moss bulb fern sprig",
        Colour(128, 0.27, 0.43),
        Colour(196, 0.36, 0.6),
    ),
    "wood": Habitat(
        "forest|wood|jungle|grove|weald|taiga",
        "fern fungus vine shrub bulb spike sprig moss",
        Colour(104, 0.34, 0.4),
        Colour(32, 0.36, 0.48),
    ),
    "cave": Habitat(
        "cave|under|ruin|dungeon|crypt|barrow",
        "fungus fungus moss fern vine",
        Colour(150, 0.2, 0.45),
        Colour(250, 0.08, 0.52),
    ),
    "rock": Habitat(
        "mountain|hill|rock|cliff|moor|heath|tundra|glacier|arctic|alp|highland|snow",
        "rosette rosette shrub moss spike sprig bulb",
        Colour(112, 0.22, 0.47),
        Colour(40, 0.1, 0.58),
    ),
    "sand": Habitat(
        "desert|dune|sand|steppe|scrub|waste|savanna|arid",
        "rosette shrub bulb sprig reed",
        Colour(140, 0.17, 0.53),
        Colour(40, 0.58, 0.64),
    ),
    "meadow": Habitat(
        "",
        "rosette umbel umbel spike sprig vine shrub bulb reed",
        Colour(86, 0.38, 0.44),
        Colour(58, 0.34, 0.54),
    ),
}
# A name that says what the plant is has the last word.
NAMED = {
    "moss": r"moss\b|lichen",
    "fern": r"fern\b|bracken|frond|moonwort",
    "reed": r"reed\b|rush\b|grass\b|sedge",
    "fungus": r"cap\b|shroom|fung|stool\b|spore|morel",
    "vine": r"vine\b|\bivy|creeper|bindweed",
    "shrub": r"berr(y|ies)|thorn\b|bush\b|bark\b",
    "bulb": r"lily|bulb|garlic|onion|bells?\b",
    "spike": r"woundwort|nettle|mint\b|\bsage|glove\b",
    "umbel": r"parsley|hemlock|yarrow|fennel",
}
BLOOMS = {
    "clotting": [(356, 0.62, 0.5), (8, 0.7, 0.54), (338, 0.5, 0.52), (345, 0.58, 0.68)],
    "mending": [(46, 0.62, 0.82), (20, 0.6, 0.76), (335, 0.45, 0.8), (54, 0.66, 0.7)],
    "rejuvenating": [(44, 0.88, 0.56), (30, 0.85, 0.56), (50, 0.8, 0.58)],
    "antitoxin": [(222, 0.48, 0.58), (262, 0.38, 0.58), (204, 0.5, 0.6), (284, 0.32, 0.52)],
    "special": [(178, 0.45, 0.56), (312, 0.46, 0.52), (240, 0.38, 0.74), (270, 0.3, 0.36)],
}
# Raise it when the drawings change: browsers keep each one for as long as its address stays the same.
EDITION = 2
SEEDS = 999_983


def seed_of(name: str) -> int:
    return zlib.crc32(name.casefold().encode()) % SEEDS + 1


class Species(NamedTuple):
    seed: int
    kind: str
    habitat: str
    habit: str

    @classmethod
    def of(cls, name: str, seed: int, kind: str, environment: str) -> "Species":
        seed, place = seed or seed_of(name), environment.casefold()
        habitat = next(key for key, one in HABITATS.items() if re.search(one.words, place))
        habits = HABITATS[habitat].habits.split()
        named = (habit for habit, words in NAMED.items() if re.search(words, name.casefold()))
        return cls(seed, kind, habitat, next(named, habits[seed % len(habits)]))

    @property
    def version(self) -> int:
        return seed_of(f"{EDITION} {tuple(self)}")

    def colours(self, chance: Random) -> tuple[Colour, Colour]:
        """Of its leaves and of its flowers."""
        blooms = BLOOMS.get(self.kind) or [one for some in BLOOMS.values() for one in some]
        green = HABITATS[self.habitat].green.but(chance.uniform(-20, 20), chance.uniform(-0.04, 0.04))
        return green, Colour(*chance.choice(blooms)).but(chance.uniform(-6, 6))
