"""A throwaway installation on loopback."""

import json
import os
import secrets
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from tests.hosting.installation import Installation

LONGEST_BUILD = 900


@contextmanager
def database():
    """The address of a new database on the PostgreSQL that the tests would use. Empty means SQLite."""
    if not (server := os.environ.get("TEST_DATABASE_URL")):
        yield ""
        return
    import psycopg

    name = f"bench_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def serving(builder="build", **size):
    """The production server, and what the module `builder` says of the campaigns that it made."""
    with TemporaryDirectory(prefix="woundwort-bench-") as folder, database() as url:
        site = Installation(folder, settings="tests.bench.settings", DATABASE_URL=url)
        site.run("migrate", patience=LONGEST_BUILD)
        steps = [f"from tests.bench.{builder} import build", f"build(**{size!r})"]
        if url:
            # PostgreSQL would do this by itself within a minute.
            steps += ["from django.db import connection", "connection.cursor().execute('ANALYZE')"]
        built = site.run("shell", "-v0", "-c", "; ".join(steps), patience=LONGEST_BUILD)
        with site.serving():
            yield site, json.loads(built)
