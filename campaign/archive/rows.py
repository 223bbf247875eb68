"""A campaign on its way in or out. Its rows wait in a temporary file, since they may not fit in memory."""

import os
import pickle
from array import array
from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import IO, Any

Row = Mapping[str, Any]
BATCH_ROWS, BATCH_BYTES = 500, 2 * 2**20


class RowList:
    """One table's rows. What it gives are read-only copies: change them through `Rows.changing`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._starts, self._sizes = array("q"), array("q")

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, index: int) -> Row:
        self._file.seek(self._starts[index])
        # Only `_write` has written to this file.
        return MappingProxyType(pickle.loads(self._file.read(self._sizes[index])))

    def __setitem__(self, index: int, row: Row) -> None:
        self._starts[index], self._sizes[index] = self._write(row)

    def __iter__(self) -> Iterator[Row]:
        return (self[index] for index in range(len(self)))

    def append(self, row: Row) -> None:
        start, size = self._write(row)
        self._starts.append(start)
        self._sizes.append(size)

    def batches(self) -> Iterator[list[Row]]:
        """Each small enough to hold in memory, and to write in a moment."""
        batch, size = list[Row](), 0
        for index, row in enumerate(self):
            batch.append(row)
            size += self._sizes[index]
            if len(batch) == BATCH_ROWS or size > BATCH_BYTES or index == len(self) - 1:
                yield batch
                batch, size = [], 0

    def _write(self, row: Row) -> tuple[int, int]:
        return self._file.seek(0, os.SEEK_END), self._file.write(pickle.dumps(dict(row)))


class Rows(dict[str, RowList]):
    """By their table's label. In an archive, a row's id is its place in its table, from 1."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def put(self, label: str, rows: Iterable[Row]) -> None:
        """Add or replace a table. `rows` may be drawn from the one that it replaces."""
        table = RowList(self._file)
        for row in rows:
            table.append(row)
        self[label] = table

    def changing(self, label: str) -> Iterator[dict[str, Any]]:
        """Each row, if there is such a table. It is saved as the loop moves on to the next."""
        for index, stored in enumerate(self.get(label, ())):
            row = dict(stored)
            yield row
            if row != self[label][index]:
                self[label][index] = row
