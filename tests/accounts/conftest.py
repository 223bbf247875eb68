import pytest

from tests.factories import UserFactory

PASSWORD = "correct horse battery"
NEW = {"new_password": "yarrow and salt", "again": "yarrow and salt"}


@pytest.fixture
def user(db):
    return UserFactory(username="Ann Élise", email="ann@example.org")


def signed_in(client):
    return client.get("/").status_code == 200


@pytest.fixture
def quick_sign_in():
    """These tests are about sessions and users, so Django reads them itself."""
