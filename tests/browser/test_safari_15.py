"""Old phones come to game nights. Chromium stands in for Safari 15.0, with what that lacks taken out."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from campaign.journal.models import Entry

STATIC = Path(__file__).parents[2] / "static"
TAKE_OUT = """
delete Array.prototype.at;
delete AbortSignal.timeout;
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
window.FormData = class extends FormData { constructor(form) { super(form); } };
"""
# What nothing makes up for.
LACKING = {
    "js": r"\(\?<[=!]|new FormData\([^()]*,|\bstatic \{|\.(findLast\w*|to(Sorted|Reversed|Spliced)|with"
    r"|groupBy|hasOwn|randomUUID|showPicker|\w+Popover|checkVisibility|withResolvers|canParse|inert)\b"
    r"|structuredClone|AbortSignal\.any",
    "css": r"color-mix\(|light-dark\(|okl(ch|ab)\(|@(container|layer|property|scope|starting-style)|subgrid"
    r"|&|\d(r?lh|cq\w+|[sl]v[hw])\b|:(popover-open|user-invalid|modal)|@media[^{]*[<>]"
    r"|overflow(-[xy])?: clip",
}


@pytest.mark.parametrize("kind", LACKING)
def test_no_script_or_style_needs_a_newer_browser(kind):
    texts = {
        path.name: re.sub(r"(?ms)^\s*/\*.*?\*/", "", path.read_text()) for path in STATIC.rglob(f"*.{kind}")
    }
    assert texts
    assert [(name, use[0]) for name, text in texts.items() for use in re.finditer(LACKING[kind], text)] == []


def without_new_css(route):
    sheet = (STATIC / "css" / route.request.url.rpartition("/")[2]).read_text()
    route.fulfill(content_type="text/css", body=re.sub(r"(?<=:)has\b|dvh|focus-visible", r"no-\g<0>", sheet))


@pytest.mark.browser
def test_playing_writing_and_searching(open_tab, gm, player, ann):
    tab = open_tab(player, phone=True)
    page = tab.page
    page.add_init_script(TAKE_OUT)
    page.route("**/css/*.css", without_new_css)
    page.reload()
    expect(tab.dialog).to_have_class("imitated")
    tab.tap("Harm")
    expect(tab.dialog).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(tab.dialog).to_be_hidden()
    tab.tap("Harm")
    tab.submit(harm=7)
    expect(tab.card("Ann")).to_contain_text("53/60")
    gm.do("damage", who=ann, hp=3)
    expect(tab.card("Ann")).to_contain_text("50/60")

    page.goto(f"{player.url}journal/new/")
    tab.fill(name="Ford")
    page.locator("#editor textarea[name=text]").press_sequentially("With [[An")
    expect(page.get_by_role("option", name="Ann")).to_be_visible()
    page.keyboard.press("Enter")
    tab.tap("Preview")
    expect(page.locator("#preview a.wiki")).to_have_text("Ann")
    assert not Entry.objects.exists()
    tab.tap("Save")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()

    tab.lay_out(1280)
    tab.settle()
    page.keyboard.type("/ford")
    expect(page.locator("#hits a").first).to_contain_text("Ford")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#hits a").first).to_be_focused()
