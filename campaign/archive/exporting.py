"""A campaign as one zip."""

import hashlib
import json
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.template.loader import render_to_string

from campaign.archive.archived import PICTURES, SEATS
from campaign.archive.formats import CONTENTS, MANIFEST, current_format, picture_file
from campaign.archive.gathering import drop_orphans, gather, renumber
from campaign.archive.markdown import markdown_files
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

    def seal(self) -> None:
        manifest = {"product": "Woundwort", "format": current_format(), "sha256": self.checksums}
        self.packed.writestr(MANIFEST, json.dumps(manifest, indent=1, ensure_ascii=False), ZIP_DEFLATED)


def export(member: Member, file: IO[bytes]) -> None:
    tables = tables_of(member.campaign.ruleset_key)
    rows = gather(tables, member)
    with ZipFile(file, "w") as packed:
        packing = Packing(packed)
        # Pictures are copied one by one, outside the lock, so one may have been replaced by now.
        wanted, rows[PICTURES.label] = rows[PICTURES.label], []
        for row in wanted:
            for data in Picture.objects.filter(pk=row["id"]).values_list("data", flat=True):
                rows[PICTURES.label].append(row)
                packing.add(picture_file(len(rows[PICTURES.label])), bytes(data), ZIP_STORED)
        drop_orphans(tables, rows)
        seat = renumber(tables, rows)[SEATS.label][member.pk]
        packing.add(CONTENTS, _json({"exported_by": seat, "whole": member.is_gm, "tables": rows}))
        for name, text in markdown_files(rows, member.campaign):
            packing.add(name, text.encode())
        packing.add("README.txt", render_to_string("archive/readme.txt", {"member": member}).encode())
        packing.seal()


def _json(contents: dict[str, Any]) -> bytes:
    # A line for each row. Within a string, JSON never has a bare quotation mark.
    return json.dumps(contents, ensure_ascii=False).replace('{"id": ', '\n{"id": ').encode()
