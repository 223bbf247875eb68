"""Areas and pages of the same name, from a database and an export that kept them apart."""

from pathlib import Path

import pytest

from campaign.archive import formats
from campaign.journal.models import Entry
from campaign.models import Member
from herbarium.models import Area
from tests import released
from tests.archive.story import edited, imported
from tests.journal.desk import found, history_of, path_of
from tests.seat import Seat

TESTS = Path(__file__).parent.parent
# In the first release's sample: a place that all read, and a page for GMs alone.
OPEN, SECRET = "Eelbank Ferry", "The Lantern Man"


def assert_joined(gm, secret_words):
    player = gm.invite()
    areas = Area.objects.visible_to(player.member)
    assert [Entry.objects.filter(campaign=gm.campaign, name=name).count() for name in (OPEN, SECRET)] == [
        1,
        1,
    ]
    ferry, lantern = areas.get(name=OPEN), areas.get(name=SECRET)
    assert ferry.environment and "A rope ferry" in player.page(path_of(ferry))
    assert secret_words in gm.page(path_of(lantern))
    pages = [path_of(lantern), history_of(lantern.page), "areas/", "journal/wiki/", "journal/tags/"]
    read = "".join(map(player.page, pages))
    assert secret_words not in read and "plots" not in read
    assert (found(player, secret_words), found(gm, secret_words)) == ([], [SECRET])
    assert SECRET not in player.page(path_of(ferry)).partition("Mentioned in")[2]


@pytest.fixture
def upgraded(tmp_path, db):
    rename = "UPDATE herbarium_area SET name = %s WHERE name = %s"
    edits = [(rename, OPEN.upper(), "Heron Marsh"), (rename, SECRET, "The Old Weald")]
    edits += [("UPDATE journal_entry SET kind = 'place' WHERE name = %s", SECRET)]
    released.load(released.upgrade(tmp_path, *edits))


def test_stored_namesakes_become_one_place_and_secrets_stay_secret(upgraded):
    assert_joined(
        Seat(Member.objects.get(is_gm=True, campaign__ruleset_key="darkmaster")), "counts who crosses"
    )
    other = Area.objects.filter(campaign__ruleset_key="battleaxe").values_list("name", "page__topic__name")
    assert sorted(other) == [(name, name) for name in (OPEN, "Gallows Moor", "Tanner’s Meadow", SECRET)]


def test_so_do_those_of_an_older_export(db, monkeypatch):
    def rename(tables):
        for area, name in zip(tables["herbarium.area"], (OPEN, SECRET), strict=False):
            area["name"] = name
        next(page for page in tables["journal.entry"] if page["name"] == SECRET)["kind"] = "place"

    older = (TESTS / "archive/formats/1/darkmaster.zip").read_bytes()
    with monkeypatch.context() as then:
        then.setattr(formats, "UPGRADES", [])
        older = edited(older, rename)
    assert_joined(imported(older), "counts who crosses")
