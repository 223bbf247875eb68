import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_player_dresses_writes_a_spell_and_rolls_again_on_a_phone(open_tab, gm, player, ann):
    player.edit("edit_sheet", who=ann, mp_bonus=4)
    player.do("add_item", who=ann, supply="kit", count=1)
    gm.do("injure", who=ann, penalty=10, name="badly twisted left ankle")
    phone = open_tab(player, f"characters/{ann.pk}/", phone=True)
    page = phone.page
    phone.tap("Armor", within=page.locator("#gear"))
    for piece in ("Net", "Target Shield"):
        page.locator(f"[name=armor][value='{piece}']").check()
    phone.tap("Wear these")
    expect(page.locator("#health")).to_contain_text("Defense +15")

    phone.tap("Write a spell")
    expect(page.locator("dialog [name=amount]")).to_be_hidden()
    page.locator("dialog [name=effect]").select_option("clot")
    phone.submit(name="Clot", amount="3")
    expect(page.locator("#magic")).to_contain_text("takes 3 off the Bleeding")

    page.locator("[data-dismiss]").click()
    page.locator(".use summary").click()
    box = page.locator(".use > div").bounding_box()
    assert 0 <= box["x"] <= box["x"] + box["width"] <= phone.width
    phone.click(page.locator(".use a"))
    page.get_by_text("Use real dice").click()
    phone.submit(dice="20")
    phone.tap("Roll again at +10 (1 Drive)")
    expect(phone.dialog).to_contain_text("One more die")
    phone.fill(dice="91")
    phone.tap("Go on")
    expect(page.locator("#health")).to_contain_text("Treated")
    assert (gm.patient("Ann").drive, gm.character("Ann").carries("kit")) == (0, 0)
