"""The rows that one member's export holds."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db import connection

from campaign.archive.exports import PICTURES
from campaign.archive.rows import Row, Rows
from campaign.archive.tables import GM_REDACTIONS, REDACTIONS, Table
from campaign.models import Member

# Rows fetched at once. Each may hold a megabyte.
CHUNK = 20


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads see one moment, and nobody waits for them. On SQLite, `atomic` would take the write lock."""
    if connection.in_atomic_block:
        yield
        return
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


class Numbering:
    """The database's ids of the exported rows. Numbered from 1, a copy exports as its original does."""

    def __init__(self) -> None:
        self.ids: dict[str, array[int]] = {}

    def number(self, label: str, pk: int | None) -> int | None:
        ids = self.ids[label]
        index = bisect_left(ids, pk or 0)
        return index + 1 if index < len(ids) and ids[index] == pk else None

    def keeping(self, table: Table, found: Iterator[Row]) -> Iterator[Row]:
        """Rows follow what they depend on out of the export. `found` is in the order of its ids."""
        needed = {name: to for name, to in table.links.items() if table.needs(name) and to in self.ids}
        kept = array("q")
        for row in found:
            if all(row.get(name) is None or self.number(to, row[name]) for name, to in needed.items()):
                kept.append(row["id"])
                yield row
        self.ids[table.label] = kept


def gather(tables: list[Table], member: Member, rows: Rows) -> Numbering:
    """Fill `rows`, with only the pictures that something among them shows."""
    numbering = Numbering()
    for table in tables:
        found = table.rows_for(member).values("id", *(field.name for field in table.fields(member.is_gm)))
        rows.put(table.label, numbering.keeping(table, found.iterator(CHUNK)))
        if any(table.needs(name) and to == table.label for name, to in table.links.items()):
            _drop_orphans(table, rows, numbering)
    shown = {
        row.get(name)
        for table in tables
        for name, target in table.links.items()
        if target == PICTURES.label
        for row in rows[table.label]
    }
    pictures = (row for row in rows[PICTURES.label] if row["id"] in shown)
    rows.put(PICTURES.label, numbering.keeping(PICTURES, pictures))
    for redact in GM_REDACTIONS if member.is_gm else REDACTIONS:
        redact(rows, member)
    for table in tables:
        _renumber(table, rows, numbering)
    return numbering


def _drop_orphans(table: Table, rows: Rows, numbering: Numbering) -> None:
    """In a table that points to itself, however long the chain."""
    count = len(rows[table.label])
    while sum(1 for _ in numbering.keeping(table, iter(rows[table.label]))) < count:
        count = len(numbering.ids[table.label])
        rows.put(table.label, (row for row in rows[table.label] if numbering.number(table.label, row["id"])))


def _renumber(table: Table, rows: Rows, numbering: Numbering) -> None:
    links = table.links | {"id": table.label}
    for row in rows.changing(table.label):
        for name, value in row.items():
            if name in links:
                row[name] = numbering.number(links[name], value)
            elif isinstance(value, date):
                row[name] = value.isoformat()
