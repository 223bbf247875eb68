"""Reading a zip that someone sent, within limits. Nothing is unpacked onto the disk."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from campaign.refusal import Refusal

MEGABYTE = 2**20
MOST_MEGABYTES = 1000
MOST_FILES = 20_000
# What Python's zipfile raises over a file that is not as its headers say.
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


def _opened(file: IO[bytes]) -> zipfile.ZipFile:
    """Many tools write UTF-8 names without saying so. Older Windows writes cp437, the format's default."""
    try:
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(file)


class Zip:
    def __init__(
        self,
        file: IO[bytes],
        most_files: int = MOST_FILES,
        most_megabytes: int = MOST_MEGABYTES,
        complaint: str = "That zip is too large",
    ) -> None:
        too_large = f"{complaint}: it may hold {most_files:,} files and {most_megabytes:,} MB."
        if file.seek(0, 2) > most_megabytes * MEGABYTE:
            raise Refusal(too_large)
        try:
            self._zip = _opened(file)
        except _BROKEN:
            raise Refusal("That is not a zip file, or it was cut off before its end.") from None
        entries = self._zip.infolist()
        # zipfile gives no more of a file than its header declares, so the headers can be trusted.
        if len(entries) > most_files or sum(one.file_size for one in entries) > most_megabytes * MEGABYTE:
            raise Refusal(too_large)
        if any(one.flag_bits & 1 for one in entries):
            raise Refusal("That zip has a password. Zip it again without one.")
        if any(one.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for one in entries):
            raise Refusal("That zip is packed in an unusual way. Zip it again with ordinary compression.")
        self._files = {one.filename.replace("\\", "/"): one for one in entries}
        self.names = [name for name in self._files if not name.endswith("/")]

    def size(self, name: str) -> int:
        return self._files[name].file_size

    def read(self, name: str, most_megabytes: int) -> bytes:
        with self.open(name) as packed:
            if self.size(name) > most_megabytes * MEGABYTE:
                raise Refusal(f"{name} is too large: it may take {most_megabytes} MB.")
            return packed.read(self.size(name) + 1)

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self._files:
            raise Refusal(f"The zip lacks {name}.")
        try:
            with self._zip.open(self._files[name]) as packed:
                yield packed
        except _BROKEN:
            raise Refusal(f"The zip is damaged at {name}.") from None

    def __contains__(self, name: str) -> bool:
        return name in self._files
