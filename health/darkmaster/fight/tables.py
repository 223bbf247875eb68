"""The attack and critical tables (F3, F5-F7). A row is its cells, as a CSV file has them."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign.dice import Band
from health.darkmaster.tables import read

Row = dict[str, str]
# The tables of one file, by name.
Book = dict[str, list[Row]]

# Mildest first, each with what it adds to the critical's d100.
SEVERITIES = {"superficial": 0, "light": 10, "moderate": 20, "grievous": 30, "lethal": 50}
MISS = Band("miss", "Miss")
HIT = "hit"


def as_book(rows: Iterable[Row]) -> Book:
    book: Book = {}
    for row in rows:
        book.setdefault(row["table"], []).append(row)
    return book


def milder(severity: str, steps: int) -> str:
    """Below superficial there is only a hit."""
    order = [HIT, *SEVERITIES]
    return order[max(0, order.index(severity) - steps)]


def figure_in(cell: str, die: int) -> int:
    """ "5k" is 5 times the row's die."""
    return int(cell[:-1]) * die if cell.endswith("k") else int(cell or 0)


class Critical(NamedTuple):
    """A row of a critical table, and what its die showed."""

    row: Row
    die: int = 0

    def figure(self, column: str) -> int:
        return figure_in(self.row[column], self.die)


def _band(cell: str) -> Band:
    damage, _, severity = cell.partition(" ")
    return Band(severity or HIT, cell, int(damage)) if cell else MISS


class Tables(NamedTuple):
    attacks: Book
    criticals: Book

    def attack_steps(self, table: str, armor: str, highest: int) -> list[tuple[int, Band]]:
        """A band's `level` is its damage. Rows above the highest result are out of reach."""
        rows = self.attacks[table]
        return [(int(row["from"]), _band(row[armor])) for row in rows if int(row["from"]) <= highest]

    def critical_steps(self, table: str) -> list[tuple[int, Band]]:
        """A band's `level` is the place of its row. Of a guarded pair, that is the first."""
        rows = list(enumerate(self.criticals[table]))
        return [(int(row["from"]), Band("row", "", at)) for at, row in rows if row["when"] != "bare"]


STOCK_TABLES = Tables(as_book(read("attacks")), as_book(read("criticals")))
