"""From a file to contents of the current format, as they were exported."""

import hashlib
import json
from typing import IO, Any

from campaign.archive import formats
from campaign.archive.formats import CONTENTS, MANIFEST, MOST_CONTENTS_MEGABYTES, current_format
from campaign.archive.values import between
from campaign.archive.zips import Zip
from campaign.refusal import Refusal

MOST_MANIFEST_MEGABYTES = 10
# Parsed, an empty object takes twenty times its length, so a limit in bytes is not enough.
MOST_BRACKETS = 5_000_000
FOREIGN = "That zip is not a Woundwort export. For Markdown files, open a campaign and use Bring your notes."


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        self._zip = Zip(file)
        # A browser may unpack a download, and zipping that folder again puts everything a level down.
        found = [name for name in self._zip.names if name.split("/")[-1] == MANIFEST and name.count("/") < 2]
        if not found:
            raise Refusal(FOREIGN)
        self._folder = min(found, key=len).removesuffix(MANIFEST)
        manifest = _parsed(MANIFEST, self._zip.read(self._folder + MANIFEST, MOST_MANIFEST_MEGABYTES))
        if manifest.get("product") != "Woundwort":
            raise Refusal(FOREIGN)
        self.format, self._checksums = manifest.get("format", 0), manifest.get("sha256", 0)
        if between(current_format() + 1)(self.format):
            raise Refusal(
                f"That export is of format {self.format}, from a newer Woundwort. "
                f"This one reads up to format {current_format()}: upgrade it first."
            )
        if not between(1)(self.format) or type(self._checksums) is not dict:
            raise Refusal(f"{MANIFEST} has been changed since the export.")

    def read(self, name: str, most_megabytes: int = MOST_CONTENTS_MEGABYTES) -> bytes:
        data = self._zip.read(self._folder + name, most_megabytes)
        if hashlib.sha256(data).hexdigest() != self._checksums.get(name):
            raise Refusal(f"{name} has been changed since the export. Use the zip as it was downloaded.")
        return data

    def contents(self) -> dict[str, Any]:
        # An import never reads the Markdown, so an edit to it would be lost without a word.
        for name in self._checksums:
            if name.endswith(".md") and self._folder + name in self._zip:
                self.read(name)
        contents = _parsed(CONTENTS, self.read(CONTENTS))
        try:
            for upgrade in formats.UPGRADES[self.format - 1 :]:
                upgrade(contents)
        except (LookupError, TypeError, AttributeError, ValueError):
            raise Refusal(f"{CONTENTS} is not of format {self.format}, as it claims.") from None
        return contents


def _parsed(name: str, data: bytes) -> dict[str, Any]:
    if data.count(b"{") + data.count(b"[") > MOST_BRACKETS:
        raise Refusal(f"{name} is too large: it may hold {MOST_BRACKETS:,} rows and lists.")
    try:
        parsed = json.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        parsed = None
    if type(parsed) is not dict:
        raise Refusal(f"{name} is not the JSON that an export writes.")
    return parsed
