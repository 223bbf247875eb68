import pytest
from playwright.sync_api import expect

from herbarium.topics import save_herb

pytestmark = pytest.mark.browser


def test_herbs_are_filtered_and_found_as_their_names_are_typed(open_tab, gm, ann):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant", here=True)
    for name, kind in {"Redleaf": "clotting", "Reed": "mending", "Sage": "mending"}.items():
        save_herb(gm.member, name=name, kind=kind)
    tab = open_tab(gm, "herbs/")
    cards = tab.page.locator(".herb h2")
    tab.fill(name="re")
    expect(cards).to_have_text(["Redleaf", "Reed"])
    tab.fill(kind="Mending")
    expect(cards).to_have_text(["Reed"])
    assert tab.page.url.endswith("herbs/?name=re&kind=mending")

    tab.page.goto(gm.url)
    tab.tap("Forage")
    tab.fill(herb_name="redl")
    expect(tab.dialog.locator(".picker label")).to_have_text(["Redleaf (clotting)"])
    expect(tab.dialog.get_by_label("Or a kind")).to_be_hidden()
    assert tab.faults() == []
    tab.submit(dice="90")
    assert gm.character("Ann").doses[0].name == "Redleaf"
