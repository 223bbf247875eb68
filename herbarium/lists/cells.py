"""Between a CSV file and its cells."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from campaign.forms.text import as_text, one_line
from campaign.refusal import Refusal
from herbarium.lists.guesses import HEADINGS, are_headings, is_a_value

MOST_MEGABYTES, MOST_ROWS, MOST_COLUMNS = 2, 2000, 100
LATEST_HEADER = 50
AS_CSV = "In your spreadsheet, save it as “CSV UTF-8”."
# What Excel writes as plain "CSV" depends on the computer's language.
CODE_PAGES = {
    "cp1252": "Windows, in English or a Western European language",
    "cp1250": "Windows, in a Central European language",
    "cp1251": "Windows, in Cyrillic",
    "cp1253": "Windows, in Greek",
    "cp1254": "Windows, in Turkish",
    "cp1257": "Windows, in a Baltic language",
    "mac_roman": "A Mac, in English or a Western European language",
}
DELIMITERS = ",;\t|"
# No text holds this one, so each line is a single cell.
UNDIVIDED = "\x1f"
# What a spreadsheet would run. Apostrophes before it count too, so that adding one can be reversed.
FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
# An empty row, or the code fence or rule of a table that was copied from a chat.
BLANK = re.compile(r"[\s,;|:`\"-]*|```\w+")

csv.field_size_limit(MOST_MEGABYTES * 2**20)


class Record(NamedTuple):
    """`row` is numbered as a spreadsheet would. There is a cell for each heading, and perhaps more."""

    row: int
    cells: list[str]
    # As written, with the empty cells at its end.
    width: int


class Spreadsheet(NamedTuple):
    headings: list[str]
    records: list[Record]
    # Whether the first row was taken for headings, where its words left that in doubt.
    headed: bool | None

    def column(self, index: int) -> list[str]:
        return [record.cells[index] for record in self.records if record.cells[index]]


def text_of(file: IO[bytes], code_page: str = "") -> str:
    data = file.read(MOST_MEGABYTES * 2**20 + 1)
    if len(data) > MOST_MEGABYTES * 2**20:
        raise Refusal(f"That file is too large: a list of herbs may take {MOST_MEGABYTES} MB.")
    if data.startswith(b"PK\3\4"):
        raise Refusal(f"It is a workbook or a zip, not CSV. {AS_CSV}")
    return as_text(data, AS_CSV, code_page)


def read_sheet(text: str, headed: bool | None = None) -> Spreadsheet:
    start, delimiter, is_sure = _first_row(text)
    records = list(_records(text, delimiter, start))
    first = records[0].cells if records else []
    if headed is None:
        headed = len(first) > 1 and not any(map(is_a_value, first))
    if is_sure or headed:
        width = records[0].width if records else 0
        # The headings may come again, where two lists were joined.
        records = [one for one in records if one.cells != first]
        headings = [one_line(cell)[:80] for cell in first]
    else:
        headings = [""] * max((len(one.cells) for one in records), default=0)
        width = max((one.width for one in records), default=0)
    if not records:
        raise Refusal("There are no herbs in it.")
    if len(records) > MOST_ROWS:
        raise Refusal(f"That list is too long: it may have {MOST_ROWS:,} herbs.")
    if len(headings) > MOST_COLUMNS:
        raise Refusal(f"That list is too wide: it may have {MOST_COLUMNS} columns.")
    # A stray delimiter makes a row wider than the rest, even if its last cells are empty.
    usual = max(width, min(one.width for one in records)) if len(records) > 1 else width
    for record in records:
        record.cells.extend([""] * (len(headings) + max(0, record.width - usual) - len(record.cells)))
    return Spreadsheet(headings, records, None if is_sure else headed)


def write_sheet(fields: list[str], rows: Iterable[dict[str, str]]) -> bytes:
    writer = csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL)
    writer.writerow(HEADINGS[name][0] for name in fields)
    writer.writerows(["'" * bool(FORMULA.match(row[name])) + row[name] for name in fields] for row in rows)
    # Without the byte order mark, Excel garbles every accent.
    return text.getvalue().encode("utf-8-sig")


def _delimiter(line: str) -> str:
    try:
        # A comma in "Cost (gp, sp)" or between quotation marks divides nothing.
        return csv.Sniffer().sniff(re.sub(r'\(.*?\)|".*?"|[^,;\t|]', "x", line), DELIMITERS).delimiter
    except csv.Error:
        return UNDIVIDED


def _first_row(text: str) -> tuple[int, str, bool]:
    """How many lines of title stand above the table, its delimiter, and whether known headings begin it."""
    rows: list[tuple[int, str, bool]] = []
    wide: list[tuple[int, str, bool]] = []
    for number, line in enumerate(text.split("\n", LATEST_HEADER)[:LATEST_HEADER]):
        if not BLANK.fullmatch(line := line[:2000]):
            delimiter = _delimiter(line)
            cells = [
                c for c in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) if c.strip()
            ]
            rows.append((number, delimiter, are_headings(cells)))
            if len(cells) > 1:
                if are_headings(cells):
                    return rows[-1]
                wide.append(rows[-1])
    # A lone heading may stand under a title, which may itself be "Herbs".
    lone = next((row for row in reversed(rows[:2]) if row[2]), None)
    if 2 * len(wide) > len(rows):
        return lone if lone and lone[1] == wide[0][1] else wide[0]
    return lone or (0, rows[0][1] if rows else UNDIVIDED, False)


def _records(text: str, delimiter: str, start: int) -> Iterator[Record]:
    body = text.split("\n", start)[-1]
    # Strict reading catches a quote left open, but would trip on spaces after one that closes.
    ends = re.escape(delimiter)
    body = re.sub(rf'(?<![^{ends}\n]) *+("(?:[^"]++|"")*+") *(?![^{ends}\n])', r"\1", body)
    number = start
    try:
        for number, cells in enumerate(
            csv.reader(io.StringIO(body), delimiter=delimiter, strict=True), start + 1
        ):
            if not BLANK.fullmatch("".join(cells)):
                width = len(cells)
                while not cells[-1].strip():
                    cells.pop()
                yield Record(number, [_unguarded(cell.strip()) for cell in cells], width)
    except csv.Error:
        raise Refusal(f"Row {number + 1} has a quotation mark that does not close its cell.") from None


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell
