import os
import shutil
import sqlite3
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection

from campaign.hosting.schema import Schema
from tests.hosting.installation import Installation

POSTGRESQL = os.environ.get("TEST_DATABASE_URL")


def url_of(database):
    return urlsplit(POSTGRESQL)._replace(path=f"/{database}").geturl()


def execute(statement):
    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        server.execute(statement)


@pytest.fixture(autouse=bool(POSTGRESQL))
def backups_start_migrated(migrated, monkeypatch):
    """A backup of PostgreSQL first migrates an empty file. Those that run as processes still do."""
    migrate = Schema.migrate

    def copy_or_migrate(schema, targets):
        if schema.applied or targets != schema.known:
            return migrate(schema, targets)
        with closing(sqlite3.connect(migrated)) as empty:
            return empty.backup(schema.executor.connection.connection)

    monkeypatch.setattr(Schema, "migrate", copy_or_migrate)


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """Makes installations, empty or `like` another, on the suite's kind of database unless told SQLite."""
    databases = []

    def install(sqlite=False, like=None, **environment):
        folder = tmp_path_factory.getbasetemp() / f"woundwort_{uuid.uuid4().hex}"
        if like:
            shutil.copytree(like.data_dir, folder)
        if POSTGRESQL and not sqlite:
            databases.append(folder.name)
            execute(f"CREATE DATABASE {folder.name} TEMPLATE {like.data_dir.name if like else 'template1'}")
            environment["DATABASE_URL"] = url_of(folder.name)
        return Installation(folder, **environment)

    yield install
    for name in databases:
        execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def sampled(install):
    """To be copied, since migrating is slow. Two commands made it at once, for Ann and for Bo."""
    site = install()
    with ThreadPoolExecutor(2) as pool:
        site.for_ann, site.for_bo = pool.map(lambda name: site.run("sample", "--user", name), ["Ann", "Bo"])
    site.anns_campaign = f"/c/{site.for_ann.split()[-1]}/"
    return site


@pytest.fixture
def site(transactional_db, tmp_path, settings):
    """An installation on the suite's own database, so that a test can set the table and then read it."""
    database = connection.settings_dict["NAME"]
    url = url_of(database) if POSTGRESQL else ""
    site = Installation(tmp_path / "site", DATABASE_URL=url, SECRET_KEY=settings.SECRET_KEY, WORKERS=3)
    if not POSTGRESQL:
        (site.data_dir / "woundwort.sqlite3").symlink_to(database)
    return site
