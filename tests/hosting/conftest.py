import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.db import connection

from tests.hosting.installation import Installation
from tests.postgresql import POSTGRESQL, scratch_database, url_of


@pytest.fixture(scope="session")
def install(tmp_path_factory):
    """Makes installations, empty or `like` another, on the suite's kind of database unless told SQLite."""

    def install(sqlite=False, like=None, **environment):
        name = f"woundwort_{uuid.uuid4().hex}"
        if POSTGRESQL and not sqlite:
            name = databases.enter_context(scratch_database(like.data_dir.name if like else "template1"))
            environment["DATABASE_URL"] = url_of(name)
        folder = tmp_path_factory.getbasetemp() / name
        if like:
            shutil.copytree(like.data_dir, folder)
        return Installation(folder, **environment)

    with ExitStack() as databases:
        yield install


@pytest.fixture(scope="session")
def sampled(install):
    """To be copied. Two commands made it at once, for Ann and for Bo."""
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
