"""The first release's database, brought up to date as a backup or a restore does it: in a scratch file."""

import fcntl
import gzip
import hashlib
import shutil
import sqlite3
from contextlib import contextmanager
from pathlib import Path

import django
from django.apps import apps
from django.db import connection

from campaign.hosting.schema import Schema, copy_tables, keeping_ids, opened

ROOT = Path(__file__).resolve().parent.parent
RELEASED = ROOT / "tests/chronicle/released/1.sqlite3.gz"
# Nearly all of the upgrade's time goes on these, and none of them reads the journal or the herbarium.
NEW_TABLES = [
    ("accounts", "0003_receipts_and_reservations"),
    ("battleaxe", "0003_creatures_marks_and_bounds"),
    ("darkmaster", "0002_heroes_magic_and_fights"),
    ("health", "0002_fights_and_the_road"),
    ("herbarium", "0002_places_maps_and_doses"),
    ("journal", "0002_aliases_quests_and_comments"),
]
MADE_BY = ["campaign/hosting/schema.py", "campaign/models/folded.py", "tests/released.py"]
MADE_BY += [f"{app}/**/migrations/*.py" for app in ("campaign", "characters", "health", "herbarium")]


def unpacked(file):
    file.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    return file


def _refuse(execute, sql, *details):
    raise AssertionError(f"A migration of the scratch file went to the live database: {sql}")


@contextmanager
def _migrating(file):
    with opened(file) as database, connection.execute_wrapper(_refuse):
        yield database


def _with_new_tables():
    """Kept for as long as it would come out the same."""
    digest = hashlib.sha256(f"{django.__version__} {sqlite3.sqlite_version}".encode())
    for source in sorted(file for pattern in MADE_BY for file in ROOT.glob(pattern)):
        digest.update(source.name.encode() + source.read_bytes())
    folder = ROOT / ".migrated_cache"
    folder.mkdir(exist_ok=True)
    file, draft = folder / f"{digest.hexdigest()}.sqlite3", folder / "draft.sqlite3"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not file.exists():
            for stale in folder.glob("*.sqlite3"):
                stale.unlink()
            with _migrating(unpacked(draft)) as database, keeping_ids(database):
                Schema(database).executor.migrate(NEW_TABLES)
            draft.replace(file)
    return file


def upgrade(folder, *edits):
    """Each edit is a statement and its values, for the journal or the herbarium as they were released."""
    file = Path(shutil.copy(_with_new_tables(), folder / "woundwort.sqlite3"))
    with _migrating(file) as database:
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
