import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.accounts.models import User
from campaign.hosting.backup import back_up, dated
from campaign.hosting.upgrade import require_installation, whereabouts


class Command(BaseCommand):
    help = "Copy every account, campaign and picture to one file. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a new file, or a folder to put a dated one in")

    def handle(self, *, file: Path, **options: Any) -> None:
        require_installation()
        if not User.objects.exists():
            raise CommandError(f"There is no account in {whereabouts()}, and so nothing to back up.")
        file = dated(file, "woundwort") if file.is_dir() else file
        if file.exists():
            raise CommandError(f"{file} exists already. Name a new file, or a folder.")
        try:
            back_up(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"{file} was not written: {getattr(error, 'strerror', error)}.") from None
        self.stdout.write(f"Backed up {whereabouts()} to {file}")
