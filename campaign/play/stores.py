"""Where a party's rows are read from and saved to: the database, or a draft of it in memory."""

import copy
import json
from collections.abc import Collection, Container, Sequence
from itertools import count
from operator import itemgetter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, transaction

from campaign.models import Campaign, State
from campaign.models.state import state_models
from campaign.play.loader import belongs, columns_of, empty_kinds, records_of, row_of

Values = dict[str, Any]


class Store:
    """The database."""

    def campaign(self, pk: int) -> Campaign:
        return Campaign.objects.get(pk=pk)

    def empty_kinds(self, campaign: Campaign, with_bin: bool) -> Container[type[State]]:
        """Some that it would be a waste to ask for."""
        return empty_kinds(campaign, with_bin)

    def records(self, model: Any, campaign_id: int, with_bin: bool, loaded: Container = ()) -> Sequence[Any]:
        """One table's rows in their order. `loaded` has the model and id of each row read so far."""
        return records_of(campaign_id, model=model, with_bin=with_bin)

    def among(self, model: Any, campaign_id: int, with_bin: bool, ids: Collection[int]) -> Sequence[Any]:
        return records_of(campaign_id, *ids, model=model, with_bin=with_bin) if ids else []

    def values(self, model: Any, record: Any) -> Values:
        return columns_of(model).values(record)

    def row(self, model: Any, record: Any) -> Any:
        return row_of(model, record)

    def insert(self, row: State) -> None:
        row.save(force_insert=True)

    def update(self, model: Any, pk: int, values: Values) -> bool:
        """In SQL, since the ORM would take ten times as long over each of a long rest's rows."""
        fields, quoted = [model._meta.get_field(name) for name in values], connection.ops.quote_name
        columns = ", ".join(f"{quoted(field.column)} = %s" for field in fields)
        saved = [field.get_db_prep_save(values[field.attname], connection) for field in fields]
        with connection.cursor() as cursor:
            cursor.execute(f"UPDATE {quoted(model._meta.db_table)} SET {columns} WHERE id = %s", [*saved, pk])
            return bool(cursor.rowcount)

    def delete(self, model: Any, pk: int) -> None:
        model._base_manager.filter(pk=pk).delete()


DATABASE = Store()


class Draft(Store):
    """A campaign's whole game state, bin and all, to rewind and play on without the lock.

    Only a draft that is `to_keep` gives new rows real ids, since taking one is a write.
    """

    def __init__(self, campaign_id: int, *, to_keep: bool = False) -> None:
        self.as_read = campaign = DATABASE.campaign(campaign_id)
        self._made_up_ids = None if to_keep else count(2**62)
        self._read: dict[Any, dict[int, Values]] = {
            Campaign: {campaign_id: {name: getattr(campaign, name) for name in Campaign.GAME_STATE}}
        }
        for model in state_models():
            if belongs(model, campaign.ruleset_key):
                rows = (DATABASE.values(model, one) for one in DATABASE.records(model, campaign_id, True))
                self._read[model] = {row["id"]: row for row in rows}
        self._rows = {model: dict(rows) for model, rows in self._read.items()}

    def campaign(self, pk: int) -> Campaign:
        campaign = copy.copy(self.as_read)
        campaign.__dict__.pop("calendar", None)
        campaign.__dict__.update(self._rows[Campaign][pk])
        return campaign

    def empty_kinds(self, campaign: Campaign, with_bin: bool) -> Container[type[State]]:
        return ()

    def records(self, model: Any, campaign_id: int, with_bin: bool, loaded: Container = ()) -> Sequence[Any]:
        rows = self._rows.get(model, {}).values()
        if model.parent == "campaign":
            found = [row for row in rows if with_bin or not row.get("binned")]
        else:
            holder, column = model.holder(), f"{model.parent}_id"
            found = [row for row in rows if (holder, row[column]) in loaded]
        return sorted(found, key=itemgetter("position", "id"))

    def among(self, model: Any, campaign_id: int, with_bin: bool, ids: Collection[int]) -> Sequence[Any]:
        """With those that only the draft has, whose ids no query can have found."""
        rows = self.records(model, campaign_id, with_bin)
        return [row for row in rows if row["id"] in ids or row["id"] not in self._read[model]]

    def values(self, model: Any, record: Any) -> Values:
        return record

    def row(self, model: Any, record: Any) -> Any:
        return model.from_db(DEFAULT_DB_ALIAS, list(record), list(record.values()))

    def insert(self, row: State) -> None:
        model = type(row)
        row.pk = row.pk or (next(self._made_up_ids) if self._made_up_ids else _take_id(model))
        self._rows[model][row.pk] = {f.attname: getattr(row, f.attname) for f in model._meta.concrete_fields}
        self.update(model, row.pk, {name: getattr(row, name) for name in model.tracked()})

    def update(self, model: Any, pk: int, values: Values) -> bool:
        rows = self._rows[model]
        if pk in rows:
            # Through JSON, so that the next action reads what the database would have given it.
            rows[pk] = rows[pk] | json.loads(json.dumps(values))
        return pk in rows

    def delete(self, model: Any, pk: int) -> None:
        self._rows[model].pop(pk, None)

    def write(self) -> None:
        """Make the database match. The caller holds the lock, and nothing has changed since the reading."""
        for model, rows in self._rows.items():
            for pk, row in rows.items():
                if (was := self._read[model].get(pk)) is None:
                    DATABASE.insert(model(**row))
                elif changed := {name: row[name] for name in was if row[name] != was[name]}:
                    DATABASE.update(model, pk, changed)
        for model, rows in self._read.items():
            for pk in rows.keys() - self._rows[model].keys():
                DATABASE.delete(model, pk)


def _take_id(model: type[State]) -> int:
    table = [model._meta.db_table]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = %s", table)
            if not cursor.rowcount:
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, 1)", table)
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
        else:
            cursor.execute("SELECT nextval(pg_get_serial_sequence(%s, 'id'))", table)
        return cursor.fetchone()[0]
