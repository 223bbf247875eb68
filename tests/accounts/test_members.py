from datetime import timedelta
from io import BytesIO

import pytest
import segno
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.accounts import membership
from campaign.accounts.models import Invitation, User
from campaign.journal.models.entry import Entry
from campaign.journal.saving import create_entry
from campaign.models import Campaign, Member
from campaign.refusal import Refusal
from tests.accounts.conftest import NEW, PASSWORD
from tests.seat import Seat, complaints


def invitation(gm, **fields):
    gm.send("members/invite/", **fields)
    return Invitation.objects.latest("pk")


def link(gm, **fields):
    return invitation(gm, **fields).get_absolute_url()


def enrol(link, name):
    return Client().post(link, NEW | {"username": name})


def gms(seat):
    return list(Member.objects.filter(campaign=seat.campaign, is_gm=True))


def test_one_link_gives_each_player_an_account_and_a_players_seat(gm, client):
    address = link(gm)
    assert "The Long Road" in client.get(address).text
    assert client.post(address, NEW | {"username": "Wren", "is_gm": "on"}, follow=True).status_code == 200
    assert enrol(address, "Tam").url == gm.url
    assert [seat.name for seat in Member.objects.filter(is_gm=False)] == ["Wren", "Tam"]


def test_an_existing_account_signs_in_and_joins_once(gm, user, client):
    address = link(gm)
    assert (
        client.post("/sign-in/", {"username": str(user), "password": PASSWORD, "next": address}).url
        == address
    )
    assert "Join as Ann Élise" in client.get(address).text and not user.seats.exists()
    assert [client.post(address).url for _ in range(2)] == [gm.url, gm.url]
    assert user.seats.count() == 1


def test_an_invitation_never_opens_someone_elses_account(gm, user):
    User.objects.create_user("Sam")
    for name in ("ann élise", "SAM"):
        assert "taken" in complaints(enrol(link(gm), name))
    assert Member.objects.count() == 1


@pytest.mark.parametrize(
    "end",
    [
        lambda gm, one: gm.send(f"members/invitations/{one.pk}/revoke/"),
        lambda gm, one: Invitation.objects.update(expires=timezone.now()),
        lambda gm, one: Campaign.objects.update(deleted=timezone.now()),
    ],
)
def test_a_revoked_or_expired_link_says_so_and_makes_no_account(gm, end):
    end(gm, one := invitation(gm))
    response = enrol(one.get_absolute_url(), "Wren")
    assert response.status_code == 404 and "Ask your GM" in response.text and "Long Road" not in response.text
    assert not User.objects.named("Wren")


def test_a_link_lasts_as_long_as_the_gm_chose(gm):
    assert timedelta(hours=23) < invitation(gm, days=1).expires - timezone.now() <= timedelta(days=1)
    gm.send("members/invite/", days="9" * 30)
    assert "choose one" in gm.page("members/") and Invitation.objects.count() == 1


def test_on_loopback_the_page_says_that_others_cannot_come_and_what_to_do(gm):
    assert "Others cannot reach this server" in gm.page("members/") and "--lan" in gm.page("members/")


def test_links_and_codes_use_the_address_that_others_can_reach(gm, settings):
    settings.ALLOWED_HOSTS, settings.LAN_ADDRESSES = ["*"], ["192.168.1.5", "10.0.0.7"]
    one = invitation(gm)
    address = f"http://192.168.1.5:8000{one.get_absolute_url()}"
    assert address in gm.page("members/") and "cannot reach" not in gm.page("members/")
    segno.make_qr(address).save(code := BytesIO(), kind="svg", light="#fff", omitsize=True)
    assert gm.get(f"members/invitations/{one.pk}/qr.svg").content == code.getvalue()
    assert (
        "//10.0.0.7:8000/join/" in gm.client.get(f"{gm.url}members/", headers={"Host": "10.0.0.7:8000"}).text
    )
    settings.PUBLIC_URL = "https://game.example.org"
    assert "https://game.example.org/join/" in gm.page("members/")


def test_a_player_sees_no_link_or_hidden_character_and_changes_nobody(gm, player):
    one = invitation(gm)
    gm.do("new_character", name="Lurker", body=50, hidden=True, owner=gm.member)
    assert one.key not in player.page("members/") and "Lurker" not in player.page("members/")
    paths = [
        "invite/",
        f"invitations/{one.pk}/revoke/",
        f"{player.member.pk}/rank/",
        f"{gm.member.pk}/remove/",
    ]
    assert {player.send(f"members/{path}", rank="gm").status_code for path in paths} == {403}
    assert player.get(f"members/invitations/{one.pk}/qr.svg").status_code == 403


def test_another_campaigns_seats_and_links_are_out_of_reach(gm, player):
    other, one = Seat.as_gm(), invitation(gm)
    assert other.send(f"members/{player.member.pk}/remove/").status_code == 404
    assert other.send("members/invite/", seat=player.member).status_code == 404
    assert other.send(f"members/{other.member.pk}/hand-over/", heir=player.member).status_code == 404
    assert other.get(f"members/invitations/{one.pk}/qr.svg").status_code == 404
    other.send(f"members/invitations/{one.pk}/revoke/")
    assert Invitation.objects.get() == one


def test_the_only_gm_can_neither_leave_nor_step_down_until_there_is_another(gm, player):
    gm.send("members/leave/")
    gm.send(f"members/{gm.member.pk}/rank/", rank="player")
    assert gms(gm) == [gm.member] and "would have no GM" in gm.page("members/")
    gm.send(f"members/{player.member.pk}/rank/", rank="gm")
    gm.send("members/leave/")
    assert gms(gm) == [player.member] and gm.get().status_code == 404


def test_two_gms_who_remove_each_other_at_once_leave_one(gm):
    second = gm.invite(is_gm=True).member
    membership.remove(gm.member, Member.objects.get(pk=second.pk))
    with pytest.raises(Refusal, match="no longer a GM"):
        membership.remove(second, gm.member)
    assert gms(gm) == [gm.member]


def test_a_gm_made_a_player_stops_running_hidden_characters(gm):
    second = gm.invite(is_gm=True)
    gm.do("new_character", name="Lurker", body=50, hidden=True, owner=second.member)
    gm.send(f"members/{second.member.pk}/rank/", rank="player")
    assert gm.character("Lurker").owner_id is None


def test_a_removed_member_is_a_stranger_and_their_old_link_is_dead(gm, player):
    address = link(gm)
    gm.send(f"members/{player.member.pk}/remove/")
    assert (player.get().status_code, player.client.post(address).status_code) == (404, 404)


def test_whoever_comes_back_gets_their_own_seat_and_notes_as_a_player(gm):
    second = gm.invite(is_gm=True)
    create_entry(second.member, "Doubts", "", visibility="private")
    second.send("members/leave/")
    second.client.post(link(gm))
    seat = second.member.user.seats.get()
    assert seat == second.member and not seat.is_gm and Entry.objects.visible_to(seat).exists()


def test_an_invitation_to_an_empty_seat_gives_one_person_its_characters_and_no_notes(gm, player, ann, client):
    create_entry(player.member, "Doubts", "", visibility="private")
    gm.send(f"members/{player.member.pk}/remove/")
    address = link(gm, seat=player.member)
    assert "to play Ann" in client.get(address).text
    assert (enrol(address, "Wren").status_code, enrol(address, "Tam").status_code) == (302, 404)
    heir = Member.objects.get(name="Wren")
    assert gm.character("Ann").owner_id == heir.pk and not Entry.objects.visible_to(heir).exists()


def test_an_invitation_to_a_seat_is_dead_while_someone_sits_in_it(gm, player, ann):
    crossed = Invitation.objects.create(
        campaign=gm.campaign, seat=player.member, expires=timezone.now() + timedelta(days=1)
    )
    assert enrol(crossed.get_absolute_url(), "Wren").status_code == 404
    assert gm.character("Ann").owner_id == player.member.pk


def test_only_an_empty_seats_characters_are_handed_on(gm, player, other_player, ann):
    gm.send("members/invite/", seat=player.member)
    gm.send(f"members/{player.member.pk}/hand-over/", heir=other_player.member)
    assert gm.character("Ann").owner_id == player.member.pk and not Invitation.objects.exists()
    player.send("members/leave/")
    gm.send(f"members/{player.member.pk}/hand-over/", heir=other_player.member)
    assert gm.character("Ann").owner_id == other_player.member.pk and "Empty seats" not in gm.page("members/")


def test_the_members_page_does_not_query_for_each_row(gm, ann, django_assert_num_queries):
    link(gm)
    with CaptureQueriesContext(connection) as few:
        gm.page("members/")
    queries = len(few)
    for number in range(3):
        gm.invite().do("new_character", name=f"Hero {number}", body=50)
        link(gm)
    with django_assert_num_queries(queries):
        gm.page("members/")


def test_the_pages_that_a_seat_was_chosen_to_read_go_with_it_if_the_gm_says_so(gm, player, other_player):
    seat, heir = player.member, other_player.member
    create_entry(gm.member, "Letter", "", visibility="chosen", chosen=[seat])
    create_entry(gm.member, "Map", "", visibility="chosen", chosen=[seat, heir])
    create_entry(seat, "Doubts", "", visibility="private")
    player.send("members/leave/")
    assert "the 2 pages" in gm.page("members/") and "Empty seats" not in other_player.page("members/")

    def read_after(**fields):
        gm.send(f"members/{seat.pk}/hand-over/", heir=heir, **fields)
        return {entry.name for entry in Entry.objects.visible_to(heir)}

    assert (read_after(), read_after(pages="on")) == ({"Map"}, {"Map", "Letter"})
    assert "Empty seats" not in gm.page("members/")


def test_no_two_at_a_table_go_by_one_name(gm, player):
    gm.client.post("/account/", {"change": "name", "display_name": "Gréta"})
    taken = player.client.post("/account/", {"change": "name", "display_name": "greta"})
    assert "goes by that name" in complaints(taken)
    enrol(link(gm), "Greta")
    assert [seat.name for seat in Member.objects.all()] == ["Gréta", player.member.name, "Greta (2)"]
