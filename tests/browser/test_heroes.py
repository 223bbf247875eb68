import pytest
from playwright.sync_api import expect

from health.darkmaster.hero.steps import STEPS

pytestmark = pytest.mark.browser


def test_a_first_hero_is_made_and_raised_on_a_phone(open_tab, gm, player):
    phone = open_tab(player, phone=True)
    page, tally = phone.page, phone.page.locator("#tally")
    phone.tap("Make your character")
    phone.tap("Rogue")
    page.locator("[name=brawn][value='5']").check()
    expect(tally).to_contain_text("5 too many")
    page.goto(player.url + "hero/")
    page.locator("[name=wits][value='5']").check()
    expect(tally).to_contain_text("All points spent")
    for step in STEPS[1:]:
        phone.tap("Next")
        expect(page.locator("h1")).to_have_text(step.name)
        assert not phone.scrolls_sideways()
    phone.fill(name="Pip")
    phone.tap("Join the party")
    expect(page.locator("h1")).to_have_text("Pip")
    gm.do("award", who=gm.character("Pip"), xp=10)
    phone.tap("Level up")
    page.locator("[name=buy_stealth][value='2']").check()
    expect(tally).to_contain_text("13 points left")
    phone.tap("Spend them for me")
    phone.tap("Take level 2")
    expect(phone.result).to_contain_text("Pip reaches level 2")


def test_stats_are_rolled_from_the_first_step(open_tab, player):
    phone = open_tab(player, "hero/", phone=True)
    phone.tap("roll for your stats")
    phone.submit(dice="1 5 6 50 51 100")
    expect(phone.page.locator("#answers")).to_contain_text("Rolled 100, which gives +35")
