"""An archive as a new campaign."""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import IO, Any

from django.db import IntegrityError, connection, models, transaction
from django.utils import timezone

from campaign.accounts.models import Reservation, User
from campaign.archive.archive_file import Archive, opened
from campaign.archive.deletion import GRACE
from campaign.archive.exports import CAMPAIGN, PICTURES, SEATS
from campaign.archive.offers import reopen
from campaign.archive.rows import Row, Rows
from campaign.archive.tables import Table
from campaign.archive.validation import Unsound
from campaign.forms.text import numbered_if_taken
from campaign.journal import index
from campaign.models import Campaign, Member
from campaign.models.pacing import giving_way
from campaign.refusal import Refusal

# After this, `purge` takes what a killed server left of an import.
LONGEST_IMPORT = timedelta(days=1)


def import_campaign(user: User, file: IO[bytes]) -> Member:
    """All of it or, with a Refusal, nothing. `user` takes the exporter's seat, as GM; the rest are empty."""
    with opened(file) as archive:
        offers = archive.offers()
        copy = Copy(archive.rows)
        try:
            copy.add_pictures(archive)
            copy.add([table for table in archive.tables if table not in (CAMPAIGN, PICTURES)])
        except Refusal:
            copy.campaign.delete()
            raise
        for record in offers:
            reopen(record, archive.tables, archive.rows, copy.new_id)
    index.rebuild(copy.campaign)
    return copy.open_to(user, archive.seat)


class Copy:
    """Written in short transactions, since on SQLite every table waits for each.

    Until it is whole it counts as deleted and has nobody in it, so no page shows it.
    """

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        deleted = timezone.now() - GRACE + LONGEST_IMPORT
        self.campaign = Campaign.objects.create(
            **dict(rows[CAMPAIGN.label][0]) | {"id": None, "deleted": deleted}
        )
        # The database's id for each row so far, in the archive's order.
        self.ids: dict[str, array[int]] = {CAMPAIGN.label: array("q", [self.campaign.pk])}

    def new_id(self, label: str, number: int) -> int:
        return self.ids[label][number - 1]

    def add_pictures(self, archive: Archive) -> None:
        ids = self.ids[PICTURES.label] = array("q")
        for row in giving_way(self.rows[PICTURES.label]):
            picture = archive.picture(row["id"])
            picture.campaign = self.campaign
            picture.save()
            ids.append(picture.pk)

    def add(self, tables: list[Table]) -> None:
        later = []
        for table in tables:
            # A link may point ahead, and Django stamps an `auto_now_add` field as it inserts.
            ahead = {name for name, target in table.links.items() if target not in self.ids}
            fields = [f for f in table.fields() if f.name in ahead or getattr(f, "auto_now_add", False)]
            later += [(table, fields)] if fields else []
            self._insert(table, [field for field in table.fields() if field.name not in ahead])
        for table, fields in later:
            self._fill_in(table, fields)

    @transaction.atomic
    def open_to(self, user: User, seat: int) -> Member:
        theirs = user.seats.filter(campaign__deleted=None).values_list("campaign__name", flat=True)
        name = numbered_if_taken(self.campaign.name, theirs)
        Campaign.objects.filter(pk=self.campaign.pk).update(deleted=None, name=name)
        gm = Member.objects.get(pk=self.new_id(SEATS.label, seat))
        gm.user, gm.name, gm.is_gm = user, str(user), True
        gm.save()
        players = Member.objects.filter(campaign=self.campaign, is_gm=False)
        Reservation.objects.bulk_create(Reservation(seat=player) for player in players)
        return gm

    def _value(self, table: Table, field: models.Field, row: Row) -> Any:
        value = row.get(field.name)
        return self.new_id(table.links[field.name], value) if field.is_relation and value else value

    def _insert(self, table: Table, fields: list[models.Field]) -> None:
        own = {f.attname: self.campaign.pk for f in table.model._meta.fields if f.related_model is Campaign}
        ids = array("q")
        for batch in giving_way(self.rows[table.label].batches()):
            made = [
                table.model(
                    **own
                    | table.fresh(row["id"])
                    | {field.attname: self._value(table, field, row) for field in fields if field.name in row}
                )
                for row in batch
            ]
            with _writing():
                ids.extend(one.pk for one in table.model._base_manager.bulk_create(made))
        self.ids[table.label] = ids

    def _fill_in(self, table: Table, late: list[models.Field]) -> None:
        quote, ids = connection.ops.quote_name, self.ids[table.label]
        for batch in giving_way(self.rows[table.label].batches()):
            for field in late:
                values = [
                    (field.get_db_prep_save(self._value(table, field, row), connection), ids[row["id"] - 1])
                    for row in batch
                    if row.get(field.name) is not None
                ]
                # `bulk_update` builds an expression for every row, which takes longer than the inserts did.
                sql = f"UPDATE {quote(table.model._meta.db_table)} SET {quote(str(field.column))} = %s"
                with _writing(), connection.cursor() as cursor:
                    cursor.executemany(f"{sql} WHERE id = %s", values)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Unsound("a row is there twice") from None
