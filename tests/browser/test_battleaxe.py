"""The chapter's two worked examples, played in a browser."""

import pytest
from playwright.sync_api import expect

from tests.seat import Seat

pytestmark = pytest.mark.browser


@pytest.fixture
def gm(transactional_db):
    return Seat.as_gm("battleaxe")


def boxes(tab, kind):
    """How many boxes of a kind each column of the sheet's grid shows."""
    return [column.locator(kind).count() for column in tab.page.locator(".grid.whole > li").all()]


def test_frank_takes_four_hits(gm, player, open_tab):
    phone = open_tab(player, phone=True)
    phone.tap("Make your character")
    phone.submit(name="Frank", height="5'6\"", con=2, bought=3)
    expect(phone.page.locator(".grid.whole")).to_be_visible()
    assert boxes(phone, ".free") == [5, 3, 3, 4, 6, 7]

    table = open_tab(gm)
    for damage in (6, 8, 4, 4):
        table.tap("Harm", within=table.card("Frank"))
        table.submit(harm=damage)
    expect(phone.page.locator("#health")).to_contain_text("−8")
    assert boxes(phone, ".free") == [0, 0, 0, 0, 0, 6]
    assert boxes(phone, ".by-wound, .by-life") == [1, 1, 2, 4, 0, 0]
    expect(table.card("Frank")).to_contain_text("Wounded")

    table.tap("Rest")
    table.submit(time="6 days")
    expect(phone.page.locator(".grid.whole .free")).to_have_count(13)
    assert boxes(phone, ".free") == [4, 2, 1, 0, 0, 6]
    assert not phone.faults()
    assert not table.faults()


def test_eludom_spends_a_hero_point_after_the_roll_and_escapes(gm, player, open_tab):
    player.do("new_character", name="Eludom", height="4'11\"", manoeuvre=5, hero_points=1)
    phone, table = open_tab(player, "chase/", phone=True), open_tab(gm)
    table.tap("Chase")
    table.tap("Set up a chase")
    table.submit(quarry_who="Eludom", chaser_name="The merchant", chaser_speed=103, chaser_skill=3, gap=30)
    expect(phone.page.locator("#chase")).to_contain_text("88 feet a round")

    rounds = [("5 6 6 6", False, 24), ("6 6 6 6", False, 18), ("6 7 6 6", True, 3)]
    for dice, escape, gap in rounds:
        table.tap("Real dice")
        table.submit(dice=dice, escape=escape)
        expect(table.page.locator(".gap")).to_contain_text(f"is {gap} feet ahead")
    assert not table.faults()
    table.tap("Real dice")
    table.submit(dice="2 3 5 6", escape=True)
    expect(phone.page.locator(".gap")).to_have_text("The merchant has caught Eludom.")

    phone.tap("Spend a hero point")
    expect(phone.dialog).to_contain_text("Your d10")
    phone.fill(dice="8 8 8")
    phone.tap("Go on", within=phone.dialog)
    expect(table.page.locator(".gap")).to_have_text("Eludom has slipped away.")
    expect(phone.page.locator("#chase")).to_contain_text("0 hero points")
    assert not phone.faults()


def test_six_heroes_and_ten_foes_fit_on_a_laptop(gm, open_tab):
    for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo"):
        gm.do("new_character", name=name, height="5'6\"", con=2, bought=3)
    gm.do("add_foes", name="Orc", stamina=7, wounds=12, count=10)
    gm.do("next_round", count=1)
    everyone = gm.party.characters
    gm.do("hit", who=everyone[::2], damage=8)
    gm.do("hit", who=everyone[::4], damage=9)
    expect(open_tab(gm).page.locator(".fighters > li").last).to_be_in_viewport(ratio=1)
