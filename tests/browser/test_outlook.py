import pytest
from playwright.sync_api import expect

from tests.outlook.looking import sicken

pytestmark = pytest.mark.browser


def test_a_forgotten_wound_is_treated_from_the_warning_and_the_rest_ends_on_the_day_named(
    open_tab, gm, other_player, ann, bo
):
    gm.edit("house_rules", players_move_clock=True)
    gm.do("critical", who=ann, hp=35, rate=5)
    gm.do("injure", who=ann, penalty=30, name="broken arm", treated=True)
    tab = open_tab(other_player, "party/", phone=True)
    tab.tap("Rest")
    warning = tab.dialog.locator(".notice", has_text="Ann: Bleeding 5 a round")
    expect(warning).to_be_in_viewport()
    expect(tab.dialog).to_contain_text("Time will stop after 5 rounds")
    tab.tap("Treat", warning)
    expect(tab.dialog).to_contain_text("Bo’s Healer Roll")
    tab.submit(dice=90)

    tab.tap("Outlook")
    verdict = tab.page.locator(".verdicts section", has_text="in camp").locator("strong").inner_text()
    assert not tab.scrolls_sideways()
    tab.tap("Rest")
    tab.tap("Until everyone is fit", tab.dialog)
    expect(tab.dialog).to_contain_text("After 10 days")
    tab.submit()
    assert f"On {gm.campaign.calendar.moment_name(gm.campaign.clock)}" == verdict == "On 11 Thaw 1, 08:00"
    expect(tab.page.locator(".verdicts strong").first).to_have_text("Now")


def test_the_odds_follow_the_form(open_tab, gm, ann, bo):
    gm.do("injure", who=ann, penalty=30)
    tab = open_tab(gm)
    tab.tap("Treat", tab.page.locator("#needs"))
    failure = tab.dialog.locator(".odds .failure .chance")
    expect(failure).to_have_text("50%")
    tab.fill(modifier=10)
    expect(failure).to_have_text("40%")
    tab.fill(by="Ann")
    expect(tab.dialog).to_contain_text("there is none in Ann’s pack")


def test_the_estimate_arrives_and_a_deadly_rest_takes_a_second_press(open_tab, gm, ann):
    sicken(gm, ann, "adder", dying="2 days")
    sicken(gm, ann, "bog_fever")
    tab = open_tab(gm, "outlook/")
    expect(tab.page.locator("#forecasts svg")).to_be_visible()
    tab.tap("Rest")
    tab.fill(time="3 days")
    expect(tab.dialog).to_contain_text("Ann will die in 2 days.")
    tab.tap("Pass the time")
    expect(tab.dialog).to_contain_text("Are you sure?")
    assert not gm.character("Ann").dead
    tab.submit()
    assert gm.character("Ann").dead


def test_without_javascript_the_shortcuts_and_the_estimate_are_links(open_tab, gm, ann):
    gm.do("weary", who=ann)
    page = open_tab(gm, "do/rest/", java_script_enabled=False).page
    page.get_by_label("Safe Haven").check()
    page.get_by_role("button", name="Look ahead").click()
    page.get_by_role("link", name="Until everyone is fit").click()
    expect(page.locator("#preview")).to_contain_text("After 4 hours")
    sicken(gm, ann, "bog_fever")
    page.goto(f"{gm.url}outlook/")
    page.get_by_role("link", name="Work out the estimates").click()
    expect(page.locator("#forecasts")).to_contain_text("Chance of death")
