"""What a kin, a culture and a vocation give (H2)."""

from collections.abc import Mapping
from typing import NamedTuple

from campaign.words import fold, signed
from health.darkmaster.hero.figures import CATEGORIES, SKILLS, STATS, skill_key
from health.darkmaster.tables import read


def _by_skill(cell: str) -> dict[str, int]:
    entries = [entry.rsplit(" ", 1) for entry in cell.split("; ") if entry]
    return {skill_key(name): int(value) for name, value in entries}


def _best_first(figures: Mapping[str, int]) -> list[tuple[str, int]]:
    return [(SKILLS[key][0], figures[key]) for key in sorted(figures, key=lambda key: -figures[key])]


def _bonuses(figures: list[tuple[str, int]]) -> str:
    return ", ".join(f"{name}\N{NO-BREAK SPACE}{signed(value)}" for name, value in figures if value)


class Traits(NamedTuple):
    """The fields of a sheet that a kin fills in, by their names there."""

    body_cap: int
    tsr_kin: int
    wsr_kin: int
    large: bool
    sleep_hours: int = 8
    disease_immune: bool = False
    disease_bonus: int = 0
    milder_criticals: int = 0


class Kin(NamedTuple):
    name: str
    stats: dict[str, int]
    hp: int
    mp: int
    wealth: int
    background_points: int
    skills: dict[str, int]
    traits: Traits
    # What the table applies by hand.
    note: str

    @property
    def gives(self) -> str:
        return f"{self.hp} HP, " + _bonuses([(stat.title(), by) for stat, by in self.stats.items()])

    @property
    def details(self) -> list[str]:
        saves = [("Toughness", self.traits.tsr_kin), ("Willpower", self.traits.wsr_kin)]
        bonuses = _bonuses([*_best_first(self.skills), *saves, ("Magic Points", self.mp)])
        return [bonuses, f"Body up to {self.traits.body_cap}. Wealth {self.wealth}.", self.note]


class Culture(NamedTuple):
    name: str
    wealth: int
    ranks: dict[str, int]
    spell_ranks: int

    @property
    def gives(self) -> str:
        return "Ranks: " + ", ".join(f"{name}\N{NO-BREAK SPACE}{ranks}" for name, ranks in self._ranks[:4])

    @property
    def details(self) -> list[str]:
        rest = ", ".join(f"{name}\N{NO-BREAK SPACE}{ranks}" for name, ranks in self._ranks[4:])
        return [f"Also {rest}.", f"Wealth {self.wealth}."]

    @property
    def _ranks(self) -> list[tuple[str, int]]:
        return [("Spell Lores", self.spell_ranks)] * bool(self.spell_ranks) + _best_first(self.ranks)


class Vocation(NamedTuple):
    name: str
    points: dict[str, int]
    mp: int
    mp_stat: str
    combat_bonuses: list[int]
    skills: dict[str, int]
    spell_bonus: int

    @property
    def gives(self) -> str:
        bonuses = ", ".join(map(signed, self.combat_bonuses))
        combat = bonuses and f"Combat {bonuses}"
        best = _bonuses([("Spell Lores", self.spell_bonus), *_best_first(self.skills)[:3]])
        return f"{_CALLINGS[self.name]} {'; '.join(filter(None, [combat, best]))}"

    @property
    def details(self) -> list[str]:
        points = ", ".join(f"{name.title()} {count}" for name, count in self.points.items() if count)
        magic = f"Magic Points each level: {self.mp}, and 1 for every 10 of {self.mp_stat.title()}."
        return [f"Also {_bonuses(_best_first(self.skills)[3:])}.", f"Points each level: {points}.", magic]

    @property
    def lores(self) -> list[str]:
        """Its own Lores, then those open to all."""
        rows = [row for whose in (self.name, "Common") for row in read("lores") if whose in row["vocations"]]
        return list(dict.fromkeys(skill_key(row["name"]) for row in rows))


_CALLINGS = {
    "Warrior": "Fights best, and lasts longest.",
    "Rogue": "Sneaks, climbs and notices things.",
    "Wizard": "Has the most magic, and no armor.",
    "Animist": "Heals, and works the magic of nature.",
    "Dabbler": "A trickster with a little magic.",
    "Champion": "A fighter with a little magic.",
}
# D5, D10 and F5.
_ELVEN = {"sleep_hours": 3, "disease_immune": True}
_UNUSUAL: dict[str, dict] = {
    **dict.fromkeys(("Dusk Elf", "Silver Elf", "Star Elf"), _ELVEN),
    "Stone Troll": {"milder_criticals": 1},
    "Firbolg": {"milder_criticals": 1},
    "Half-Elf": {"sleep_hours": 4, "disease_bonus": 50},
}
KINS = {
    row["name"]: Kin(
        name=row["name"],
        stats={stat: int(row[stat]) for stat in STATS},
        hp=int(row["hp"]),
        mp=int(row["mp"]),
        wealth=int(row["wealth"]),
        background_points=int(row["background_points"]),
        skills=_by_skill(row["skills"]),
        traits=Traits(
            int(row["max_hp"]),
            int(row["tsr"]),
            int(row["wsr"]),
            row["size"] == "large",
            **_UNUSUAL.get(row["name"], {}),
        ),
        note=row["conditional"] and f"Traits: {row['conditional'].replace(' -', ' −')}.",
    )
    for row in read("kins")
}
CULTURES = {
    row["name"]: Culture(row["name"], int(row["wealth"]), _by_skill(row["ranks"]), int(row["spell_ranks"]))
    for row in read("cultures")
}
VOCATIONS = {
    row["name"]: Vocation(
        name=row["name"],
        points={category: int(row[category]) for category in CATEGORIES},
        mp=int(row["mp"]),
        mp_stat=row["mp_stat"],
        combat_bonuses=[int(bonus) for bonus in row["combat_bonuses"].split()],
        skills=_by_skill(row["skills"]),
        spell_bonus=int(row["spell_bonus"]),
    )
    for row in read("vocations")
}


def spelled_as_in(table: Mapping[str, object], typed: str) -> str:
    """The table's name for what was typed, such as Half-Elf for "half elf", or else the text itself."""
    return next((name for name in table if fold(name) == fold(typed).replace("half ", "half-")), typed)
