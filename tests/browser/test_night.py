import re

import pytest
from playwright.sync_api import expect

from campaign.accounts.models import FirstLink

pytestmark = pytest.mark.browser
PASSWORD = "a long walk to the fens"


def sign_up(tab, name):
    tab.fill(username=name)
    for box in tab.page.locator("input[type=password]").all():
        box.fill(PASSWORD)
    tab.tap("Create")


def test_a_night_of_play(open_tab):
    gm, phone = open_tab(), open_tab(phone=True)
    gm.page.goto(FirstLink.issue().get_absolute_url())
    sign_up(gm, "keeper")
    gm.tap("New campaign")
    gm.fill(name="The Fens", day=3, year=1201)
    gm.tap("Start the campaign")
    table = gm.page.url
    gm.tap("Invite players")
    gm.tap("Invite players")
    link = gm.page.locator(".invitation a.link").get_attribute("href")

    phone.page.goto(link[link.index("/join/") :])
    sign_up(phone, "wanderer")
    phone.tap("Quick form")
    phone.submit(name="Ann", body=60, healer=70, nature=50, kit=True)
    phone.tap("Party")

    gm.page.goto(f"{table}areas/")
    gm.tap("New place")
    gm.submit(name="Old Weald", environment="Forest")
    gm.tap("Table")
    gm.tap("Fight")
    gm.tap("Harm", gm.card("Ann"))
    gm.fill(harm="20 b3 i30 (broken left arm)")
    expect(gm.dialog).to_contain_text("20 damage, Bleeding 3 and an Injury at −30 (broken left arm).")
    gm.submit()
    gm.tap("Next round")
    expect(phone.card("Ann")).to_contain_text("37/60")
    expect(phone.card("Ann")).to_contain_text("Bleeding 3")

    gm.tap("End the fight")
    phone.tap("Treat", phone.card("Ann"))
    phone.submit(dice="75")
    expect(phone.result).to_contain_text("stopped for good")
    expect(phone.card("Ann")).not_to_contain_text("Bleeding")
    phone.tap("Treat", phone.card("Ann"))
    assert not phone.scrolls_sideways()
    phone.submit(dice="97 12")
    expect(phone.result).to_contain_text("97 + 12 + Healer 70 − Hard 20 − broken left arm 30 = 129")

    phone.tap("Forage")
    phone.submit(kind="Mending", dice="90")
    phone.tap("Name the find")
    phone.submit(name="Knitreed")
    assert not phone.scrolls_sideways()
    phone.tap("Menu")
    phone.tap("Herbarium")
    expect(phone.page.locator("main")).to_contain_text("Knitreed")
    phone.tap("Party")

    gm.tap("Rest")
    gm.tap("3 days", gm.dialog)
    gm.submit()
    expect(phone.card("Ann")).to_contain_text("60/60")
    expect(phone.card("Ann")).to_contain_text("Broken left arm eases after resting 7 days")
    gm.tap("Undo", gm.page.locator("#events"))
    expect(phone.card("Ann")).to_contain_text("37/60")
    expect(phone.page.locator("h1")).to_contain_text("3 Thaw 1201")
    expect(gm.page.locator("#events .undone")).to_contain_text("3 days of rest")
    expect(phone.page.locator("#events")).not_to_contain_text("3 days of rest")


def test_a_live_change_leaves_an_open_dialog_and_its_typing_alone(open_tab, gm, player, ann):
    phone = open_tab(player, f"characters/{ann.pk}/", phone=True)
    phone.tap("Add item")
    phone.fill(name="Elven ro")
    gm.do("damage", who=ann, hp=25)
    expect(phone.page.locator("#health")).to_contain_text("35/60")
    phone.page.keyboard.type("pe")
    phone.submit()
    expect(phone.page.locator("#pack")).to_contain_text("Elven rope")
    assert gm.patient("Ann").hp == 35


def test_a_lost_connection_shows_keeps_the_form_and_recovers(open_tab, gm, ann):
    master = open_tab(gm)
    master.tap("Harm")
    master.fill(harm=7)
    master.page.context.set_offline(True)
    master.tap("Apply")
    expect(master.dialog).to_contain_text("could not be reached")
    master.poll()
    expect(master.page.locator("#trouble")).to_contain_text("connection")
    master.page.context.set_offline(False)
    master.submit()
    expect(master.card("Ann")).to_contain_text("53/60")
    master.poll()
    expect(master.page.locator("#trouble")).to_be_hidden()


def test_rest_treatment_and_foraging_work_without_javascript(open_tab, gm, ann, bo):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant", here=True)
    gm.do("critical", who=ann, hp=12, rate=2)
    page = open_tab(gm, java_script_enabled=False).page
    for link, within, dice, button in [
        ("Treat", "#party", "70", "Roll"),
        ("Forage", "#clock", "70", "Search"),
    ]:
        page.locator(within).get_by_role("link", name=link).click()
        page.get_by_text("Use real dice").click()
        page.get_by_label("Faces of real dice").fill(dice)
        page.get_by_role("button", name=button, exact=True).click()
    page.get_by_role("link", name="Rest", exact=True).click()
    page.get_by_role("button", name="Pass the time").click()
    expect(page.locator("#result")).to_contain_text("Ann regains 12 HP")
    assert len(gm.character("Ann").doses) == 1


def tab_to(page, name):
    for _ in range(80):
        if re.match(name, page.evaluate("document.activeElement.textContent.trim()")):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard never reached {name}")


def test_damage_treatment_and_foraging_by_keyboard_alone(open_tab, gm, player, ann):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant", here=True)
    gm.do("add_item", who=ann, supply="bandage", count=1)
    gm.do("bleed", who=ann, rate=1)
    phone = open_tab(player, phone=True)
    page = phone.page
    for opener, typed, announced in [
        ("Harm", "9", "takes 9"),
        ("Forage$", "", "Nature Roll"),
        ("Treat", "", "Healer"),
    ]:
        phone.settle()
        tab_to(page, opener)
        page.keyboard.press("Enter")
        expect(phone.dialog).to_be_visible()
        assert not phone.scrolls_sideways()
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#result[role=status]")).to_contain_text(announced)
        expect(page.locator("#events")).to_contain_text(announced)
        # Focus goes back to where it was, or stays near if that button has gone.
        expect(page.locator("main:focus-within")).to_have_count(1)
