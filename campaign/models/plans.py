"""PostgreSQL takes longer to plan a page's queries than to run them, so it is asked to keep the plans.

Not by the setting `server_side_binding`, which would hold every query to 65,535 values, imports included.
"""

from typing import Any

from django.db import connection
from django.db.backends.signals import connection_created
from django.dispatch import receiver

# A plan is kept from this many runs of a query on.
RUNS_BEFORE_KEEPING = 2
# A query with more seldom comes again, and its plan is large.
MOST_VALUES = 200


@receiver(connection_created)
def keep_plans(connection: Any, **_: Any) -> None:
    """Unless a pooler is in between, which gives a process id of its own and may swap the process."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            driver = cursor.connection
            (process,) = driver.execute("SELECT pg_backend_pid()").fetchone()
            driver.prepare_threshold = RUNS_BEFORE_KEEPING if process == driver.info.backend_pid else None


def cursor_for(values: int) -> Any:
    """On PostgreSQL it sends a query's values apart from its SQL, without which no plan is kept."""
    cursor = connection.cursor()
    if connection.vendor != "postgresql" or values > MOST_VALUES:
        return cursor
    # Only now, since it may lack its C library where SQLite is used.
    import psycopg

    with cursor:
        driver = cursor.connection
    usual, driver.cursor_factory = driver.cursor_factory, psycopg.Cursor
    try:
        return connection.cursor()
    finally:
        driver.cursor_factory = usual
