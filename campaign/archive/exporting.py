"""A campaign as one zip."""

import hashlib
import json
import time
from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.template.loader import render_to_string

from campaign.archive.contents import write_contents
from campaign.archive.exports import PICTURES, SEATS
from campaign.archive.formats import CONTENTS, MANIFEST, current_format, picture_file
from campaign.archive.obsidian.exporting import markdown_files
from campaign.archive.offers import OFFERS, open_events, records_of
from campaign.archive.rows import Rows
from campaign.archive.selection import gather, snapshot
from campaign.archive.tables import tables_of
from campaign.models import Member
from campaign.pictures.models import Picture


class Packing:
    def __init__(self, packed: ZipFile) -> None:
        self.packed = packed
        self.checksums: dict[str, str] = {}

    def add(self, name: str, data: bytes, compression: int = ZIP_DEFLATED) -> None:
        self.packed.writestr(name, data, compression)
        self.checksums[name] = hashlib.sha256(data).hexdigest()

    def add_in_parts(self, name: str, parts: Iterable[str]) -> None:
        entry, checksum = ZipInfo(name, time.localtime()[:6]), hashlib.sha256()
        entry.compress_type = ZIP_DEFLATED
        with self.packed.open(entry, "w", force_zip64=True) as file:
            for part in map(str.encode, parts):
                file.write(part)
                checksum.update(part)
        self.checksums[name] = checksum.hexdigest()

    def seal(self) -> None:
        manifest = {"product": "Woundwort", "format": current_format(), "sha256": self.checksums}
        self.packed.writestr(MANIFEST, json.dumps(manifest, indent=1, ensure_ascii=False), ZIP_DEFLATED)


def export(member: Member, file: IO[bytes]) -> None:
    with TemporaryFile() as scratch, ZipFile(file, "w") as packed:
        rows, packing = Rows(scratch), Packing(packed)
        tables = tables_of(member.campaign.ruleset_key)
        with snapshot():
            numbering = gather(tables, member, rows)
            offering = open_events(member.campaign_id) if member.is_gm else []
            for number, pk in enumerate(numbering.ids[PICTURES.label], 1):
                data = Picture.objects.values_list("data", flat=True).get(pk=pk)
                packing.add(picture_file(number), bytes(data), ZIP_STORED)
        if records := list(records_of(offering, tables, numbering)):
            packing.add(OFFERS, json.dumps(records).encode())
        seat = numbering.number(SEATS.label, member.pk)
        packing.add_in_parts(CONTENTS, write_contents(rows, exported_by=seat, whole=member.is_gm))
        for name, text in markdown_files(rows, member.campaign):
            packing.add(name, text.encode())
        packing.add("README.txt", render_to_string("archive/readme.txt", {"member": member}).encode())
        packing.seal()
