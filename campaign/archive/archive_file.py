"""From a file to checked rows of the current format."""

import hashlib
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from tempfile import TemporaryFile, gettempdir
from typing import IO, Any

from campaign.archive import formats
from campaign.archive.contents import read_contents
from campaign.archive.formats import CONTENTS, MANIFEST, current_format, picture_file
from campaign.archive.offers import OFFERS
from campaign.archive.rows import Rows
from campaign.archive.validation import check
from campaign.archive.values import between
from campaign.archive.zips import MEGABYTE, Zip
from campaign.pictures.models import Picture
from campaign.pictures.scaling import MOST_MEGABYTES, thumbnail_of
from campaign.refusal import Refusal

MOST_FILES, MOST_MANIFEST_MEGABYTES, MOST_OFFERS_MEGABYTES = 100_000, 16, 8
# An import's rows lie in a temporary file, perhaps twice, and then in the database with their index.
ROOM_NEEDED = 4
FOREIGN = "That zip is not a Woundwort export. For Markdown files, open a campaign and use Bring your notes."


@contextmanager
def opened(file: IO[bytes]) -> Iterator["Archive"]:
    with TemporaryFile() as scratch:
        yield Archive(file, Rows(scratch))


class Archive:
    def __init__(self, file: IO[bytes], rows: Rows) -> None:
        # A campaign has no greatest size, so only the disk limits its export.
        room = shutil.disk_usage(gettempdir()).free // ROOM_NEEDED // MEGABYTE
        self._zip = Zip(file, MOST_FILES, room, "That export is too large for the free space on this server")
        self._read_manifest()
        # An import never reads the Markdown, so an edit to it would be lost without a word.
        for name in self._checksums:
            if name.endswith(".md") and self._folder + name in self._zip:
                self._verify(name)
        self.rows = rows
        heading = self._read_contents()
        self.tables = check(heading, rows)
        # The number of the exporter's seat.
        self.seat: int = heading["exported_by"]

    def picture(self, number: int) -> Picture:
        """Unsaved."""
        name = picture_file(number)
        data = self._read(name, MOST_MEGABYTES)
        try:
            return Picture(data=data, thumbnail=thumbnail_of(data))
        except Refusal:
            raise Refusal(f"{name} is not a picture that Woundwort wrote.") from None

    def offers(self) -> list[Any]:
        with _as_json(OFFERS):
            records = (
                json.loads(self._read(OFFERS, MOST_OFFERS_MEGABYTES)) if OFFERS in self._checksums else []
            )
            if type(records) is not list:
                raise ValueError
        return records

    def _read(self, name: str, most_megabytes: int) -> bytes:
        data = self._zip.read(self._folder + name, most_megabytes)
        self._require_checksum(name, hashlib.sha256(data).hexdigest())
        return data

    def _read_manifest(self) -> None:
        # A browser may unpack a download, and zipping that folder again puts everything a level down.
        found = [name for name in self._zip.names if name.split("/")[-1] == MANIFEST and name.count("/") < 2]
        if not found:
            raise Refusal(FOREIGN)
        self._folder = min(found, key=len).removesuffix(MANIFEST)
        with _as_json(MANIFEST):
            manifest = json.loads(self._zip.read(self._folder + MANIFEST, MOST_MANIFEST_MEGABYTES))
        if type(manifest) is not dict or manifest.get("product") != "Woundwort":
            raise Refusal(FOREIGN)
        self.format, self._checksums = manifest.get("format", 0), manifest.get("sha256", 0)
        if between(current_format() + 1)(self.format):
            raise Refusal(
                f"That export is of format {self.format}, from a newer Woundwort. "
                f"This one reads up to format {current_format()}: upgrade it first."
            )
        if not between(1)(self.format) or type(self._checksums) is not dict:
            raise Refusal(f"{MANIFEST} has been changed since the export.")

    def _read_contents(self) -> dict[str, Any]:
        self._verify(CONTENTS)
        with self._zip.open(self._folder + CONTENTS) as packed, _as_json(CONTENTS):
            heading = read_contents(TextIOWrapper(packed, "utf-8-sig"), self.rows)
        try:
            for upgrade in formats.UPGRADES[self.format - 1 :]:
                upgrade(self.rows)
        except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError):
            raise Refusal(f"{CONTENTS} is not of format {self.format}, as it claims.") from None
        return heading

    def _verify(self, name: str) -> None:
        checksum = hashlib.sha256()
        with self._zip.open(self._folder + name) as packed:
            while part := packed.read(MEGABYTE):
                checksum.update(part)
        self._require_checksum(name, checksum.hexdigest())

    def _require_checksum(self, name: str, checksum: str) -> None:
        if checksum != self._checksums.get(name):
            raise Refusal(f"{name} has been changed since the export. Use the zip as it was downloaded.")


@contextmanager
def _as_json(name: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError):
        raise Refusal(f"{name} is not the JSON that an export writes.") from None
