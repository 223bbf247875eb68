from collections.abc import Iterator
from itertools import chain
from typing import Any

from campaign.archive.journal_exports import with_bin
from campaign.archive.rows import Row, Rows
from campaign.archive.tables import REDACTIONS, Table, every_row, register, visible
from campaign.models import Member
from herbarium.environments import environments_for
from herbarium.models import (
    Area,
    Dose,
    Environment,
    FormerPicture,
    FormerPin,
    Herb,
    Infection,
    Map,
    MapPiece,
    Outing,
    Pin,
    SearchMark,
    SharedDose,
    Visit,
)
from herbarium.models.dose import NO_TRUTH, UNKNOWN_POISON
from herbarium.topics import poisons_for

TRUTH = tuple(column.removesuffix("_id") for column in NO_TRUTH)


def _is_something(dose: Row, rows: Rows) -> bool:
    return bool(dose.get("kind")) != bool(dose.get("look"))


def _hide_unknown_poisons(rows: Rows, member: Member) -> None:
    """A poison's key can spell out its name."""
    if poisons_for(Member(campaign=member.campaign, is_gm=True)):
        known = poisons_for(member)

        def doses() -> Iterator[dict[str, Any]]:
            """Never a list: a row is saved as the loop leaves it."""
            return chain(rows.changing("herbarium.dose"), rows.changing("herbarium.shareddose"))

        for dose in doses():
            dose["poison_name"] = dose["poison"] and known.get(dose["poison"], UNKNOWN_POISON)
        revised = (revision["values"] for revision in rows.changing("journal.revision"))
        for row in chain(rows.changing("herbarium.herb"), doses(), revised):
            if row.get("poison") and row["poison"] not in known:
                row["poison"] = "unknown"


REDACTIONS.append(_hide_unknown_poisons)
register(
    Table(Environment, for_players=lambda rows, member: environments_for(member)),
    Table(Herb, for_players=with_bin, gm_fields=("gm_notes",)),
    Table(Area, for_players=visible, gm_fields=("disease",)),
    Table(Visit, for_players=every_row),
    Table(Infection),
    Table(Map, path="area__campaign", for_players=visible),
    Table(MapPiece, path="map__area__campaign", for_players=lambda rows, member: rows.filter(former=None)),
    Table(Pin, path="map__area__campaign", for_players=visible),
    *(Table(model, path="map__area__campaign") for model in (FormerPicture, FormerPin)),
    *(Table(model, for_players=every_row) for model in (Outing, SearchMark)),
    *(
        Table(model, for_players=every_row, gm_fields=TRUTH, is_sound=_is_something)
        for model in (Dose, SharedDose)
    ),
)
