import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_blow_takes_the_gm_three_taps_and_a_player_two(open_tab, gm, player):
    for name in ("Ann", "Bo"):
        gm.do("new_character", name=name, body=200, owner=player.member if name == "Ann" else None)
    gm.do("wield", who=gm.character("Ann"), weapon="Longsword")
    gm.do("add_foes", creature="Orc Soldier", name="Orc", count=1)
    gm.do("scene", scene="fight")
    laptop, phone = open_tab(gm), open_tab(player, phone=True)
    laptop.click(laptop.page.locator(f"a[href$='attack/?by={gm.character('Orc').pk}']"))
    laptop.dialog.get_by_label("Bo").check()
    expect(laptop.dialog).to_contain_text("Bo goes down")
    laptop.submit()
    expect(laptop.result).to_contain_text("Orc’s weapon")
    phone.click(phone.page.locator("a[href*='do/attack/']:visible").first)
    phone.submit()
    sums = phone.page.locator("#hero .sums").first
    expect(sums).to_be_hidden()
    phone.tap("Sums")
    expect(sums).to_be_visible()
    expect(sums).to_contain_text("d100")
