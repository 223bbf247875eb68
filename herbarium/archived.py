from campaign.archive.tables import REDACTIONS, Rows, Table, every_row, register, visible
from campaign.journal.archived import GM_NOTES, TEXT, with_bin
from campaign.models import Member
from herbarium.models import Area, Dose, Environment, Herb, Outing, SearchMark
from herbarium.shelves import poisons_for


def _hide_unknown_poisons(rows: Rows, member: Member) -> None:
    """A poison's key can spell out its name."""
    if known := poisons_for(member):
        revised = [revision["values"] for revision in rows["journal.revision"]]
        for row in (*rows["herbarium.herb"], *rows["herbarium.dose"], *revised):
            if row.get("poison") and row["poison"] not in known:
                row["poison"] = "unknown"


REDACTIONS.append(_hide_unknown_poisons)
register(
    Table(Environment, for_players=visible),
    Table(
        Herb, for_players=with_bin, gm_fields=("gm_notes",), rules={"description": TEXT, "gm_notes": GM_NOTES}
    ),
    Table(Area, for_players=visible),
    *(Table(model, for_players=every_row) for model in (Dose, Outing, SearchMark)),
)
