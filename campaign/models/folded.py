import re
from functools import lru_cache
from typing import Any

from django.db import models

from campaign.words import fold

# Folding can make a name many times longer, and PostgreSQL limits what an index holds.
LONGEST_KEY = 400
_NUMBER = re.compile("[0-9]+")


def key_of(name: str) -> str:
    """What names are looked up by."""
    return fold(name)[:LONGEST_KEY]


@lru_cache(2**13)
def in_order(key: str) -> str:
    """What names are sorted by, so that Session 2 comes before Session 10."""
    return _NUMBER.sub(lambda number: number[0].zfill(20), key)


class Folded(models.TextField):
    """Another field without case or accents, filled by `save` and `bulk_create` but not by `update`."""

    def __init__(self, of: str = "name", **options: Any) -> None:
        self.of = of
        options.update(default="", editable=False)
        super().__init__(**options)

    def deconstruct(self) -> Any:
        name, path, args, options = super().deconstruct()
        return name, path, args, options | {"of": self.of}

    def pre_save(self, row: models.Model, add: bool) -> str:
        folded = (key_of if self.of == "name" else fold)(getattr(row, self.of))
        setattr(row, self.attname, folded)
        return folded
