"""An archive as a new campaign."""

from datetime import timedelta
from typing import IO, Any

from django.db import IntegrityError, connection, models, transaction
from django.utils import timezone

from campaign.accounts.models import User
from campaign.archive.archived import CAMPAIGN, PICTURES, SEATS
from campaign.archive.checking import Unsound, check
from campaign.archive.deleting import GRACE
from campaign.archive.formats import picture_file
from campaign.archive.opening import Archive
from campaign.archive.pacing import giving_way
from campaign.archive.tables import Row, Rows, Table
from campaign.archive.text import set_apart
from campaign.journal import index
from campaign.models import Campaign, Member
from campaign.pictures.models import Picture
from campaign.pictures.scaling import MOST_MEGABYTES, thumbnail_of
from campaign.refusal import Refusal

BATCH = 500
# After this, `purge` takes what a killed server left of an import.
LONGEST_IMPORT = timedelta(days=1)


def import_campaign(user: User, file: IO[bytes]) -> Member:
    """All of it or, with a Refusal, nothing. `user` takes the exporter's seat, as GM; the rest are empty."""
    archive = Archive(file)
    contents = archive.contents()
    tables, rows = check(contents), contents["tables"]
    thumbnails = [_thumbnail(archive, row["id"]) for row in rows[PICTURES.label]]
    copy = Copy(rows)
    try:
        copy.add_pictures(archive, thumbnails)
        copy.add([table for table in tables if table not in (CAMPAIGN, PICTURES)])
    except IntegrityError:
        copy.campaign.delete()
        raise Unsound("a row is there twice") from None
    index.rebuild(copy.campaign)
    return copy.open_to(user, contents["exported_by"])


def _thumbnail(archive: Archive, number: int) -> bytes:
    data = archive.read(picture_file(number), MOST_MEGABYTES)
    try:
        return thumbnail_of(data)
    except Refusal:
        raise Refusal(f"{picture_file(number)} is not a picture that Woundwort wrote.") from None


class Copy:
    """Written in short transactions, since on SQLite every table waits for each.

    Until it is whole it counts as deleted and has nobody in it, so no page shows it.
    """

    def __init__(self, rows: Rows) -> None:
        self.rows = rows
        deleted = timezone.now() - GRACE + LONGEST_IMPORT
        self.campaign = Campaign.objects.create(**rows[CAMPAIGN.label][0] | {"id": None, "deleted": deleted})
        # The database's id for each row so far, in the archive's order.
        self.ids: dict[str, list[int]] = {}

    def add_pictures(self, archive: Archive, thumbnails: list[bytes]) -> None:
        """One at a time, since together they may not fit in memory."""
        self.ids[PICTURES.label] = [
            Picture.objects.create(
                campaign=self.campaign, data=archive.read(picture_file(n)), thumbnail=small
            ).pk
            for n, small in enumerate(thumbnails, 1)
        ]

    def add(self, tables: list[Table]) -> None:
        later = []
        for table in tables:
            # A link may point ahead, and Django stamps an `auto_now_add` field as it inserts.
            ahead = {name for name, target in table.links.items() if target not in self.ids}
            fields = [f for f in table.fields() if f.name in ahead or getattr(f, "auto_now_add", False)]
            later += [(table, field) for field in fields]
            self._insert(table, [field for field in table.fields() if field.name not in ahead])
        for table, field in later:
            self._fill_in(table, field)

    @transaction.atomic
    def open_to(self, user: User, seat: int) -> Member:
        theirs = user.seats.filter(campaign__deleted=None).values_list("campaign__name", flat=True)
        name = set_apart(self.campaign.name, theirs)
        Campaign.objects.filter(pk=self.campaign.pk).update(deleted=None, name=name)
        gm = Member.objects.get(pk=self.ids[SEATS.label][seat - 1])
        gm.user, gm.name, gm.is_gm = user, str(user), True
        gm.save()
        return gm

    def _value(self, table: Table, field: models.Field, row: Row) -> Any:
        value = row.get(field.name)
        return self.ids[table.links[field.name]][value - 1] if field.is_relation and value else value

    def _insert(self, table: Table, fields: list[models.Field]) -> None:
        own = {f.attname: self.campaign.pk for f in table.model._meta.fields if f.related_model is Campaign}
        rows, ids = self.rows[table.label], []
        for start in giving_way(range(0, len(rows), BATCH)):
            made = [
                table.model(
                    **own
                    | table.fresh(row["id"])
                    | {field.attname: self._value(table, field, row) for field in fields if field.name in row}
                )
                for row in rows[start : start + BATCH]
            ]
            with transaction.atomic():
                ids += [one.pk for one in table.model._base_manager.bulk_create(made)]
        self.ids[table.label] = ids

    def _fill_in(self, table: Table, field: models.Field) -> None:
        values = [
            (field.get_db_prep_save(self._value(table, field, row), connection), pk)
            for row, pk in zip(self.rows[table.label], self.ids[table.label], strict=True)
            if row.get(field.name) is not None
        ]
        name, column = map(connection.ops.quote_name, (table.model._meta.db_table, str(field.column)))
        # `bulk_update` builds an expression for every row, which takes longer than the inserts did.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {name} SET {column} = %s WHERE id = %s", values)
