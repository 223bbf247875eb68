"""Copying a campaign's rows back in is far quicker than playing it again for each test."""

import copy
from functools import wraps

from django.db import connection, transaction

from campaign.accounts.models import User


def built_once(build):
    """For a builder whose result depends on its arguments alone. Only an empty SQLite database is spared."""
    built = {}

    @wraps(build, updated=())
    def again(*arguments):
        if connection.vendor != "sqlite" or User.objects.exists():
            return build(*arguments)
        if arguments in built:
            _restore(built[arguments][1])
        else:
            built[arguments] = build(*arguments), _rows()
        return copy.deepcopy(built[arguments][0])

    return again


def _rows():
    tables, sqlite = [*connection.introspection.table_names(), "sqlite_sequence"], connection.connection
    own = [table for table in tables if not table.startswith(("django_", "auth_", "search_"))]
    return {table: sqlite.execute(f"SELECT * FROM {table}").fetchall() for table in own}


@transaction.atomic
def _restore(tables):
    sqlite = connection.connection
    for table, rows in tables.items():
        sqlite.execute(f"DELETE FROM {table}")
        if rows:
            sqlite.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)
