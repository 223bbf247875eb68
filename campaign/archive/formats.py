"""The versions of the archive, and the steps from each to the next."""

from collections.abc import Callable

from campaign.archive.journal_upgrade import upgrade_journal
from campaign.archive.places_upgrade import join_areas_and_pages
from campaign.archive.rows import Rows


def _from_format_1(rows: Rows) -> None:
    upgrade_journal(rows)
    join_areas_and_pages(rows)


# The step at index 0 does to the rows of format 1 what the migrations since did to the database; and so on.
# It changes rows through `rows.changing`, and adds or drops tables with `rows.put` and `rows.pop`.
UPGRADES: list[Callable[[Rows], None]] = [_from_format_1]

MANIFEST, CONTENTS = "manifest.json", "campaign.json"


def current_format() -> int:
    return len(UPGRADES) + 1


def picture_file(number: int) -> str:
    return f"pictures/{number}.webp"
