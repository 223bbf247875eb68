from axes.models import AccessAttempt
from django.test import Client

from campaign.accounts.models import User
from campaign.journal.models.entry import Entry
from campaign.journal.models.topic import Figure
from campaign.journal.saving import create_entry
from campaign.pictures.models import Picture
from tests.accounts.conftest import NEW, PASSWORD, signed_in
from tests.seat import complaints


def change(seat, what, **fields):
    return seat.client.post("/account/", {"change": what} | fields)


def delete(seat, password=PASSWORD):
    return seat.client.post("/account/delete/", {"password": password})


def test_a_new_display_name_renames_the_seats_and_not_the_sign_in(gm, player):
    change(player, "name", display_name="  Wren <b> ")
    assert "Wren &lt;b&gt;" in gm.get("members/").text
    assert str(User.objects.named(player.member.name)) == "Wren <b>"
    assert "Fill this in" in complaints(change(player, "name", display_name=""))


def test_changing_the_password_needs_the_old_one_and_signs_out_other_devices(player):
    (phone := Client()).force_login(player.member.user)
    assert "not your password" in complaints(change(player, "password", password="wrong", **NEW))
    assert signed_in(phone)
    change(player, "password", password=PASSWORD, **NEW)
    assert signed_in(player.client) and not signed_in(phone)


def test_guessing_the_old_password_is_throttled_and_the_new_one_is_not_kept(player):
    assert [change(player, "password", password="wrong", **NEW).status_code for _ in range(5)][-1] == 429
    assert "yarrow" not in AccessAttempt.objects.get().post_data


def test_changing_the_email_address_needs_the_password(player, settings):
    settings.SENDS_MAIL = True
    assert "not your password" in complaints(change(player, "email", email="a@example.org", password="x"))
    change(player, "email", email="b@example.org", password=PASSWORD)
    assert User.objects.get(pk=player.member.user_id).email == "b@example.org"


def test_a_deleted_account_leaves_its_characters_and_takes_its_private_notes(gm, player, ann):
    picture = Picture(data=b"", thumbnail=b"").keep(player.member)
    Figure.objects.create(campaign=gm.campaign, picture=picture, uploader=player.member, name="map.png")
    create_entry(player.member, "Doubts", "![[map.png]]", visibility="private")
    create_entry(player.member, "The ford", "We crossed.")
    assert "not your password" in complaints(delete(player, "wrong"))
    delete(player)
    assert not signed_in(player.client) and not User.objects.named(player.member.name)
    assert [entry.name for entry in Entry.objects.all()] == ["The ford"] and not Picture.objects.exists()
    assert "played Ann" in gm.page("members/")


def test_the_only_gm_of_a_table_with_players_cannot_delete_their_account(gm, player):
    assert "only GM" in complaints(delete(gm))
    assert gm.get().status_code == 200


def test_a_campaign_with_nobody_else_in_it_goes_with_the_account(gm):
    assert "The Long Road" in gm.client.get("/account/delete/").text
    delete(gm)
    assert gm.campaign.deleted and not User.objects.exists()
