import pytest
from playwright.sync_api import expect

from campaign.play.script import Script

pytestmark = pytest.mark.browser


def test_a_table_in_a_fight_polls_again_by_itself_and_is_redrawn_by_the_answer(open_tab, gm, ann):
    gm.do("scene", scene="fight")
    tab = open_tab(gm)
    fetched = []
    tab.page.on("request", lambda request: request.resource_type == "fetch" and fetched.append(request.url))
    # The steady poll sends no such event.
    tab.page.evaluate("""() => document.getElementById("seen").addEventListener(
        "wake", () => (document.body.dataset.woken = Number(document.body.dataset.woken ?? 0) + 1))""")
    Script(gm.member).do("damage", who=ann, hp=7)
    expect(tab.card("Ann")).to_contain_text("53/60")
    expect(tab.page.locator("body[data-woken]")).to_be_attached()
    assert not fetched
