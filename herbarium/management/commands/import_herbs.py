from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.forms.text import NotUnicode, one_line
from campaign.hosting.upgrade import bring_up_to_date
from campaign.models import Member
from campaign.refusal import Refusal
from campaign.words import whole_number
from herbarium.lists.cells import CODE_PAGES, text_of
from herbarium.lists.preview import MEANINGS, ImportPreview


class Command(BaseCommand):
    help = "Add the herbs of a CSV file to a campaign, and print them. If any row is bad, none is added."
    # From Django 6.1 they open the database, which a dry run does without.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--campaign", metavar="ID", help="the number after /c/ in the campaign's address")
        parser.add_argument("--dry-run", action="store_true", help="save nothing; then no campaign is needed")
        parser.add_argument("--encoding", choices=CODE_PAGES, help="for a file that is not Unicode")

    def handle(self, *, file: Path, campaign: str | None, dry_run: bool, **options: Any) -> None:
        if campaign is None and not dry_run:
            raise CommandError("Name the campaign with --campaign ID, or only check the file with --dry-run.")
        gm = None if campaign is None else self._gm_of(str(campaign))
        try:
            with file.open("rb") as opened:
                text = text_of(opened, options["encoding"] or "")
            preview = ImportPreview(text, gm)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except NotUnicode as refusal:
            advice = "Or give its --encoding, which is cp1252 for Excel on a Western Windows."
            raise CommandError(f"{file}: {refusal} {advice}") from None
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        if preview.muddle:
            raise CommandError(f"{file}: {preview.muddle} Put the heading Name above one.")
        if gm and not (dry_run or preview.faulty):
            preview.add_herbs(gm)
        self._print(preview)
        if preview.faulty:
            faults = [one_line(f"{line.title}: {' '.join(line.faults)}") for line in preview.faulty]
            raise CommandError("\n".join([f"{preview.summary} Nothing was saved.", *faults]))
        self.stdout.write(f"{preview.summary} {'Nothing was saved.' if dry_run else 'Done.'}")

    def _gm_of(self, campaign: str) -> Member:
        bring_up_to_date()
        gms = Member.objects.filter(is_gm=True, campaign__deleted=None).exclude(user=None)
        if not (gm := gms.filter(campaign=whole_number(campaign) or 0).first()):
            raise CommandError(
                f"There is no campaign {campaign}. Its ID is the number after /c/ in its address."
            )
        return gm

    def _print(self, preview: ImportPreview) -> None:
        for line in preview.sound:
            notes = line.values["gm_notes"] and f"GM only: {line.values['gm_notes']}"
            parts = [
                f"{line.name}: {line.facts}",
                line.values["description"],
                notes,
                line.remark,
                line.passed_over,
            ]
            self.stdout.write(one_line(" | ".join(filter(None, parts))))
        for index, (heading, field) in enumerate(zip(preview.sheet.headings, preview.fields, strict=True)):
            if preview.columns[index]:
                self.stderr.write(
                    f"Column {f'“{heading}”' if heading else index + 1}: {MEANINGS[field]}", str
                )
        for typed, kind in preview.types.items():
            self.stderr.write(one_line(f"Type “{typed[:80]}”: {kind or 'no kind'}"), str)
