"""A new database is made without running the migrations, so both ways must end in the same tables."""

from contextlib import contextmanager

import pytest
from django.db import connection, connections, transaction

from campaign.hosting.schema import Schema, copy_tables, opened
from campaign.hosting.upgrade import bring_up_to_date
from campaign.models import Line
from herbarium.models import Area
from tests import released
from tests.journal.desk import found, write
from tests.postgresql import POSTGRESQL, scratch_database
from tests.seat import Seat


def layout(database):
    """Without the order of columns and the names of constraints, on which nothing depends."""
    look, found = database.introspection, {}
    with database.cursor() as cursor:
        for table in look.table_names(cursor):
            columns = look.get_table_description(cursor, table)
            rules = look.get_constraints(cursor, table).values()
            found[table] = (
                sorted((one.name, one.type_code, one.display_size, one.null_ok) for one in columns),
                sorted(repr(rule | {"definition": None}) for rule in rules),
            )
    return found


@contextmanager
def upgraded_postgresql(folder):
    with scratch_database() as name, opened(released.unpacked(folder / "released")) as file:
        database = connections[name] = connection.copy(name)
        database.settings_dict["NAME"] = name
        try:
            then = Schema(file)
            Schema(database).migrate(then.applied)
            with transaction.atomic(name):
                copy_tables(then.models(), file, database)
            # A night's line is updated twice in one migration, which PostgreSQL is strict about.
            Line.objects.using(name).filter(pk=3).update(story="night", text="Night 1: Rain")
            with database.cursor() as cursor:
                cursor.execute("UPDATE darkmaster_patient SET kin = 'Stone Troll'")
            Schema(database).migrate(then.known)
            yield database
        finally:
            database.close()
            del connections[name]


@pytest.fixture
def upgraded(db, tmp_path):
    with upgraded_postgresql(tmp_path) if POSTGRESQL else opened(released.upgrade(tmp_path)) as database:
        yield database


def test_the_first_releases_database_ends_with_the_tables_of_a_new_one(upgraded):
    assert layout(upgraded) == layout(connection)
    assert Schema(upgraded).applied == Schema(connection).applied
    lines, areas = (model.objects.using(upgraded.alias) for model in (Line, Area))
    assert set(lines.values_list("campaign", "event__campaign")) == {(1, 1), (2, 2)}
    assert areas.exists() and not areas.filter(page=None)


def test_a_start_that_was_stopped_before_it_indexed_is_finished_by_the_next(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with connection.cursor() as cursor:
        if POSTGRESQL:
            cursor.execute("ALTER TABLE journal_passage DROP trigrams")
        else:
            for change in ("insert", "delete", "update"):
                cursor.execute(f"DROP TRIGGER search_journal_passage_{change}")
    bring_up_to_date()
    write(gm := Seat.as_gm(), "Mill", "A heron nests here.")
    assert found(gm, "heron") == ["Mill"]
