import pytest
from playwright.sync_api import expect

from tests.seat import Seat

pytestmark = pytest.mark.browser


def test_a_hurt_hero_rolls_a_favourite_in_two_taps_and_never_scrolls(open_tab, gm, player, ann):
    gm.do("wield", who=ann, weapon="Longsword")
    gm.do("pin_skills", who=ann, favourites=["athletics", "perception", "stealth", "healer"])
    gm.do("add_item", who=ann, supply="bandage", count=1)
    gm.do("critical", who=ann, hp=20, rate=3, penalty=20, injury="broken arm")
    gm.edit("ask_roll", secret=False)
    phone = open_tab(player, phone=True)
    hero = phone.page.locator("#hero")
    for words in ("40/60", "Rolls −20: broken arm", "Drive", "0 HP in", "The GM asks for", "Longsword"):
        expect(hero.get_by_text(words).first).to_be_in_viewport(ratio=1)
    expect(hero.locator(".urgent .button")).to_be_in_viewport(ratio=1)
    phone.tap("Healer")
    expect(phone.dialog.locator(".submit button").first).to_be_in_viewport(ratio=1)
    phone.submit()
    expect(hero.locator(".last li").first).to_contain_text("Healer Roll")
    expect(hero.locator(".last li").first).to_be_in_viewport(ratio=1)
    assert phone.page.evaluate("scrollY") == 0
    expect(phone.page.locator("#events")).to_be_hidden()
    assert not phone.faults()


def test_a_hero_point_is_offered_in_view_after_a_failed_check(open_tab):
    player = Seat.as_gm("battleaxe").invite()
    player.do("new_character", name="Eludom", height="4'11\"", hero_points=1)
    phone = open_tab(player, phone=True)
    phone.tap("Endurance")
    phone.submit(dice="3 4")
    offer = phone.page.get_by_role("button", name="Spend a hero point").first
    expect(offer).to_be_in_viewport(ratio=1)
    # A trial fails if the bar or anything else lies over it.
    offer.click(trial=True)
    assert phone.page.evaluate("scrollY") == 0


def test_a_tile_that_takes_anothers_place_does_what_it_says(open_tab, gm, player, ann):
    gm.do("wield", who=ann, weapon="Longsword")
    phone = open_tab(player, phone=True)
    gm.do("award", who=ann, xp=20)
    phone.poll()
    phone.tap("Level up")
    expect(phone.page.locator("h1")).to_contain_text("Ann: level 2")
