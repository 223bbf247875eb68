"""campaign.json, written and read a row at a time."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from campaign.archive.rows import Row, Rows

# In characters. The longest row that anyone can type is a small part of this.
CHUNK, LONGEST_ROW = 2**18, 2**23
MOST_TABLES = 1000
_MARK = re.compile(r"\S")


def write_contents(rows: Rows, **heading: Any) -> Iterator[str]:
    yield json.dumps(heading).removesuffix("}") + ', "tables": {'
    for place, (label, table) in enumerate(rows.items()):
        yield f'{", " if place else ""}"{label}": ['
        for index, row in enumerate(table):
            yield f"{',' if index else ''}\n{json.dumps(dict(row), ensure_ascii=False)}"
        yield "]"
    yield "}}"


def read_contents(text: IO[str], rows: Rows) -> dict[str, Any]:
    """Fills `rows` and returns the heading, or raises ValueError."""
    reader, heading = JsonStream(text), {}
    for key in reader.names():
        if key == "tables":
            for label in reader.names():
                rows.put(label, reader.rows())
        elif type(value := reader.value()) in (bool, int):
            heading[key] = value
    if reader.next_mark():
        raise ValueError
    return heading


class JsonStream:
    """Steps through the outer brackets of a JSON text, and has `json` decode what lies within them."""

    def __init__(self, text: IO[str]) -> None:
        self._text, self._ahead, self._at = text, "", 0
        self._decoder = json.JSONDecoder()

    def names(self) -> Iterator[str]:
        """The keys of an object. The caller reads each one's value."""
        for count in self._members("{", "}"):
            key = self.value()
            if type(key) is not str or len(key) > 200 or count > MOST_TABLES or not self._skip(":"):
                raise ValueError
            yield key

    def rows(self) -> Iterator[Row]:
        for _ in self._members("[", "]"):
            if type(row := self.value()) is not dict:
                raise ValueError
            yield row

    def value(self) -> Any:
        self.next_mark()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._ahead, self._at)
            except ValueError:
                if not self._read_on():
                    raise
            else:
                # A number may go on in the next chunk.
                if end < len(self._ahead) or not self._read_on():
                    self._at = end
                    return value

    def next_mark(self) -> str:
        while not (mark := _MARK.search(self._ahead, self._at)):
            self._at = len(self._ahead)
            if not self._read_on():
                return ""
        self._at = mark.start()
        return mark[0]

    def _members(self, opening: str, closing: str) -> Iterator[int]:
        if not self._skip(opening):
            raise ValueError
        count = 0
        while not self._skip(closing):
            if count and not self._skip(","):
                raise ValueError
            count += 1
            yield count

    def _skip(self, mark: str) -> bool:
        is_next = self.next_mark() == mark
        self._at += is_next
        return is_next

    def _read_on(self) -> bool:
        unread = len(self._ahead) - self._at
        if more := self._text.read(min(max(CHUNK, unread), LONGEST_ROW - unread)):
            self._ahead, self._at = self._ahead[self._at :] + more, 0
        return bool(more)
