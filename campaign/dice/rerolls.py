"""Rolls of an action that someone has paid to make again."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# Where an event's inputs keep its payments.
REROLLS = "rerolls"


class Payment(NamedTuple):
    """The `number`th for the roll `key`, whose dice begin at the action's face `at`.

    Number 0 was paid for a later roll, which rolling this one again has swept away.
    """

    key: str
    at: int
    number: int

    def __str__(self) -> str:
        return f"again:{self.key}:{self.at}:{self.number}"

    @staticmethod
    def read(text: str) -> "Payment | None":
        found = re.fullmatch(r"again:(\w+):(\d{1,6}):(\d{1,6})", text)
        return Payment(found[1], int(found[2]), int(found[3])) if found else None

    def added_to(self, paid: Sequence["Payment"]) -> list["Payment"]:
        kept = [one if one.key == self.key or one.at <= self.at else self._replace(number=0) for one in paid]
        return [*kept, self]


class Attempt(NamedTuple):
    """A roll that is about to be made, for the `times`th time again. `cost` counts lost payments too."""

    kind: str
    times: int
    cost: int
    next_payment: Payment
