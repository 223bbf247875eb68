"""What an archive may hold of gear and spells."""

from typing import Any

from campaign.archive.rows import Row, Rows
from campaign.archive.tables import REDACTIONS, Table, every_row, register
from campaign.archive.values import Rule, accepted_by, among, between, is_flag, or_null, some_of, text
from campaign.dice import RolledTime
from campaign.models import Member
from characters.exports import GEAR_RULES
from health.darkmaster.hero.armory import BOUNDS, KINDS, LONGEST_QUALITIES, WORDS
from health.darkmaster.hero.figures import LORES
from health.darkmaster.hero.models.spell import Spell, read_amount
from health.darkmaster.hero.spell_effects import MEASURED

FIGURES: dict[str, Rule] = {
    **{name: among(words) for name, words in WORDS.items()},
    **{name: between(*bounds) for name, bounds in BOUNDS.items()},
    **dict.fromkeys(("rigid", "metal"), is_flag),
    **dict.fromkeys(("zones", "qualities", "venom"), text(LONGEST_QUALITIES)),
    "max_swiftness": or_null(between(*BOUNDS["max_swiftness"])),
}


def is_gear(figures: Any) -> bool:
    if not (type(figures) is dict and among(KINDS)(figures.get("kind"))):
        return False
    own = {name: FIGURES[name] for name in KINDS[figures["kind"]]._fields[1:]}
    return some_of(own | {"kind": text(), "like": text(80)})(figures)


def _has_its_figures(spell: Row, rows: Rows) -> bool:
    amount, effect = spell["amount"], spell["effect"]
    if effect in MEASURED:
        return bool(amount) and accepted_by(lambda text: read_amount(text, effect))(amount)
    return effect != "timed" or bool(spell["time"])


def _hide_venoms(rows: Rows, member: Member) -> None:
    """The key of a stock poison spells out its name."""
    for label in ("characters.item", "characters.shareditem", "darkmaster.pattern"):
        for row in rows.changing(label):
            row["gear"] = {name: v for name, v in row["gear"].items() if name not in ("venom", "when")}


GEAR_RULES.append(is_gear)
REDACTIONS.append(_hide_venoms)
register(
    Table(
        Spell,
        for_players=every_row,
        is_sound=_has_its_figures,
        rules={"lore": among(LORES), "time": accepted_by(RolledTime.read)},
    )
)
