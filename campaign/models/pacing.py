import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

# In seconds. SQLite keeps no queue: a writer that waits only tries again, ten times a second.
TURN, PAUSE = 1, 0.11


def giving_way(items: Iterable[T]) -> Iterator[T]:
    """For a loop of many transactions, which would otherwise keep the lock from those who play."""
    began = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - began > TURN:
            time.sleep(PAUSE)
            began = time.monotonic()
