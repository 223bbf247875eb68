"""Which version's tables a database has, and copying them between SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, Model

from campaign.journal.search import search_index

ROWS_AT_ONCE = 500
PICTURES_AT_ONCE = 8


class Schema:
    def __init__(self, database: BaseDatabaseWrapper) -> None:
        self.executor = MigrationExecutor(database)
        self.applied = set(self.executor.loader.applied_migrations)
        self.known = set(self.executor.loader.disk_migrations)

    @property
    def is_newer(self) -> bool:
        return bool(self.applied - self.known)

    @property
    def is_behind(self) -> bool:
        return bool(self.known - self.applied)

    def migrate(self, targets: set[tuple[str, str]]) -> None:
        nodes = self.executor.loader.graph.node_map
        # Naming a migration that another of its app follows would migrate back to it.
        followed = {parent.key for key in targets for parent in nodes[key].parents if parent.key[0] == key[0]}
        latest = sorted(targets - followed)
        if self.applied:
            with keeping_ids(self.executor.connection):
                self.executor.migrate(latest)
        else:
            self._create(latest)
        search_index.install(self.executor.connection)

    def _create(self, targets: list[tuple[str, str]]) -> None:
        """With no rows to carry forward, making each table as it ends up is ten times as quick."""
        with self.executor.connection.schema_editor() as editor:
            for model in self.executor.loader.project_state(targets).apps.get_models():
                editor.create_model(model)
            self.executor.migrate(targets, fake=True)

    def models(self) -> list[type[Model]]:
        """The models as they were at this database's version, which may be older than the code's."""
        state = self.executor.loader.project_state(sorted(self.applied))
        return list(state.apps.get_models(include_auto_created=True))


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A scratch SQLite file as a second database."""
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    options["OPTIONS"] = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    database = DatabaseWrapper(
        connections.configure_settings({"default": options})["default"], alias=str(file)
    )
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def copy_tables(models: list[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Fill empty tables. The caller holds a transaction on both sides."""
    for model in models:
        _copy_rows(model, source, target)
    tables = {model._meta.db_table for model in models}
    _raise_ids(target, {table: highest for table, highest in _highest_ids(source).items() if table in tables})


@contextmanager
def keeping_ids(database: BaseDatabaseWrapper) -> Iterator[None]:
    """To add a column SQLite builds the table anew, and forgets the ids of its deleted rows."""
    is_at_risk = database.vendor == "sqlite" and "django_migrations" in database.introspection.table_names()
    given = _highest_ids(database) if is_at_risk else {}
    try:
        yield
    finally:
        if given:
            _raise_ids(database, given)


def _raise_ids(database: BaseDatabaseWrapper, given: dict[str, int]) -> None:
    """Undo brings deleted rows back under their old ids, so no id may ever be given out twice."""
    given_here = _highest_ids(database)
    with database.cursor() as cursor:
        for table, highest in given.items():
            if highest <= given_here.get(table, 0):
                continue
            if database.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, highest])
            else:
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, highest])


def _copy_rows(model: type[Model], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    # Not bulk_create, which would stamp every row's `created` with the present moment.
    fields, quote = model._meta.local_concrete_fields, target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    at_once = PICTURES_AT_ONCE if any(isinstance(field, BinaryField) for field in fields) else ROWS_AT_ONCE
    table = model._base_manager.using(source.alias).order_by("pk")
    rows = table.values_list(*(field.attname for field in fields)).iterator(at_once)
    with target.cursor() as cursor:
        while batch := list(islice(rows, at_once)):
            values = [
                [f.get_db_prep_save(v, target) for f, v in zip(fields, row, strict=True)] for row in batch
            ]
            cursor.executemany(insert, values)


def _highest_ids(database: BaseDatabaseWrapper) -> dict[str, int]:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            cursor.execute(
                "SELECT refobjid::regclass::text, COALESCE(pg_sequence_last_value(objid), 0) FROM pg_depend"
                " JOIN pg_sequence ON seqrelid = objid WHERE classid = 'pg_class'::regclass AND deptype = 'i'"
            )
        return dict(cursor.fetchall())
