"""A backup is one SQLite file, whichever database it was taken from."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone

from campaign.hosting.schema import Schema, copy_tables, opened

DATED = "%Y-%m-%d-%H%M%S-%f.sqlite3"
SCRATCH = ".woundwort-"


def dated(folder: Path, label: str) -> Path:
    return folder / timezone.now().strftime(f"{label}-{DATED}")


def kept_copy(label: str) -> Path:
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return dated(folder, label)


def kept_copies(label: str) -> list[tuple[datetime, Path]]:
    """The files that bear just such a name as `kept_copy` gives, newest first."""
    found = []
    for file in settings.DATA_DIR.glob("backups/*"):
        with suppress(ValueError):
            found.append((datetime.strptime(file.name, f"{label}-{DATED}").replace(tzinfo=UTC), file))
    return sorted(found, reverse=True)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=folder) as scratch:
        file = Path(scratch, "draft.sqlite3")
        file.touch(mode=0o600)
        yield file


def back_up(file: Path) -> None:
    """Write the database as it stands at one moment. The file appears whole or not at all."""
    with scratch_file(file.parent) as draft:
        if connection.vendor == "sqlite":
            _copy_sqlite(draft)
        else:
            _copy_postgresql(draft)
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def _copy_sqlite(draft: Path) -> None:
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=60)) as live:
        live.execute("VACUUM INTO ?", [str(draft)])


def _copy_postgresql(draft: Path) -> None:
    schema = Schema(connection)
    if schema.is_newer:
        raise CommandError(
            "This database was last used by a newer Woundwort, so this one cannot copy it. "
            "Use the newer one, or point DATABASE_URL at an empty database and restore there."
        )
    # A restore calls this with every table locked already.
    outermost = not connection.in_atomic_block
    with opened(draft) as copy:
        Schema(copy).migrate(schema.applied)
        with transaction.atomic(), transaction.atomic(copy.alias):
            if outermost:
                connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            copy_tables(schema.models(), connection, copy)
