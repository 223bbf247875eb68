import pytest
from playwright.sync_api import expect

from tests.road.conftest import place

pytestmark = pytest.mark.browser


def test_the_party_travels_to_a_haven_whose_healers_treat_the_hurt(open_tab, gm, player, ann, bo):
    place(gm, "Eelbank", safety="haven")
    gm.do("critical", who=bo, hp=45, penalty=60)
    gm.edit("restock", ration=4)
    laptop, phone = open_tab(gm), open_tab(player, phone=True)

    laptop.tap("Travel")
    laptop.fill(to="Eelbank", km=75)
    expect(laptop.dialog).to_contain_text("2 needed, 8 carried")
    laptop.submit()
    phone.tap("Hunt")
    laptop.tap("Next day")
    expect(phone.page.locator("#road")).to_contain_text("Day 1, 25 of 75 km")
    assert not phone.faults()
    laptop.tap("Go on")
    expect(laptop.page.locator("#road")).to_contain_text("Restock")
    laptop.tap("Treat")
    laptop.submit()
    assert gm.patient("Bo").injuries[0].treated
