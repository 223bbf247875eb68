import gc
from contextlib import ExitStack

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.db import connection
from django.db.models.signals import post_migrate
from hypothesis import HealthCheck, settings

from campaign.hosting.schema import Schema
from campaign.templatetags.kept import STORE, Kept
from campaign.views.polling import answers_at
from tests import postgresql
from tests.factories import UserFactory
from tests.luck import luck
from tests.sample import new_gm
from tests.seat import signed_in
from tests.shortcuts import every_query_logged, only_the_pages_context, quick_sign_in  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in filter(postgresql.is_listed, items):
        item.add_marker("database")
    yield
    # One worker then warms one browser, its waits are filled by the other, and short tests even out the end.
    items.sort(key=lambda item: not item.get_closest_marker("browser"))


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
def forget_shared_answers():
    """Each test's campaign has the same id and revisions as the last one's."""
    answers_at.cache_clear()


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
def django_db_setup(django_test_environment, django_db_blocker):
    """Makes the tables as a new installation does, which is far quicker than migrating."""
    # Nothing uses permissions or content types, and making them is most of the cost of emptying the tables.
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    post_migrate.disconnect(create_contenttypes)
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            connection.settings_dict["NAME"] = stack.enter_context(postgresql.scratch_database())
        with django_db_blocker.unblock():
            schema = Schema(connection)
            schema.migrate(schema.known)
            connection.close()
        yield


@pytest.fixture
def gm(db):
    return new_gm("darkmaster")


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
