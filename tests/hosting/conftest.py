import os
import uuid
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection

from tests.hosting.installation import Installation

POSTGRESQL = os.environ.get("TEST_DATABASE_URL")


def url_of(database):
    return urlsplit(POSTGRESQL)._replace(path=f"/{database}").geturl()


@pytest.fixture
def install(tmp_path):
    """Makes empty installations, on the kind of database that the suite runs on unless told SQLite."""
    databases = []

    def install(sqlite=False, **environment):
        name = f"woundwort_{uuid.uuid4().hex}"
        if POSTGRESQL and not sqlite:
            databases.append(name)
            _execute(f"CREATE DATABASE {name}")
            environment["DATABASE_URL"] = url_of(name)
        return Installation(tmp_path / name, **environment)

    yield install
    for name in databases:
        _execute(f"DROP DATABASE {name} WITH (FORCE)")


def _execute(statement):
    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        server.execute(statement)


@pytest.fixture
def site(transactional_db, tmp_path, settings):
    """An installation on the suite's own database, so that a test can set the table and then read it."""
    database = connection.settings_dict["NAME"]
    url = url_of(database) if POSTGRESQL else ""
    site = Installation(tmp_path / "site", DATABASE_URL=url, SECRET_KEY=settings.SECRET_KEY, WORKERS=3)
    if not POSTGRESQL:
        (site.data_dir / "woundwort.sqlite3").symlink_to(database)
    return site
