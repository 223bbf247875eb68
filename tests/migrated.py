"""Migrating an empty database takes seconds, so the result is kept for as long as it would be the same."""

import fcntl
import hashlib
import sqlite3

import django

from campaign.hosting.schema import Schema, opened

MADE_BY = ["campaign/hosting/schema.py", "campaign/journal/search_index.py", "requirements.txt"]
MADE_BY += [f"{app}/**/migrations/*.py" for app in ("campaign", "characters", "health", "herbarium")]


def empty_database(config):
    """An SQLite file, to be copied."""
    digest = hashlib.sha256(f"{django.__version__} {sqlite3.sqlite_version}".encode())
    for source in sorted(file for pattern in MADE_BY for file in config.rootpath.glob(pattern)):
        digest.update(source.name.encode() + source.read_bytes())
    folder = config.rootpath / ".migrated_cache"
    folder.mkdir(exist_ok=True)
    file, draft = folder / f"{digest.hexdigest()}.sqlite3", folder / "draft.sqlite3"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not file.exists():
            for stale in folder.glob("*.sqlite3"):
                stale.unlink()
            with opened(draft) as database:
                schema = Schema(database)
                schema.migrate(schema.known)
            draft.replace(file)
    return file
