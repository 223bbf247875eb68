import re
from typing import Any

from campaign.archive.rows import Row, Rows
from campaign.archive.tables import Table, every_row, register
from campaign.archive.values import between, keyed, list_of, text, tuple_of
from characters.models.character import LONGEST_FOE_NAME
from health.models import AskedRoll, Effect, Encounter, Fight, Mark, Reminder, Unfinished
from health.models.encounter import MOST_KINDS, MOST_OF_A_KIND


def is_dead_or_has_time(row: Row, rows: Rows, *dying_counts: int | None) -> bool:
    """Time could not pass for someone who lives on with no rounds left."""
    dead = rows["characters.character"][row["character"] - 1]["dead"]
    return dead or all(left is None or left > 0 for left in dying_counts)


def _is_slug(action: Any) -> bool:
    return bool(re.fullmatch("[a-z_]+", action))


register(
    Table(Reminder),
    Table(AskedRoll),
    Table(
        Encounter,
        rules={"foes": list_of(tuple_of(text(LONGEST_FOE_NAME), between(1, MOST_OF_A_KIND)), MOST_KINDS)},
    ),
    Table(Fight, for_players=every_row),
    Table(Mark, for_players=every_row),
    Table(
        Effect,
        for_players=every_row,
        is_sound=lambda effect, rows: is_dead_or_has_time(effect, rows, effect["left"]),
    ),
    Table(
        Unfinished,
        for_players=lambda rows, member: rows.filter(action="rest") if member.moves_clock else rows.none(),
        rules={"action": _is_slug, "filled": keyed(text(40), text(200))},
    ),
)
