"""Rows from the tuples that a cursor gives."""

import hashlib
import json
import pickle
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.base import ModelState

_JSON = json.JSONDecoder()


class Columns:
    """A model's columns, less the fields in `without`, and how to read a record of them."""

    def __init__(self, model: Any, without: Collection[str] = ()) -> None:
        fields = [field for field in model._meta.concrete_fields if field.name not in without]
        self.model, self.names = model, [field.attname for field in fields]
        self._readers = [(field.attname, read) for field in fields if (read := _reader(field))]

    def values(self, record: Sequence[Any]) -> dict[str, Any]:
        values = dict(zip(self.names, record, strict=True))
        for name, read in self._readers:
            if values[name] is not None:
                values[name] = read(values[name])
        return values

    def row(self, record: Sequence[Any]) -> Any:
        return row_with(self.model, self.values(record))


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


def row_with(model: Any, attributes: Mapping[str, Any]) -> Any:
    """A row with these attributes, as if fetched, and with empty lists. Absent fields are deferred.

    It goes round `__init__`, which takes several times as long to pass over each field.
    """
    row, state = model.__new__(model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    row.__dict__ = values = {**attributes, "_state": state}
    for name in model.lists() if hasattr(model, "lists") else ():
        values[name] = []
    return row


def fingerprint(*values: Any) -> bytes:
    """Differs wherever these plain values do."""
    return hashlib.blake2b(pickle.dumps(values), digest_size=16).digest()
