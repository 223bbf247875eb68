"""Going back to an earlier state of one character on a fork."""

from collections.abc import Callable, Hashable
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from django.db import models

from characters.models import Character


class Layout(NamedTuple):
    plain: Callable[[dict[str, Any]], Hashable]
    json: list[str]
    lists: list[str]


@cache
def _layout(model: Any) -> Layout:
    json = [one.attname for one in model._meta.concrete_fields if isinstance(one, models.JSONField)]
    return Layout(itemgetter(*(name for name in model.tracked() if name not in json)), json, model.lists())


class Snapshot:
    """A character's rows as they stand. Restoring one is several times cheaper than a fork.

    It shares their values until the next `restore`, so call that before running any rule."""

    def __init__(self, character: Character) -> None:
        rows: list[Any] = [character, character.patient]
        self.rows, key = [], []
        for row in rows:
            values, (plain, json, lists) = row.__dict__, _layout(row.__class__)
            self.rows.append((row, values, lists))
            key.append(plain(values))
            for name in json:
                key.append(repr(values[name]))
            for name in lists:
                if held := values[name]:
                    rows += held
                    key.append((name, len(held)))
        self.key = tuple(key)

    def restore(self) -> None:
        for row, values, lists in self.rows:
            row.__dict__ = fresh = values.copy()
            for name in lists:
                fresh[name] = values[name][:]
