import gc
import shutil
from pathlib import Path

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.db import connection
from django.db.models.signals import post_migrate
from hypothesis import HealthCheck, settings

from campaign.templatetags.kept import STORE, Kept
from tests.factories import UserFactory
from tests.luck import luck
from tests.migrated import empty_database
from tests.seat import Seat, signed_in

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# These lean on locks, constraints, JSON, search, odd characters, migrations, backup, export or undo's ids.
ON_POSTGRESQL_TOO = """
    access/test_secrets.py accounts archive chronicle herbarium/test_herb_lists.py hosting play
    journal/test_herbs.py journal/test_links.py journal/test_other_names.py journal/test_search.py
    journal/test_secrets.py journal/test_since.py journal/test_story.py
"""
# Among those, these try the rules or a parser, and ask nothing new of the database.
BUT_NOT = """
    archive/test_vault_secrets.py archive/test_vaults.py chronicle/test_nothing_lost.py
    chronicle/test_properties.py hosting/test_run.py
"""


def paths_of(names):
    return [(Path(__file__).parent / name).resolve(strict=True) for name in names.split()]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    paths, spared = paths_of(ON_POSTGRESQL_TOO), paths_of(BUT_NOT)
    for item in items:
        has_database = {"db", "transactional_db", "install"} & set(item.fixturenames)
        if has_database and item.path not in spared and any(map(item.path.is_relative_to, paths)):
            item.add_marker("database")


@pytest.fixture(scope="session", autouse=True)
def seldom_collect_garbage():
    """What has been imported by now lives to the end, and each full collection would walk all of it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def same_luck_every_run(request):
    with luck(request.node.nodeid):
        yield


@pytest.fixture(autouse=True)
def check_kept_parts(monkeypatch):
    """Every test draws them anew, and fails if one depends on something that its key leaves out."""

    def render(part, context):
        key = part.key(context)
        kept, fresh = STORE.get(key), part.draw(context, key)
        assert kept in (None, fresh), f"A kept part of {part.origin.template_name} would have been stale."
        return fresh

    monkeypatch.setattr(Kept, "render", render)


@pytest.fixture(scope="session")
def migrated(pytestconfig, django_db_blocker):
    with django_db_blocker.unblock():
        return empty_database(pytestconfig)


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment):
    # Nothing uses permissions or content types, and making them is most of the cost of emptying the tables.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    post_migrate.disconnect(create_contenttypes)
    if connection.vendor == "sqlite":
        shutil.copy(request.getfixturevalue("migrated"), connection.settings_dict["NAME"])
    else:
        request.getfixturevalue("django_db_setup")


@pytest.fixture
def gm(db):
    return Seat.as_gm()


@pytest.fixture
def player(gm):
    return gm.invite()


@pytest.fixture
def other_player(gm):
    return gm.invite()


@pytest.fixture
def stranger(db):
    return signed_in(UserFactory())


@pytest.fixture
def ann(player):
    """The player's character."""
    player.do("new_character", name="Ann", body=60, nature=50)
    return player.character("Ann")


@pytest.fixture
def bo(other_player):
    """The other player's character, a healer."""
    other_player.do("new_character", name="Bo", body=50, healer=40, kit=True, bandages=2)
    return other_player.character("Bo")
