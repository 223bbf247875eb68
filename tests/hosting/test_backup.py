import json
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from campaign.accounts.models import FirstLink, Invitation, User
from campaign.hosting.upgrade import bring_up_to_date
from campaign.models import Campaign, Event
from campaign.pictures.models import Picture
from characters.models import Item
from tests.hosting.crowd import Crowd
from tests.hosting.installation import Visitor
from tests.postgresql import POSTGRESQL
from tests.seat import Seat

pytestmark = pytest.mark.server


def query(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


def campaigns_in(file):
    return [name for (name,) in query(file, "SELECT name FROM campaign_campaign ORDER BY id")]


def contents(file):
    tables = query(file, "SELECT name FROM sqlite_master WHERE type = 'table'")
    # Django and the database fill these by themselves.
    filled = ("sqlite_", "django_m", "django_c", "auth_", "search_")
    own = [name for (name,) in tables if not name.startswith(filled)]
    rows = {table: query(file, f"SELECT * FROM {table} ORDER BY 1") for table in own}
    return {table: [list(map(plain, row)) for row in rows[table]] for table in own}


def plain(value):
    """PostgreSQL keeps no order among JSON keys."""
    with suppress(ValueError, TypeError):
        return json.dumps(json.loads(value), sort_keys=True)
    return repr(value)


@pytest.fixture
def backup(transactional_db, tmp_path, settings):
    settings.DATA_DIR = tmp_path
    Seat.as_gm()
    call_command("backup", tmp_path / "monday")
    return tmp_path / "monday"


def test_a_restore_brings_everything_back_and_keeps_what_it_replaces(transactional_db, tmp_path, settings):
    settings.DATA_DIR, gm = tmp_path, Seat.as_gm()
    gm.do("new_character", name="Šalvěj 艾草", body=60)
    Picture(data=bytes(range(256)), thumbnail=b"\0").keep(gm.member)
    before = gm.state(), list(Event.objects.values())
    call_command("backup", tmp_path / "monday")
    gm.do("damage", who=gm.character("Šalvěj 艾草"), hp=10)
    Picture.objects.all().delete()

    call_command("restore", tmp_path / "monday")
    assert (gm.state(), list(Event.objects.values())) == before
    assert bytes(Picture.objects.get().data) == bytes(range(256))

    call_command("restore", next(tmp_path.glob("backups/before-restore-*")))
    assert gm.patient("Šalvěj 艾草").hp == 50


def test_a_restore_ends_every_invitation_password_link_and_sign_in(transactional_db, tmp_path, settings):
    settings.DATA_DIR, gm = tmp_path, Seat.as_gm()
    gm.client.post(f"{gm.url}members/invite/")
    FirstLink.objects.create()
    User.objects.update(last_login=timezone.now() - timedelta(days=1))
    key = User.objects.get().reset_link().partition("=")[2]
    assert Invitation.objects.open() and User.objects.for_reset(key) and gm.get("").status_code == 200
    call_command("backup", tmp_path / "monday")
    call_command("restore", tmp_path / "monday")
    assert not (Invitation.objects.all() or FirstLink.objects.all() or User.objects.for_reset(key))
    assert gm.get("").url.startswith("/sign-in/")
    assert User.objects.for_reset(User.objects.get().reset_link().partition("=")[2])


def test_a_backup_made_while_people_play_is_of_one_moment(site, tmp_path, settings):
    settings.DATA_DIR, crowd = tmp_path, Crowd(site.port)

    def back_up_in_mid_play():
        try:
            site.wait_until(lambda: crowd.tally["done"] > 20)
            call_command("backup", tmp_path / "busy")
        finally:
            site.kill()

    with site.serving():
        crowd.play(1000, meanwhile=back_up_in_mid_play)
    call_command("restore", tmp_path / "busy")
    standing = set(Event.objects.standing().values_list("key", flat=True))
    expected = crowd.at_first.copy()
    for move in crowd.moves:
        expected.update(move.effect if move.key in standing else {})
    assert crowd.figures() == expected != crowd.at_first


def test_a_backup_moves_an_installation_to_another_database_and_back(install, sampled, tmp_path):
    old, new = install(sqlite=True) if POSTGRESQL else sampled, install()
    printed = old.run("sample", "--user", "Ann") if POSTGRESQL else sampled.for_ann
    campaign = f"/c/{printed.split()[-1]}/"
    old.run("backup", tmp_path / "there")
    restored = new.run("restore", tmp_path / "there")
    assert new.data_dir.name in restored and "no installation there before" in restored
    new.run("backup", tmp_path / "back")
    for file in ("there", "back"):
        query(tmp_path / file, "UPDATE accounts_user SET last_login = NULL")
    assert contents(tmp_path / "back") == contents(tmp_path / "there")
    with new.serving():
        visitor = Visitor(new.port)
        visitor.set_password(new.run("reset_link", "ann"))
        assert visitor.get(campaign).status == 200
        assert visitor.post("/sample/", ruleset="darkmaster").status == 302
        new.run("restore", tmp_path / "there")
        assert visitor.get(campaign).headers["Location"].startswith("/sign-in/")


def test_an_id_that_undo_may_need_is_not_given_out_again_after_a_restore(backup, tmp_path):
    query(backup, "DELETE FROM sqlite_sequence WHERE name = 'characters_item'")
    query(backup, "INSERT INTO sqlite_sequence VALUES ('characters_item', 900000)")
    call_command("restore", backup)
    call_command("backup", tmp_path / "again")
    assert (900000,) in query(tmp_path / "again", "SELECT seq FROM sqlite_sequence")
    gm = Seat.as_gm()
    gm.do("new_character", name="Ann", body=60)
    gm.do("add_item", who=gm.character("Ann"), name="Rope", count=1)
    assert Item.objects.get(name="Rope").pk > 900000


SPOILED = [
    (lambda file: file.write_bytes(file.read_bytes()[:50_000]), "cut off"),
    (lambda file: file.write_bytes(file.read_bytes()[:-1]), "cut off"),
    (lambda file: file.write_bytes(b"PK\3\4" + bytes(2000)), "exported zip"),
    (lambda file: file.write_bytes(b""), "not a backup"),
    (lambda file: file.unlink(), "No such file"),
    (lambda file: query(file, "DELETE FROM django_migrations"), "not a backup"),
    (lambda file: query(file, "UPDATE django_migrations SET name = 'later' WHERE id = 1"), "newer"),
]


def test_a_file_that_cannot_be_restored_changes_nothing_and_says_why(backup, tmp_path):
    Campaign.objects.update(name="Tuesday")
    for number, (spoil, complaint) in enumerate(SPOILED):
        spoil(file := Path(shutil.copy(backup, tmp_path / str(number))))
        with pytest.raises(CommandError, match=complaint):
            call_command("restore", file)
        assert Campaign.objects.get().name == "Tuesday"


def test_a_backup_is_private_and_never_written_over(backup, tmp_path):
    assert backup.stat().st_mode & 0o777 == 0o600
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", backup)
    with pytest.raises(CommandError, match="No such file"):
        call_command("backup", tmp_path / "nowhere" / "file")
    call_command("backup", tmp_path)
    assert campaigns_in(next(tmp_path.glob("woundwort-*.sqlite3"))) == ["The Long Road"]


def test_a_damaged_database_is_set_aside_by_a_restore(install, backup):
    site = install(sqlite=True)
    database = site.data_dir / "woundwort.sqlite3"
    database.write_bytes(b"damaged" * 1000)
    assert "restore" in site.run(fails=True)
    site.run("restore", backup)
    assert campaigns_in(database) == ["The Long Road"]
    assert next(site.data_dir.glob("backups/*")).read_bytes() == b"damaged" * 1000


def test_a_log_that_outlived_its_database_does_not_spoil_a_restore(install, backup):
    site = install(sqlite=True)
    database = site.data_dir / "woundwort.sqlite3"
    with closing(sqlite3.connect(database)) as killed:
        killed.executescript("PRAGMA journal_mode=WAL; CREATE TABLE other (x)")
        log = Path(f"{database}-wal").read_bytes()
    database.unlink()
    Path(f"{database}-wal").write_bytes(log)
    site.run("restore", backup)
    assert campaigns_in(database) == ["The Long Road"]
    assert next(site.data_dir.glob("backups/*-wal")).read_bytes() == log


def test_a_new_version_backs_up_before_it_migrates_and_that_backup_restores(
    transactional_db, tmp_path, settings, capsys
):
    settings.DATA_DIR = tmp_path
    Seat.as_gm()
    call_command("migrate", "sessions", "zero", verbosity=0)
    bring_up_to_date()
    (kept,) = tmp_path.glob("backups/*")
    assert str(kept) in capsys.readouterr().err
    assert len(campaigns_in(kept)) == 1 and "django_session" not in contents(kept)
    call_command("restore", kept)
    call_command("migrate", "--check")


def test_an_older_version_leaves_a_newer_database_alone(transactional_db):
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO django_migrations (app, name, applied) VALUES ('x', 'y', '2040-01-01')")
        try:
            with pytest.raises(CommandError, match="newer Woundwort"):
                bring_up_to_date()
        finally:
            cursor.execute("DELETE FROM django_migrations WHERE app = 'x'")
