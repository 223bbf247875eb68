import base64

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaign.journal.models import Entry
from tests.journal.desk import add_herb, change, history_of, now, path_of, write
from tests.pictures.files import picture_bytes
from tests.seat import Seat

pytestmark = pytest.mark.browser

PASTE = """(box, picture) => {
  const clipboardData = new DataTransfer();
  const bytes = Uint8Array.from(atob(picture), (letter) => letter.charCodeAt(0));
  clipboardData.items.add(new File([bytes], "map.png", { type: "image/png" }));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def box(tab, name="text"):
    return tab.page.locator(f"#editor textarea[name={name}]")


def save(tab):
    tab.tap("Save", tab.page.locator("#editor"))
    expect(tab.page.get_by_text("Saved.", exact=True)).to_be_visible()


def sign_in(tab, seat):
    cookie = {"name": "sessionid", "value": Seat(seat.member).client.session.session_key}
    tab.page.context.add_cookies([cookie | {"url": tab.page.url.partition("/c/")[0]}])


def test_two_people_edit_one_herb_at_once_and_both_changes_survive(open_tab, gm, player):
    herb = add_herb(gm, "Reed", description="Tall.\n\nGreen.")
    first, second = (open_tab(seat, f"{path_of(herb)}edit/") for seat in (gm, player))
    first.fill(description="Very tall.\n\nGreen.", season="Autumn", gm_notes="Cursed.")
    second.fill(description="Tall.\n\nGrey-green.", environment="Marsh")
    save(first)
    save(second)
    herb = now(herb)
    assert (herb.description, herb.gm_notes) == ("Very tall.\n\nGrey-green.", "Cursed.")
    assert (herb.season, herb.environment.name) == ("autumn", "Marsh")
    expect(first.page.locator(".prose").first).to_contain_text("Grey-green.")


def test_a_draft_outlasts_the_server_the_sign_in_and_the_tab_and_is_its_writers_alone(open_tab, gm, player):
    tab = open_tab(player, "journal/new/")
    page, address = tab.page, tab.page.url
    tab.fill(name="Ford", text="An hour of work.", visibility="Only me")
    page.route("**/journal/new/", lambda route: route.abort())
    tab.tap("Save")
    expect(page.locator("[data-failure]")).to_contain_text("could not be reached")
    page.unroute("**/journal/new/")
    Session.objects.all().delete()
    tab.tap("Save")
    expect(page.locator("[data-failure]")).to_contain_text("signed out")
    assert not Entry.objects.exists()

    sign_in(tab, gm)
    page.goto(address)
    expect(box(tab)).to_have_value("")
    sign_in(tab, player)
    tab.page = page.context.new_page()
    page.close()
    tab.page.goto(address)
    expect(box(tab)).to_have_value("An hour of work.")
    save(tab)
    assert (Entry.objects.get().text, Entry.objects.get().visibility) == ("An hour of work.", "private")
    tab.page.goto(address)
    expect(box(tab)).to_have_value("")


def test_an_old_draft_merges_with_what_was_saved_since_and_a_clash_shows_both(open_tab, gm, player):
    entry = write(gm, "Ford", "One.\n\nTwo.")
    mine, theirs = (open_tab(seat, f"{path_of(entry)}edit/") for seat in (player, gm))
    mine.fill(text="One.\n\nMine.")
    theirs.fill(text="Uno.\n\nTheirs.")
    save(theirs)
    mine.page.reload()
    mine.tap("Save")
    expect(mine.page.locator(".clashes .as-typed")).to_have_text(["Theirs.", "Mine."])
    expect(box(mine)).to_have_value("Uno.\n\nTheirs.\n\nMine.")
    mine.tap("Keep yours")
    save(mine)
    assert now(entry).text == "Uno.\n\nMine."


def test_starting_another_entry_keeps_the_draft_of_the_first(open_tab, gm):
    tab = open_tab(gm, "journal/new/")
    tab.fill(text="First.")
    tab.page.reload()
    tab.tap("Start another")
    expect(box(tab)).to_have_value("")
    tab.fill(name="Second", text="Second.")
    save(tab)
    tab.page.goto(f"{gm.url}journal/new/")
    expect(box(tab)).to_have_value("First.")


def test_notes_being_typed_stay_while_the_sheet_redraws(open_tab, gm, player, ann):
    tab = open_tab(player, path_of(ann))
    tab.tap("Edit the notes")
    box(tab, "notes").press_sequentially("Born in")
    gm.do("damage", who=ann, hp=7)
    expect(tab.page.locator("#health")).to_contain_text("53")
    tab.page.keyboard.type(" the fens.")
    save(tab)
    assert (now(ann).notes, gm.patient("Ann").hp) == ("Born in the fens.", 53)


def test_suggestions_the_toolbar_a_pasted_picture_and_the_preview(open_tab, gm):
    add_herb(gm, "Šalvěj")
    tab = open_tab(gm, "journal/new/")
    box(tab).press_sequentially("We saw [[sal")
    expect(tab.page.get_by_role("option", name="Šalvěj")).to_be_visible()
    tab.page.keyboard.press("Enter")
    tab.page.keyboard.type(" ")
    tab.tap("Bold")
    tab.page.keyboard.type("twice")
    expect(box(tab)).to_have_value("We saw [[Šalvěj]] **twice**")
    tab.page.keyboard.press("End")
    box(tab).evaluate(PASTE, base64.b64encode(picture_bytes()).decode())
    expect(tab.page.get_by_text("The picture is in the text.")).to_be_visible()
    tab.fill(visibility="GM only")
    tab.tap("Preview")
    expect(tab.page.locator("#preview a.wiki")).to_have_text("Šalvěj")
    expect(tab.page.locator("#preview img")).to_have_js_property("naturalWidth", 30)
    tab.fill(name="Trip")
    save(tab)
    assert Entry.objects.get().visibility == "gm"


def test_saving_waits_for_a_picture_on_its_way(open_tab, gm):
    tab = open_tab(gm, "journal/new/")
    tab.fill(name="Ford", text="Look:")
    with tab.holding("**/figures/"):
        box(tab).evaluate(PASTE, base64.b64encode(picture_bytes()).decode())
        tab.tap("Save")
        expect(tab.page.locator("#editor")).to_have_attribute("aria-busy", "true")
    expect(tab.page.locator(".prose img")).to_have_js_property("naturalWidth", 30)


def test_a_draft_that_another_tab_takes_up_loses_nothing_and_saves_the_audience_shown(open_tab, gm):
    entry = write(gm, "Ford", "One.\n\nTwo.", visibility="gm")
    tab = open_tab(gm, f"{path_of(entry)}edit/")
    tab.fill(text="One.\n\nTwo.\n\nA secret.")
    first, tab.page = tab.page, tab.page.context.new_page()
    tab.page.goto(first.url)
    expect(tab.page.locator("[data-restored]")).to_be_visible()
    first, tab.page = tab.page, first
    tab.fill(text="Uno.\n\nTwo.", visibility="Everyone")
    save(tab)
    tab.page = first
    expect(tab.page.get_by_label("GM only", exact=True)).to_be_checked()
    save(tab)
    assert (now(entry).visibility, now(entry).text) == ("gm", "Uno.\n\nTwo.\n\nA secret.")


def test_no_page_prints_its_gm_notes(open_tab, gm, ann):
    rows = [change(gm, row, gm_notes="Cursed.") for row in (add_herb(gm, "Reed"), write(gm, "Ford"), ann)]
    page = open_tab(gm).page
    for path in (where(row) for row in rows for where in (path_of, history_of)):
        page.goto(gm.url + path)
        for media, is_shown in (("screen", True), ("print", False)):
            page.emulate_media(media=media)
            assert ("Cursed." in page.inner_text("body")) == is_shown, (path, media)


def test_slash_searches_as_you_type(open_tab, gm):
    add_herb(gm, "Полынь")
    page = open_tab(gm).page
    page.keyboard.type("/полы")
    expect(page.locator("#hits a")).to_contain_text("Полынь")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Полынь")
