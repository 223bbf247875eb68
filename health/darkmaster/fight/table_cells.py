"""Each reads one cell of a table as it was typed, and gives its plainest spelling or raises ValueError."""

import re
from collections.abc import Callable, Collection
from functools import partial

from campaign.dice import Formula
from campaign.time.clock import read_span
from campaign.words import listing, tidy
from health.darkmaster.fight.stats import ARMOR_TYPES
from health.darkmaster.fight.tables import SEVERITIES, STOCK_TABLES
from health.darkmaster.hero.armory import ZONES

MOST_FIGURE, MOST_DIE = 500, 20
# What people put in a cell that is to say nothing.
NOTHING = ("", "-", "none", "no", "false", "n/a")


def _plain(cell: str) -> str:
    cell = tidy(cell).lower()
    return "" if cell in NOTHING else cell


def one_of(words: Collection[str], cell: str, *, optional: bool = True) -> str:
    if (cell := _plain(cell)) not in words and (cell or not optional):
        raise ValueError(f"Write {listing([*words, *['nothing'] * optional], 'or')}.")
    return cell


def number(cell: str) -> str:
    found = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,]00?)?", _plain(cell))
    if not found or int(found[1]) > MOST_FIGURE:
        raise ValueError(f"Write a whole number from 0 to {MOST_FIGURE}.")
    return str(int(found[1]))


def harm(cell: str) -> str:
    cell = _plain(cell)
    figure = cell and number(cell.removesuffix("k").strip())
    return "" if figure in ("", "0") else figure + "k" * cell.endswith("k")


def penalty(cell: str) -> str:
    return harm(_plain(cell).removeprefix("-"))


def result(cell: str) -> str:
    if (cell := _plain(cell)) in ("", "miss"):
        return ""
    found = re.fullmatch(rf"([0-9.,+]+?)[ ,]*({'|'.join(SEVERITIES)})?", cell)
    if not found:
        raise ValueError(
            f"Write nothing for a miss, or damage and perhaps {listing(SEVERITIES, 'or')}: 12 light."
        )
    return f"{number(found[1])} {found[2] or ''}".strip()


def tick(cell: str) -> str:
    if (cell := _plain(cell)) not in ("", "0", "yes", "y", "x", "true", "1"):
        raise ValueError("Write yes, or nothing.")
    return "" if cell in ("", "0") else "yes"


def guard(cell: str) -> str:
    cell = _plain(cell).replace(" ", "")
    if not re.fullmatch(rf"|shield|(any|rigid|metal):({'|'.join(ZONES)})", cell):
        raise ValueError(
            f"Write shield, or any, rigid or metal with a zone, as in any:head. Zones: {listing(ZONES)}."
        )
    return cell


def die(cell: str) -> str:
    formula = Formula.read(cell) if _plain(cell) else None
    if formula and not (formula.dice and 1 <= formula.highest <= MOST_DIE):
        raise ValueError(f"Write dice that come to at most {MOST_DIE}, such as 1d5.")
    return str(formula or "")


def time(word: str, cell: str) -> str:
    if (cell := _plain(cell)) not in ("", word) and not read_span(cell):
        raise ValueError(f"Write {word}, or a time of at least 1 round.")
    return cell


def words(longest: int, cell: str, *, optional: bool = True) -> str:
    if len(cell) > longest or not (cell or optional):
        raise ValueError(f"Write {'at most' if optional else '1 to'} {longest} characters.")
    return cell


# For each file, its columns and how each is read.
COLUMNS: dict[str, dict[str, Callable[[str], str]]] = {
    "attacks": {
        "table": partial(one_of, STOCK_TABLES.attacks, optional=False),
        "from": number,
        "to": number,
        **dict.fromkeys(ARMOR_TYPES, result),
    },
    "criticals": {
        "table": partial(one_of, STOCK_TABLES.criticals, optional=False),
        "from": number,
        "to": number,
        "part": lambda cell: words(40, cell.lower(), optional=False),
        "guard": guard,
        "when": partial(one_of, ("guarded", "bare")),
        "die": die,
        **{"damage": harm, "bleed": harm, "injury": penalty, "soul": harm},
        **dict.fromkeys(("stunned", "prone", "held"), tick),
        "out": partial(time, "open"),
        "dies_in": partial(time, "now"),
        "lose": partial(one_of, ("eye", "eyes", "hand", "arm", "foot", "leg")),
        "gm": partial(words, 300),
    },
}
