"""The rows that one member's export holds."""

from datetime import date

from django.db import transaction

from campaign.archive.archived import PICTURES
from campaign.archive.tables import REDACTIONS, Rows, Table
from campaign.models import Campaign, Member


def gather(tables: list[Table], member: Member) -> Rows:
    """As the database numbers them, with only the pictures that something among them shows."""
    with transaction.atomic():
        # Under the lock, no action can fall between two tables.
        Campaign.objects.select_for_update().get(pk=member.campaign_id)
        rows = {
            table.label: list(
                table.rows_for(member).values("id", *(f.name for f in table.fields(member.is_gm)))
            )
            for table in tables
        }
    drop_orphans(tables, rows)
    shown = {
        row.get(name)
        for table in tables
        for name, target in table.links.items()
        if target == PICTURES.label
        for row in rows[table.label]
    }
    rows[PICTURES.label] = [row for row in rows[PICTURES.label] if row["id"] in shown]
    for redact in () if member.is_gm else REDACTIONS:
        redact(rows, member)
    return rows


def drop_orphans(tables: list[Table], rows: Rows) -> None:
    """Rows follow what they depend on out of the export. `tables` has that before them."""
    for table in tables:
        for name in filter(table.needs, table.links):
            there = {None, *(row["id"] for row in rows[table.links[name]])}
            rows[table.label] = [row for row in rows[table.label] if row.get(name) in there]


def renumber(tables: list[Table], rows: Rows) -> dict[str, dict[int, int]]:
    """Count each table from 1, so that a copy exports exactly as its original does."""
    numbers = {label: {row["id"]: n for n, row in enumerate(found, 1)} for label, found in rows.items()}
    for table in tables:
        links = table.links | {"id": table.label}
        for row in rows[table.label]:
            for name, value in row.items():
                if name in links:
                    row[name] = numbers[links[name]].get(value)
                elif isinstance(value, date):
                    row[name] = value.isoformat()
    return numbers
