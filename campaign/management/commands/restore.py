import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.hosting.restore import restore
from campaign.hosting.upgrade import whereabouts


class Command(BaseCommand):
    help = "Replace every account and campaign with those of a backup. What is replaced is backed up first."
    # The database may be too damaged to check.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that the backup command wrote")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            kept = restore(file)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"{file} was not restored: {getattr(error, 'strerror', error)}.") from None
        self.stdout.write(f"Restored {file} into {whereabouts()}")
        if kept:
            self.stdout.write(f"What it replaced is kept in {kept}")
        else:
            self.stdout.write("There was no installation there before.")
        self.stdout.write("Everyone must sign in again. Earlier invitations and password links have ended.")
