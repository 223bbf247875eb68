"""The attack and critical tables as CSV files."""

import csv
import io
import re
from collections.abc import Iterable
from typing import IO

from campaign.forms.text import as_text, one_line
from campaign.refusal import Refusal
from campaign.words import listing
from health.darkmaster.fight.table_cells import COLUMNS
from health.darkmaster.fight.tables import Book, Row
from health.darkmaster.fight.wording import HARMS
from health.darkmaster.hero.armory import ATTACK_TOTALS
from herbarium.lists.cells import AS_CSV, DELIMITERS, FORMULA

MOST_KILOBYTES = 500
HEADINGS = re.compile(r"(?=.*\btable\b)(?=.*\bfrom\b)(?=.*\b(heavy|bleed)\b)", re.IGNORECASE)
# The totals that a table of each file must cover.
COVERS = {"attacks": ATTACK_TOTALS, "criticals": (1, 150)}

Numbered = tuple[int, Row]


def as_csv(file: str, book: Book) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(COLUMNS[file])
    for row in (row for rows in book.values() for row in rows):
        writer.writerow("'" * bool(FORMULA.match(row[name])) + row[name] for name in COLUMNS[file])
    # Without the byte order mark, Excel garbles every accent.
    return text.getvalue().encode("utf-8-sig")


def read_file(upload: IO[bytes]) -> tuple[str, Book]:
    """Which of the two files it is, by its headings, and its tables. Refuses at the first bad cell."""
    data = upload.read(MOST_KILOBYTES * 1000 + 1)
    if len(data) > MOST_KILOBYTES * 1000:
        raise Refusal(f"That file is too large: the tables may take {MOST_KILOBYTES} kB.")
    if data.startswith(b"PK\3\4"):
        raise Refusal(f"It is a workbook or a zip, not CSV. {AS_CSV}")
    records = _records(as_text(data, AS_CSV))
    if len(records) < 2:
        raise Refusal("There is no table in it.")
    headings = [cell.lower().replace(" ", "_") for cell in records[0][1]]
    file = max(COLUMNS, key=lambda name: len(COLUMNS[name].keys() & set(headings)))
    if wrong := [name for name in COLUMNS[file] if headings.count(name) != 1]:
        raise Refusal(
            f"Row {records[0][0]} must head one column each with {listing(wrong)}, as the download does."
        )
    rows = []
    for number, cells in records[1:]:
        if any(cells[len(headings) :]):
            raise Refusal(f"Row {number} has more cells than there are headings.")
        rows.append((number, dict(zip(headings, cells, strict=False))))
    return file, checked(file, rows)


def _records(text: str) -> list[tuple[int, list[str]]]:
    """Those with anything in them, numbered as a spreadsheet would."""
    # A title may stand above the headings.
    lines = text.split("\n")
    start = next((at for at, line in enumerate(lines) if HEADINGS.match(line)), 0)
    delimiter = max(DELIMITERS, key=lines[start].count)
    text = "\n" * start + "\n".join(lines[start:])
    found: list[list[str]] = []
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
            if any("\n" in cell and delimiter * 2 in cell for cell in cells):
                raise csv.Error
            found.append(
                [one_line(cell.removeprefix("'") if FORMULA.match(cell) else cell) for cell in cells]
            )
    except csv.Error:
        raise Refusal(f"Row {len(found) + 1} has a quotation mark that does not close its cell.") from None
    return [(number, cells) for number, cells in enumerate(found, 1) if any(cells)]


def checked(file: str, rows: Iterable[Numbered]) -> Book:
    tables: dict[str, list[Numbered]] = {}
    for number, cells in rows:
        row = {name: _cell(file, number, name, cells.get(name, "")) for name in COLUMNS[file]}
        if file == "criticals":
            _require_sense(number, row)
        tables.setdefault(row["table"], []).append((number, row))
    for table in tables.values():
        table.sort(key=lambda one: (int(one[1]["from"]), one[1].get("when") == "bare"))
        _require_whole(table, *COVERS[file])
    return {name: [row for _, row in table] for name, table in tables.items()}


def _bad(number: int, column: str, advice: object) -> Refusal:
    return Refusal(f"Row {number}, column “{column}”: {advice}")


def _cell(file: str, number: int, column: str, cell: str) -> str:
    try:
        return COLUMNS[file][column](cell)
    except ValueError as error:
        raise _bad(number, column, f"“{cell[:40]}” cannot be read. {error}") from None


def _require_sense(number: int, row: Row) -> None:
    if bool(row["guard"]) != bool(row["when"]):
        raise _bad(number, "when", "A row with a guard is guarded or bare, and one without is neither.")
    if not row["die"] and any(row[name].endswith("k") for name in HARMS):
        raise _bad(number, "die", "A figure with k is so many times this die, which is missing.")


def _require_whole(table: list[Numbered], least: int, most: int) -> None:
    """Every total has one row, or one guarded row and its bare one."""
    rows, due = iter(table), least
    for number, row in rows:
        if int(row["from"]) != due:
            raise _bad(
                number, "from", f"The {row['table']} table has a gap or an overlap: {due} is due here."
            )
        if not due <= int(row["to"]) <= most:
            raise _bad(number, "to", f"Write a total from {due} to {most}.")
        if row.get("when"):
            _, bare = next(rows, (0, row))
            is_alike = all(row[name] == bare[name] for name in ("from", "to", "guard"))
            if not (is_alike and (row["when"], bare["when"]) == ("guarded", "bare")):
                raise _bad(
                    number, "when", "A guard needs a guarded and a bare row, alike in from, to and guard."
                )
        due = int(row["to"]) + 1
    if due <= most:
        raise _bad(number, "to", f"The {row['table']} table ends at {due - 1}, and must reach {most}.")
