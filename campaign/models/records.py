"""Rows from the tuples that a cursor gives."""

import hashlib
import json
import pickle
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, models

_JSON = json.JSONDecoder()


class Columns:
    """A model's columns, less the fields in `without`, and how to read a record of them."""

    def __init__(self, model: Any, without: Collection[str] = ()) -> None:
        every = model._meta.concrete_fields
        fields = [field for field in every if field.name not in without]
        self.model, self.names = model, [field.attname for field in fields]
        self._readers = [(place, read) for place, field in enumerate(fields) if (read := _reader(field))]
        self._all_names = [field.attname for field in every]
        self._deferred = [place for place, field in enumerate(every) if field.name in without]

    def values(self, record: Sequence[Any]) -> dict[str, Any]:
        return dict(zip(self.names, self._read(record), strict=True))

    def row(self, record: Sequence[Any]) -> Any:
        values = self._read(record)
        # Given fewer values than fields, `from_db` would search the names for each field of each row.
        for place in self._deferred:
            values.insert(place, models.DEFERRED)
        return self.model.from_db(DEFAULT_DB_ALIAS, self._all_names, values)

    def parsed(self, record: Sequence[Any]) -> dict[str, Any]:
        """Only the values that are not as the record has them."""
        return {self.names[at]: read(record[at]) for at, read in self._readers if record[at] is not None}

    def _read(self, record: Sequence[Any]) -> list[Any]:
        values = list(record)
        for place, read in self._readers:
            if values[place] is not None:
                values[place] = read(values[place])
        return values


def _reader(field: Any) -> Callable[[Any], Any] | None:
    """For what the drivers do not hand over as the ORM would."""
    if isinstance(field, models.JSONField):
        return _parsed
    return _aware if isinstance(field, models.DateTimeField) else None


def _parsed(text: str) -> Any:
    """`json.loads` spends longer looking for spaces around a small value than reading it."""
    return _JSON.raw_decode(text)[0]


def _aware(moment: datetime) -> datetime:
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def fingerprint(*values: Any) -> bytes:
    """Differs wherever these plain values do."""
    return hashlib.blake2b(pickle.dumps(values), digest_size=16).digest()
