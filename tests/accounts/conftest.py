import pytest

from tests.factories import UserFactory

PASSWORD = "correct horse battery"
NEW = {"new_password": "yarrow and salt", "again": "yarrow and salt"}


@pytest.fixture
def user(db):
    return UserFactory(username="Ann Élise", email="ann@example.org")


def signed_in(client):
    return client.get("/").status_code == 200
