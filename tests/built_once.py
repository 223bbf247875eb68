"""Copying a campaign's rows back in is far quicker than playing it again for each test."""

import copy
from functools import wraps

from django.db import connection, transaction

from campaign.accounts.models import User
from campaign.models.prepared import prepared_records
from tests.luck import luck

any_user = prepared_records(lambda: User.objects.values_list("pk")[:1])


def built_once(build):
    """For a builder whose result depends on its arguments alone. Only an empty database is spared."""
    built = {}

    @wraps(build, updated=())
    def again(*arguments):
        if any_user():
            return build(*arguments)
        if arguments in built:
            _restore(built[arguments][1])
        else:
            # Or its dice would depend on which test came first.
            with luck(f"{build.__name__}{arguments}"):
                built[arguments] = build(*arguments), _rows()
        return copy.deepcopy(built[arguments][0])

    return again


def _rows():
    tables = connection.introspection.table_names()
    own = [table for table in tables if not table.startswith(("django_", "auth_", "search_"))]
    if connection.vendor == "sqlite":
        read = connection.connection.execute
        return {table: read(f"SELECT * FROM {table}").fetchall() for table in [*own, "sqlite_sequence"]}
    # PostgreSQL never takes an id back, so its sequences need no copy.
    rows = {}
    for table in own:
        with connection.cursor() as cursor, cursor.copy(f"COPY {table} TO STDOUT") as source:
            rows[table] = b"".join(source)
    return rows


@transaction.atomic
def _restore(tables):
    database = connection.connection
    for table, rows in tables.items():
        if not rows:
            continue
        database.execute(f"DELETE FROM {table}")
        if connection.vendor == "sqlite":
            database.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)
        else:
            with database.cursor() as cursor, cursor.copy(f"COPY {table} FROM STDIN") as target:
                target.write(rows)
