"""One intention has one effect, whatever happens to the tap or to its reply."""

import time

import pytest
from playwright.sync_api import expect

from campaign.models import Campaign

pytestmark = pytest.mark.browser


@pytest.fixture
def sheet(open_tab, player, ann):
    player.do("add_counter", who=ann, name="Silver", value=10)
    return open_tab(player, f"characters/{ann.pk}/", phone=True)


def silver(tab):
    return tab.page.locator("#pack .stepper strong")


def plus(tab):
    return tab.page.get_by_role("button", name="+ Silver")


def lose_the_reply(tab, status):
    """The server saves the next action, and the browser hears nothing, or a proxy's error."""

    def lose(route):
        route.fetch()
        route.fulfill(status=status) if status else route.abort()

    tab.page.route("**/do/**", lose, times=1)


@pytest.mark.parametrize("status", [None, 502])
def test_a_tap_repeated_after_a_lost_reply_and_a_redraw_counts_once(sheet, player, status):
    lose_the_reply(sheet, status)
    sheet.click(plus(sheet))
    expect(sheet.result).to_contain_text("may not have been saved")
    sheet.poll()
    expect(silver(sheet)).to_contain_text("11")
    sheet.click(plus(sheet))
    expect(sheet.result).to_contain_text("already saved")
    assert player.character("Ann").counters[0].value == 11
    sheet.click(plus(sheet))
    expect(silver(sheet)).to_contain_text("12")


def double_click(tab, target, between):
    """The clicks are dated a fifth of a second apart, however long a busy machine takes over them."""
    box, mouse, start = target.bounding_box(), tab.page.context.new_cdp_session(tab.page), time.time()
    at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"type": kind, "clickCount": count, "timestamp": start + (count - 1) / 5}
            mouse.send("Input.dispatchMouseEvent", at | click)
        between()


def test_a_round_is_passed_once_for_a_double_click_and_for_a_retry(open_tab, gm, ann):
    gm.do("scene", scene="fight")
    start, tab = gm.campaign.clock, open_tab(gm)
    button = tab.page.get_by_role("button", name="Next round")
    with tab.holding("**/do/**"):
        double_click(tab, button, between=lambda: None)
    expect(tab.result).to_contain_text("1 round")
    tab.settle()
    assert gm.campaign.clock == start + 1
    double_click(tab, button, between=tab.settle)
    assert gm.campaign.clock == start + 2
    lose_the_reply(tab, None)
    tab.tap("Next round")
    tab.poll()
    expect(tab.page.locator("#clock")).to_contain_text("08:00:30")
    tab.tap("Next round")
    expect(tab.result).to_contain_text("already saved")
    assert gm.campaign.clock == start + 3


def test_every_quick_tap_on_a_counter_counts_and_it_takes_a_sum(sheet):
    with sheet.holding("**/do/count/"):
        plus(sheet).click(click_count=6)
    expect(silver(sheet)).to_contain_text("16")
    sheet.tap("16")
    sheet.submit(by="+30")
    expect(silver(sheet)).to_contain_text("46")


def test_a_slow_form_shows_that_it_works_and_is_sent_once(open_tab, gm):
    tab, sent = open_tab(gm, "/new/"), []
    tab.fill(name="Fens")
    # With no content in the answer the page stays, as it does while it waits.
    tab.page.route("**/new/", lambda route: (sent.append(route.fetch()), route.fulfill(status=204)))
    button = tab.page.get_by_role("button", name="Start the campaign")
    for _ in range(2):
        button.click()
    expect(button).to_have_attribute("aria-busy", "true")
    assert button.evaluate("button => getComputedStyle(button, '::after').animationName") == "working"
    assert (len(sent), Campaign.objects.count()) == (1, 2)


def test_a_refused_long_form_shows_its_error(open_tab, gm):
    tab = open_tab(gm, "afflictions/", phone=True)
    tab.tap("Invent one")
    tab.fill(name="Grey Lung", level=2, first_save=1, fail_dying_time="soon")
    tab.tap("Save")
    expect(tab.page.locator("form .error").first).to_be_in_viewport()
    assert tab.page.evaluate("scrollY") > 0


def test_the_first_click_after_typing_is_not_lost_to_fields_that_fold_away(open_tab, gm):
    tab = open_tab(gm, "do/remind/")
    tab.fill(text="Ambush", after="9 days")
    tab.tap("Pin it")
    expect(tab.result).to_contain_text("Pinned to 10 Thaw")
