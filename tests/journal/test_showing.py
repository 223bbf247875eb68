"""Show the table, and the glance at a link."""

from datetime import timedelta

from django.utils import timezone

from campaign.journal.models import Figure, Showing
from herbarium.models import Map
from tests.journal.desk import change, press, write
from tests.pictures.files import upload
from tests.sample import sample_gm


def picture_in(gm, page, field):
    markdown = gm.client.post(f"{gm.url}figures/", {"figure": upload()}).json()["markdown"]
    change(gm, page, **{field: markdown})
    return Figure.objects.last().picture


def test_a_page_is_shown_without_its_secrets_until_it_is_hidden(gm, player):
    write(gm, "Zyzzyva", visibility="gm")
    page = write(gm, "Inn", "Ask [[Zyzzyva|the cook]].", gm_notes="Zyzzyva")
    assert "X-Showing" not in player.get("poll/").headers
    press(gm, page, "show")
    assert "X-Showing" in player.get("poll/").headers
    for seat in (player, gm):
        assert "Ask the cook." in seat.page("shown/") and "Zyzzyva" not in seat.page("shown/")
    change(gm, page, visibility="gm")
    assert "Nothing is on show" in player.page("shown/")
    gm.send("shown/stop/"), press(gm, page, "show")
    assert "X-Showing" not in player.get("poll/").headers


def test_a_page_for_chosen_players_is_shown_to_them_alone(gm, player, other_player):
    press(gm, write(gm, "Letter", "Come alone.", visibility="chosen", chosen=[player.member.pk]), "show")
    assert ["Come alone" in seat.page("shown/") for seat in (player, other_player, gm)] == [
        True,
        False,
        False,
    ]


def test_a_secret_picture_is_lent_only_on_purpose_and_for_a_while(gm, player):
    page = write(gm, "Zyzzyva", visibility="gm")
    picture = picture_in(gm, page, "text")
    address = picture.get_absolute_url()
    press(gm, page, "show", picture=picture.pk)
    assert player.client.get(address).status_code == 404
    press(gm, page, "show", secret_picture=picture.pk)
    assert player.client.get(address).status_code == 200
    assert address in player.page("shown/") and "Zyzzyva" not in player.page("shown/")
    Showing.objects.update(created=timezone.now() - timedelta(hours=5))
    assert player.client.get(address).status_code == 404


def test_an_open_picture_leaves_the_screens_with_its_page(gm, player):
    page = write(gm, "Inn")
    picture = picture_in(gm, page, "text")
    press(gm, page, "show", picture=picture.pk)
    assert picture.get_absolute_url() in player.page("shown/")
    change(gm, page, visibility="gm")
    assert "Nothing is on show" in player.page("shown/")


def test_a_glance_has_the_open_text_of_what_its_reader_may_see(gm, player):
    inn, plot = write(gm, "Inn", "Dry beds.", gm_notes="Zyzzyva"), write(gm, "Plot", "Dark.", visibility="gm")
    for to in (inn.get_absolute_url() + "#beds", f"{gm.url}follow/?name=inn"):
        assert "Dry beds." in gm.page("glance/", to=to) and "Zyzzyva" not in gm.page("glance/", to=to)
    for to in (plot.get_absolute_url(), f"{gm.url}follow/?name=Plot", "/nowhere/", "//[", gm.url):
        assert player.get("glance/", to=to).status_code == 204
    assert gm.get("follow/", name="plot").url == plot.get_absolute_url()
    assert player.get("follow/", name="Plot").url == f"{gm.url}journal/new/?name=Plot"


def test_a_places_map_can_be_shown(db):
    gm = sample_gm("battleaxe")
    vale = Map.objects.first()
    press(gm, vale.area.page, "show", picture=vale.picture_id)
    assert vale.picture.get_absolute_url() in gm.invite().page("shown/")


def test_showing_from_the_table_leads_back_to_the_table(gm):
    page = write(gm, "Inn")
    address, table = f"{gm.url}texts/entry/{page.pk}/show/", {"Referer": f"http://testserver{gm.url}"}
    assert gm.client.post(address, headers=table).url == gm.url
    assert gm.client.post(address).url == page.get_absolute_url()
