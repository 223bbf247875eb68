"""The first release's database, brought up to date as a backup or a restore does it: in a scratch file."""

import gzip
from pathlib import Path

from django.apps import apps
from django.db import connection

from campaign.hosting.schema import Schema, copy_tables, opened


def _refuse(execute, sql, *details):
    raise AssertionError(f"A migration of the scratch file went to the live database: {sql}")


def upgrade(folder, *edits):
    """Each edit is a statement and its values, for the database as it was released."""
    file = folder / "woundwort.sqlite3"
    file.write_bytes(
        gzip.decompress((Path(__file__).parent / "chronicle/released/1.sqlite3.gz").read_bytes())
    )
    with opened(file) as database, connection.execute_wrapper(_refuse):
        with database.cursor() as cursor:
            for sql, *values in edits:
                cursor.execute(sql, values)
        schema = Schema(database)
        schema.migrate(schema.known)
    return file


def load(file):
    tables = apps.get_models(include_auto_created=True)
    with opened(file) as database:
        ours = [model for model in tables if model._meta.app_label not in ("auth", "contenttypes")]
        copy_tables(ours, database, connection)
