"""What an archive may hold of creatures and of a campaign's own tables."""

from functools import partial
from typing import Any

from campaign.archive.rows import Row, Rows
from campaign.archive.tables import Table, every_row, register
from campaign.archive.values import Rule, among, between, is_flag, keyed, list_of, some_of, text
from campaign.refusal import Refusal
from characters.models.character import LONGEST_FOE_NAME
from health.darkmaster.fight.models.creature import Creature
from health.darkmaster.fight.models.pattern import Pattern
from health.darkmaster.fight.models.table import Edition
from health.darkmaster.fight.stats import BOUNDS, MOST_STRIKES, WORDS, Figures, Strike
from health.darkmaster.fight.table_files import COLUMNS, checked
from health.darkmaster.hero.armory import ARMOR, WEAPONS
from health.darkmaster.hero.exports import is_gear

FIGURES: dict[str, Rule] = {
    **{name: among(words) for name, words in WORDS.items()},
    **{name: between(*bounds) for name, bounds in BOUNDS.items()},
    **dict.fromkeys(("rigid", "metal"), is_flag),
    "name": text(LONGEST_FOE_NAME),
    "venom": text(80),
}


def _is_whole(kind: Any, stored: Any) -> bool:
    rules = FIGURES | {"attacks": list_of(partial(_is_whole, Strike), MOST_STRIKES)}
    return some_of(rules)(stored) and stored.keys() == set(kind._fields) and bool(stored["name"])


is_stat_block = partial(_is_whole, Figures)


def _is_book(file: str, book: Any) -> bool:
    if not keyed(text(), list_of(keyed(among(COLUMNS[file]), text())))(book):
        return False
    try:
        return checked(file, enumerate(row for rows in book.values() for row in rows)) == book
    except Refusal:
        return False


def _is_of_its_kind(pattern: Row, rows: Rows) -> bool:
    return pattern["name"] in (WEAPONS if pattern["gear"]["kind"] == "weapon" else ARMOR)


register(
    Table(Creature, rules={"stat_block": is_stat_block}),
    Table(Pattern, for_players=every_row, rules={"gear": is_gear}, is_sound=_is_of_its_kind),
    Table(Edition, path="campaign", rules={file: partial(_is_book, file) for file in COLUMNS}),
)
