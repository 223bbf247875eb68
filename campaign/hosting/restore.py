"""Putting a backup in place of the database, in one transaction, while keeping what it replaces."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone

from campaign.accounts.models import FirstLink, Invitation, User
from campaign.hosting.backup import back_up, kept_copy, scratch_file
from campaign.hosting.schema import Schema, copy_tables, opened
from campaign.hosting.upgrade import bring_up_to_date

# Far fewer than an empty Woundwort has, so that the first step is never the last.
PAGES_AT_ONCE = 16


def restore(file: Path) -> Path | None:
    """Returns where the replaced data was kept, if there was any. `file` is only read."""
    with scratch_file(settings.DATA_DIR) as draft:
        shutil.copyfile(file, draft)
        # A copy of a whole data folder keeps its latest changes beside the database.
        if (log := Path(f"{file}-wal")).exists():
            shutil.copyfile(log, f"{draft}-wal")
        _bring_forward(draft, file)
        return _into_sqlite(draft) if connection.vendor == "sqlite" else _into_postgresql(draft)


def _is_sound(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file, timeout=60)) as database:
            # SQLite would read the missing end of a last page as zeros.
            cut_off = file.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]
            return not cut_off and database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    except sqlite3.OperationalError:
        # Locked or unreadable, which is not the same as damaged.
        raise
    except sqlite3.DatabaseError:
        return False


def _bring_forward(draft: Path, file: Path) -> None:
    if not _is_sound(draft):
        raise CommandError(
            f"{file} is cut off, damaged or not a backup, so nothing was changed. "
            "A campaign’s exported zip is imported on the home page instead."
        )
    with opened(draft) as backup:
        schema = Schema(backup)
        if not any(app == "herbarium" for app, _ in schema.applied):
            raise CommandError(f"{file} is not a backup of Woundwort, so nothing was changed.")
        if schema.is_newer:
            raise CommandError(
                f"{file} was made by a newer Woundwort, so nothing was changed. Upgrade first."
            )
        schema.migrate(schema.known)
        _end_links_and_sign_ins(backup.alias)


def _end_links_and_sign_ins(database: str) -> None:
    """The backup cannot know which of them have been used, revoked or ended since."""
    for model in (Session, Invitation, FirstLink):
        model._default_manager.using(database).delete()
    # A password link is not stored, but signed with the time of its account's last sign-in.
    User.objects.using(database).update(last_login=timezone.now(), reset_mailed=None)


def _into_sqlite(draft: Path) -> Path | None:
    live = Path(connection.settings_dict["NAME"])
    connection.close()
    kept = kept_copy("before-restore")
    if not (live.exists() and _is_sound(live)):
        # SQLite would play a log that is left here into the restored file, whoever's log it is.
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
        draft.replace(live)
        return kept if kept.exists() else None

    def keep_what_is_there(status: int, remaining: int, total: int) -> None:
        # The first step takes the write lock, so nothing can be saved that the kept copy lacks.
        if status == sqlite3.SQLITE_OK and not kept.exists():
            back_up(kept)

    with closing(sqlite3.connect(draft)) as source, closing(sqlite3.connect(live, timeout=60)) as target:
        # Only in this mode can the old data be read while the new is written.
        target.execute("PRAGMA journal_mode=WAL")
        source.backup(target, pages=PAGES_AT_ONCE, progress=keep_what_is_there)
    return kept


def _into_postgresql(draft: Path) -> Path | None:
    kept = kept_copy("before-restore") if Schema(connection).applied else None
    bring_up_to_date(create=True)
    models = Schema(connection).models()
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
    with opened(draft) as backup, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {tables}")
        if kept:
            back_up(kept)
        cursor.execute(f"TRUNCATE {tables}")
        copy_tables(models, backup, connection)
    return kept
