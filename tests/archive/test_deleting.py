from datetime import timedelta

from django.apps import apps
from django.test import Client
from django.utils import timezone

from campaign.archive.tables import all_tables
from campaign.models import Campaign
from tests.seat import complaints


def deleted_ago(days):
    Campaign.objects.update(deleted=timezone.now() - timedelta(days=days))


def test_deleting_asks_a_gm_for_the_name(gm, player):
    assert "not its name" in complaints(gm.send("delete/", name="The Long"))
    assert player.send("delete/", name="The Long Road").status_code == 403
    assert gm.campaign.deleted is None
    gm.send("delete/", name=" the long road")
    assert gm.get().status_code == player.get().status_code == 404


def test_only_a_gm_can_bring_it_back_within_thirty_days(gm, player, stranger, ann):
    before = gm.state()
    deleted_ago(29.9)
    assert "The Long Road" in gm.client.get("/").text
    assert "its GM can bring it back until" in player.client.get("/").text
    assert "The Long Road" not in stranger.get("/").text
    assert gm.client.post(f"/c/{'9' * 30}/bring-back/").status_code == 404
    assert player.send("bring-back/").status_code == stranger.post(f"{gm.url}bring-back/").status_code == 404
    gm.send("bring-back/")
    assert "Ann" in player.page()
    assert gm.state() == before


def test_after_thirty_days_nothing_is_left(story):
    gm = story[0]
    deleted_ago(29.9)
    Client().force_login(gm.member.user)
    assert Campaign.objects.exists()
    deleted_ago(30.1)
    assert gm.send("bring-back/").status_code == 404
    Client().force_login(gm.member.user)
    assert [
        label for label in [*all_tables(), "journal.passage"] if apps.get_model(label).objects.exists()
    ] == []
