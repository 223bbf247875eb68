import pytest
from playwright.sync_api import expect

from tests.journal.desk import write

pytestmark = pytest.mark.browser


def test_the_road_and_then_the_foes_are_on_a_phones_first_screen(open_tab, gm, player, ann):
    gm.do("wield", who=ann, weapon="Longsword")
    gm.do("pin_skills", who=ann, favourites=["athletics", "perception", "stealth", "healer"])
    gm.edit("restock", ration=4)
    gm.do("travel", start="day", km=200)
    write(gm, "Last week")
    phone = open_tab(player, phone=True)
    expect(phone.page.get_by_role("link", name="Catch up")).to_be_in_viewport(ratio=1)
    expect(phone.page.get_by_role("button", name="Hunt")).to_be_in_viewport(ratio=1)
    meal = phone.page.locator(".last").get_by_text("ration eaten")
    expect(meal).to_be_hidden()
    phone.tap("Details")
    expect(meal).to_be_visible()

    gm.do("add_foes", creature="Wolf", count=6)
    gm.do("next_round", count=1)
    phone.page.reload()
    expect(phone.card("Wolf 6")).to_be_in_viewport(ratio=1)
    phone.click(phone.card("Wolf 6"))
    expect(phone.dialog.get_by_label("Wolf 6")).to_be_checked()


def test_the_table_needs_only_the_fonts_that_it_preloads(open_tab, gm, ann):
    gm.do("note", text="The ford is *high*.")
    page = open_tab(gm).page
    # A browser may work out styles when only some of their sheets have come, so each first few are tried.
    fetched = page.evaluate("""() => {
      for (const sheet of [...document.styleSheets].reverse()) {
        document.body.getBoundingClientRect();
        if (sheet != document.styleSheets[0]) sheet.disabled = true;
      }
      return [...document.fonts].filter(face => face.status != "unloaded").length;
    }""")
    assert fetched == page.locator("link[as=font]").count()


def test_the_havens_healers_ask_for_no_supply(open_tab, gm, ann, bo):
    gm.do("add_item", who=bo, supply="bandage", count=1)
    gm.do("bleed", who=ann, rate=1)
    gm.do("scene", scene="haven")
    tab = open_tab(gm, f"do/treat_bleeding/?who={ann.ref}")
    supply = tab.page.get_by_role("group", name="With", exact=True)
    expect(supply).to_be_hidden()
    tab.fill(by="Bo")
    expect(supply).to_be_visible()


def test_ten_foes_with_long_names_fit_on_a_laptop(open_tab, gm, ann):
    gm.do("add_foes", creature="Dark Troll Overseer", count=10)
    gm.do("next_round", count=1)
    expect(open_tab(gm).card("Dark Troll Overseer 10")).to_be_in_viewport(ratio=1)
