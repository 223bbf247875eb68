import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_an_invented_disease_stops_the_week_and_a_foraged_herb_cures_it(open_tab, gm, player, ann, bo):
    gm.do("add_area", name="Heron Marsh", environment="Marsh", vegetation="abundant", here=True)
    master, phone = open_tab(gm, "afflictions/"), open_tab(player, phone=True)

    master.tap("Invent one")
    master.fill(name="Grey Lung", kind="Disease", level=2, first_save=1, fail_dying_time="D5 days")
    expect(master.page.locator("#reading")).to_contain_text("failure starts Dying in 1d5 days")
    master.tap("Save")
    master.result.get_by_label("Dismiss the result").click()
    master.tap("Expose", master.page.locator("article.card", has_text="Grey Lung"))
    master.submit(everyone=True, dice="90 20")
    expect(master.result).to_contain_text("Grey Lung takes hold of Bo")

    master.page.goto(gm.url)
    master.tap("Rest")
    master.submit(time="1 week", dice="80 30 2")
    expect(master.result).to_contain_text("Time stops here")
    expect(phone.card("Bo")).to_contain_text("Dying of an unknown disease: 2 days")
    expect(master.card("Bo")).to_contain_text("Dying of Grey Lung: 2 days")

    phone.tap("Forage")
    phone.submit(kind="Rejuvenating", dice="70")
    phone.page.goto(bo.get_absolute_url())
    expect(phone.page.locator("#health")).to_contain_text("Rejuvenating herb: Ann 1")
    phone.tap("Remedy")
    phone.submit(dice="40")
    expect(phone.result).to_contain_text("Bo is cured of an unknown disease")
    expect(master.card("Bo")).not_to_contain_text("Dying")
