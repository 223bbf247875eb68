"""Prep beside play, and links in notes and reminders."""

import re

import pytest

from herbarium.models import Area
from tests.herbarium.test_maps import hang, pin
from tests.journal.desk import change, found, path_of, write


def test_the_table_has_what_each_may_read_of_the_place_quests_and_pins(gm, player):
    ford = write(gm, "Ford", "Knee deep.", kind="place", gm_notes="Zyzzyva lurks.")
    gm.do("arrive", area=Area.objects.get(page=ford))
    write(gm, "Rats", kind="quest"), write(gm, "Zyzzyva hunt", kind="quest", visibility="gm")
    gm.do("settle_quest", page=write(gm, "Linen", kind="quest").pk, status="done")
    for page in (write(gm, "Prices"), write(gm, "Zyzzyva plot", visibility="gm")):
        gm.send(f"{path_of(page)}pin/", pinned=1)
    mine, theirs = (seat.page().partition('class="beside')[2] for seat in (gm, player))
    assert re.findall(r"Zyzzyva \w+", mine) == ["Zyzzyva lurks", "Zyzzyva hunt", "Zyzzyva plot"]
    assert re.findall("Knee|Rats|Linen|Prices|Zyzzyva", theirs) == ["Knee", "Rats", "Prices"]
    gm.do("scene", scene="fight")
    assert "Knee deep" not in gm.page()


def test_a_redraw_draws_the_place_only_when_it_has_changed(gm, player):
    ford = write(gm, "Ford", "Knee deep.", kind="place")
    gm.do("arrive", area=Area.objects.get(page=ford))
    [stamp] = re.findall(r'data-stamp="(\w+)"', player.get().text)

    def redrawn():
        return player.client.get(player.url, headers={"X-Redraw": stamp}).text

    change(gm, ford, gm_notes="A troll.")
    assert "this-place" not in redrawn()
    change(gm, ford, text="In flood.")
    assert "In flood." in redrawn()


def redrawing(seat):
    """What the Table that is open now would be sent."""
    [stamp] = re.findall(r'data-stamp="(\w+)"', seat.get().text)
    return lambda: seat.client.get(seat.url, headers={"X-Redraw": stamp}).text.partition('id="this-place"')[2]


@pytest.mark.parametrize("text", ["By the [[Mill]].", "By the [[Mill|wheel]]."])
def test_the_places_links_follow_the_pages_that_they_lead_to(gm, player, text):
    mill = write(gm, "Mill")
    gm.do("arrive", area=Area.objects.get(page=write(gm, "Ford", text, kind="place")))
    redrawn = redrawing(player)
    change(gm, write(gm, "Elsewhere"), text="Unrelated.")
    assert not redrawn()
    change(gm, mill, name="Zyzzyva")
    assert ("Zyzzyva" if "|" not in text else "wheel") in redrawn()
    redrawn = redrawing(player)
    change(gm, mill, visibility="gm")
    assert "By the" in (hidden := redrawn())
    assert "Zyzzyva" not in hidden and mill.get_absolute_url() not in hidden
    redrawn = redrawing(player)
    change(gm, mill, visibility="everyone")
    assert mill.get_absolute_url() in redrawn()


def test_the_small_map_follows_the_page_of_a_pin(gm, player):
    vale, ford = (write(gm, name, kind="place") for name in ("Vale", "Ford"))
    outer, inner = (Area.objects.get(page=page) for page in (vale, ford))
    gm.edit("edit_area", area=inner, within=outer)
    hang(gm, land := Area.objects.get(page=write(gm, "Land", kind="place")))
    pin(gm, land, "Vale")
    gm.do("arrive", area=inner)
    redrawn = redrawing(player)
    change(gm, vale, name="Zyzzyva")
    assert "Zyzzyva</text>" in redrawn()
    redrawn = redrawing(player)
    change(gm, vale, visibility="gm")
    assert "Ford" in redrawn() and "Zyzzyva" not in redrawn()


def test_links_work_in_notes_and_reminders_and_keep_their_secrets(gm, player):
    write(gm, "Inn"), write(gm, "Zyzzyva", visibility="gm")
    gm.do("note", text="At the [[Inn]], [[Zyzzyva|a stranger]] <b>waits</b>.")
    link = '<a class="wiki" href="' + gm.url + 'follow/?name={}">{}</a>'
    assert f"{link.format('Inn', 'Inn')}, a stranger &lt;b&gt;" in player.get().text
    assert "Zyzzyva" not in player.page() and not found(player, "zyzzyva")
    assert link.format("Zyzzyva", "a stranger") in gm.page()
    gm.edit("remind", text="Fire at the [[Inn|inn]]", after="1h")
    assert link.format("Inn", "inn") in gm.page("calendar/")
    gm.rest("2h")
    assert f"Reminder:</strong> Fire at the {link.format('Inn', 'inn')}" in gm.page()
