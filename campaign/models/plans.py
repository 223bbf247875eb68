"""PostgreSQL takes longer to plan a page's queries than to run them, so it is asked to keep the plans.

Not by the setting `server_side_binding`, which would hold every query to 65,535 values, imports included.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from weakref import WeakSet

from django.db import connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver

# A plan is kept from this many runs of a query on.
RUNS_BEFORE_KEEPING = 2
# A query with more seldom comes again, and its plan is large.
MOST_VALUES = 200

_UNPOOLED: WeakSet[Any] = WeakSet()


@receiver(connection_created)
def note_if_unpooled(connection: Any, **_: Any) -> None:
    """A pooler gives a process id of its own, and may swap the process that holds the plans."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            driver = cursor.connection
            if driver.execute("SELECT pg_backend_pid()").fetchone() == (driver.info.backend_pid,):
                _UNPOOLED.add(driver)


@contextmanager
def cursor_for(values: int) -> Iterator[Any]:
    """On PostgreSQL it sends a query's values apart from its SQL, without which no plan is kept."""
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql" or values > MOST_VALUES or cursor.connection not in _UNPOOLED:
            yield cursor
            return
        driver = cursor.connection
    # Only now, since it may lack its C library where SQLite is used.
    import psycopg

    usual = driver.cursor_factory, driver.prepare_threshold
    # For this query alone, or the driver would remember the text of every other, however long.
    driver.cursor_factory, driver.prepare_threshold = psycopg.Cursor, RUNS_BEFORE_KEEPING
    try:
        with connection.cursor() as cursor:
            yield cursor
    finally:
        driver.cursor_factory, driver.prepare_threshold = usual
