import pytest
from django.test import Client
from hypothesis import HealthCheck, settings

from tests.factories import UserFactory
from tests.seat import Seat

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
    client = Client()
    client.force_login(UserFactory())
    return client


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
