"""Bringing the database to this version's schema, after a backup."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from campaign.hosting.backup import back_up, kept_copy
from campaign.hosting.schema import Schema
from campaign.journal.search import search_index

# Any number that all servers agree on.
MIGRATION_LOCK = 0x776F756E64
LONGEST_UPGRADE = 3600


def whereabouts() -> str:
    if connection.vendor == "sqlite":
        return str(settings.DATA_DIR)
    return f"the PostgreSQL database {connection.settings_dict['NAME']}"


def require_installation() -> None:
    """A mistyped setting must not leave an empty installation behind, to be taken for the real one."""
    is_sqlite = connection.vendor == "sqlite"
    no_file = is_sqlite and not Path(connection.settings_dict["NAME"]).exists()
    if no_file or "django_migrations" not in connection.introspection.table_names():
        raise CommandError(
            f"There is no Woundwort installation in {whereabouts()}. "
            f"Check {'DATA_DIR' if is_sqlite else 'DATABASE_URL'}, or start the server to make one."
        )


def bring_up_to_date(*, create: bool = False) -> None:
    if not create:
        require_installation()
    with one_process_at_a_time():
        schema = Schema(connection)
        if schema.is_newer:
            raise CommandError(
                "This database was last used by a newer Woundwort. Upgrade again, or restore the backup "
                "that was made before that upgrade: it is in the folder backups of DATA_DIR."
            )
        if not schema.is_behind:
            # The last start may have been stopped between migrating and indexing.
            search_index.install(connection)
            return
        if schema.applied:
            copy = kept_copy("before-upgrade")
            back_up(copy)
            print(f"Upgrading the database. It was first backed up to {copy}", file=sys.stderr)
        else:
            print(f"Making a new installation in {whereabouts()}", file=sys.stderr)
        schema.migrate(schema.known)


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        # SQLite's own locking, on a file of no other use, works on every system and ends with the process.
        with closing(sqlite3.connect(settings.DATA_DIR / "upgrade.lock", timeout=LONGEST_UPGRADE)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            # The database holds password hashes and sessions, and others may be able to read DATA_DIR.
            if not (file := Path(connection.settings_dict["NAME"])).exists():
                file.touch(mode=0o600)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
