"""Mistakes on the command line get a sentence, and leave nothing behind."""

import uuid
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command

from tests.factories import UserFactory
from tests.hosting.installation import ROOT
from tests.postgresql import POSTGRESQL, execute


@pytest.mark.server
@pytest.mark.parametrize(
    ("environment", "arguments", "complaint"),
    [({"PORT": "eighty"}, [], "PORT must be a number"), ({}, ["--lna"], "no such option")],
)
def test_a_wrong_setting_or_option_is_named(install, environment, arguments, complaint):
    assert complaint in install(sqlite=True, **environment).run(*arguments, fails=True)


@pytest.mark.server
@pytest.mark.parametrize(
    "arguments",
    [
        ["reset_link", "Ann"],
        ["backup", "."],
        ["import_herbs", ROOT / "tests/herbarium/herbs.csv", "--campaign=1"],
    ],
)
def test_a_mistyped_data_dir_is_named_and_not_made(install, tmp_path, arguments):
    site = install(sqlite=True, DATA_DIR=tmp_path / "typo")
    assert f"no Woundwort installation in {tmp_path / 'typo'}" in site.run(*arguments, fails=True)
    assert not [*tmp_path.iterdir(), *site.data_dir.iterdir()]


def test_an_installation_with_no_account_is_not_backed_up(db, tmp_path):
    with pytest.raises(CommandError, match="nothing to back up"):
        call_command("backup", tmp_path)


def test_a_password_link_needs_the_account_and_the_servers_key(transactional_db, monkeypatch):
    with pytest.raises(CommandError, match="No account is named 'nobody'"):
        call_command("reset_link", "nobody")
    monkeypatch.delenv("SECRET_KEY")
    with pytest.raises(CommandError, match="no secret key"):
        call_command("reset_link", UserFactory().username)


@pytest.mark.server
@pytest.mark.skipif(not POSTGRESQL, reason="needs PostgreSQL")
def test_a_database_that_the_user_does_not_own_is_named(install):
    site, role = install(), f"guest_{uuid.uuid4().hex}"
    url = urlsplit(site.environment["DATABASE_URL"])
    site.environment["DATABASE_URL"] = url._replace(
        netloc=f"{role}:guest@{url.netloc.rpartition('@')[2]}"
    ).geturl()
    execute(f"CREATE ROLE {role} LOGIN PASSWORD 'guest'")
    try:
        assert "the database’s owner" in site.run(fails=True)
    finally:
        execute(f"DROP ROLE {role}")
