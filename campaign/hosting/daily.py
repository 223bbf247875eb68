"""The daily backup, and clearing away the old backups that Woundwort made by itself."""

import logging
import shutil
import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from campaign.accounts.models import User
from campaign.hosting.backup import SCRATCH, back_up, kept_copies, kept_copy
from campaign.hosting.upgrade import one_process_at_a_time

SECONDS_BETWEEN_LOOKS = 15 * 60
# Someone who tries backup after backup must still find what the first restore replaced.
SAFETY_COPIES, SAFETY_TIME = 3, timedelta(days=30)

log = logging.getLogger(__name__)


def keep_backing_up() -> None:
    """It looks at once, since many servers run only on game night."""
    while True:
        try:
            back_up_and_prune()
        except Exception as error:
            log.error("The daily backup failed, and will be tried again: %s", error)
        finally:
            connection.close()
        time.sleep(SECONDS_BETWEEN_LOOKS)


def back_up_and_prune() -> None:
    with one_process_at_a_time():
        if settings.DAILY_BACKUPS:
            _back_up_once_a_day()
        for label in ("before-upgrade", "before-restore"):
            for made, file in kept_copies(label)[SAFETY_COPIES:]:
                if made < timezone.now() - SAFETY_TIME:
                    _delete(file)


def _back_up_once_a_day() -> None:
    earlier = kept_copies("daily")
    if any(made.date() == timezone.now().date() for made, _ in earlier) or not User.objects.exists():
        return
    file = kept_copy("daily")
    # Left by a server that was stopped in the middle of a backup.
    for scratch in file.parent.glob(f"{SCRATCH}*"):
        if scratch.stat().st_mtime < (timezone.now() - timedelta(days=1)).timestamp():
            shutil.rmtree(scratch)
    back_up(file)
    for _, old in earlier[settings.DAILY_BACKUPS - 1 :]:
        _delete(old)


def _delete(file: Path) -> None:
    for suffix in ("", "-wal", "-shm"):
        Path(f"{file}{suffix}").unlink(missing_ok=True)
