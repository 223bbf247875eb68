"""Between a CSV file and its cells, by column."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from campaign.archive.text import as_text
from campaign.refusal import Refusal
from campaign.words import fold

MOST_MEGABYTES, MOST_ROWS = 2, 2000
LATEST_HEADER = 50
AS_CSV = "In your spreadsheet, save it as “CSV UTF-8”."
# Each field's heading, then others that mean the same.
HEADINGS = {
    "name": ("Name", "Herb", "Herb name", "Plant"),
    "kind": ("Type", "Kind", "Herb type"),
    "environment": ("Environment", "Habitat", "Terrain"),
    "season": ("Season",),
    "poison": ("Poison", "Antitoxin for"),
    "description": ("Notes", "Note", "Description"),
    "gm_notes": ("GM notes", "GM note", "GM's notes"),
    "hidden": ("Hidden", "GM only", "Secret"),
}
# What a spreadsheet would run. Apostrophes before it count too, so that adding one can be reversed.
FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")

csv.field_size_limit(MOST_MEGABYTES * 2**20)


class Record(NamedTuple):
    """`row` is numbered as a spreadsheet would; `surplus` is whatever stands past the last heading."""

    row: int
    cells: dict[str, str]
    surplus: str


class Sheet(NamedTuple):
    records: list[Record]
    unread: list[str]


def text_of(file: IO[bytes]) -> str:
    data = file.read(MOST_MEGABYTES * 2**20 + 1)
    if len(data) > MOST_MEGABYTES * 2**20:
        raise Refusal(f"That file is too large: a list of herbs may take {MOST_MEGABYTES} MB.")
    if data.startswith(b"PK\3\4"):
        raise Refusal(f"It is a workbook or a zip, not CSV. {AS_CSV}")
    return as_text(data, AS_CSV)


def read_sheet(text: str) -> Sheet:
    delimiter, start, headings = _header(text)
    fields = [_field(heading) for heading in headings]
    for index, name in enumerate(fields):
        if name and fields.index(name) < index:
            first = headings[fields.index(name)]
            raise Refusal(f"The columns “{first}” and “{headings[index]}” mean the same. Remove one.")
    records: list[Record] = []
    for number, cells in _rows(text, delimiter, start):
        # A list copied from a chat may end in a code fence.
        if not "".join(cells).strip("`"):
            continue
        if _field(cells[0]) == fields[0] and list(map(_field, cells)) == fields:
            continue  # The headings again, where two lists were joined.
        if len(records) == MOST_ROWS:
            raise Refusal(f"That list is too long: it may have {MOST_ROWS:,} herbs.")
        named = {name: _unguarded(cell) for name, cell in zip(fields, cells, strict=False) if name}
        records.append(Record(number, named, " ".join(filter(None, cells[len(fields) :]))))
    return Sheet(records, [text for text, name in zip(headings, fields, strict=True) if text and not name])


def write_sheet(fields: list[str], rows: Iterable[dict[str, str]]) -> bytes:
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL)
    writer.writerow(HEADINGS[name][0] for name in fields)
    writer.writerows(["'" * bool(FORMULA.match(row[name])) + row[name] for name in fields] for row in rows)
    # Without the byte order mark, Excel garbles every accent.
    return text.getvalue().encode("utf-8-sig")


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading[:40]))


_FIELDS = {_plain(heading): name for name, headings in HEADINGS.items() for heading in headings}


def _field(heading: str) -> str:
    return _FIELDS.get(_plain(heading), "")


def _header(text: str) -> tuple[str, int, list[str]]:
    """The separator, the number of lines down to the headings, and the headings."""
    for number, line in enumerate(text.split("\n", LATEST_HEADER)[:LATEST_HEADER], 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])
            if {"name", "kind"} <= set(map(_field, cells)):
                while not cells[-1].strip():
                    cells.pop()
                return delimiter, number, [cell.strip() for cell in cells]
    raise Refusal("No row of headings was found. It needs at least the columns Name and Type.")


def _rows(text: str, delimiter: str, start: int) -> Iterator[tuple[int, list[str]]]:
    body = "".join(text.split("\n", start)[start:])
    # Strict reading catches a quote left open, but would trip on spaces after one that closes.
    ends = re.escape(delimiter)
    body = re.sub(rf'(?<![^{ends}\n]) *+("(?:[^"]++|"")*+") *(?![^{ends}\n])', r"\1", body)
    number = start
    try:
        for cells in csv.reader(io.StringIO(body), delimiter=delimiter, strict=True):
            number += 1
            yield number, [cell.strip() for cell in cells]
    except csv.Error:
        raise Refusal(f"Row {number + 1} has a quotation mark that does not close its cell.") from None
