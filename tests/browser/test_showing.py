import pytest
from playwright.sync_api import expect

from tests.journal.desk import now, path_of, write

pytestmark = pytest.mark.browser


def test_a_page_is_ticked_glanced_at_revealed_and_shown_to_someone_who_is_typing(open_tab, gm, player):
    write(gm, "Inn", "Dry beds.")
    notes = "Odo breeds them.\n\nThere is a king."
    quest = write(gm, "Rats", "- [ ] Ask at the [[Inn]]\n- [ ] Set traps", kind="quest", gm_notes=notes)
    laptop, phone = open_tab(gm, path_of(quest)), open_tab(player, "party/", phone=True)

    with laptop.page.expect_response("**/tick/"):
        laptop.page.get_by_label("Set traps").check()
    assert now(quest).text.endswith("- [x] Set traps")
    laptop.page.get_by_role("link", name="Inn").focus()
    expect(laptop.page.get_by_role("tooltip")).to_contain_text("Dry beds.")
    laptop.tap("Reveal a secret")
    laptop.tap("Reveal", laptop.dialog)

    box, shown = phone.page.get_by_label("A note for the chronicle"), phone.page.locator("#shown")
    box.fill("We go")
    box.evaluate("box => box.scrollIntoView() || scrollBy(0, box.getBoundingClientRect().top - 640)")
    laptop.tap("Show the table")
    laptop.tap("Show the page")
    expect(shown).to_contain_text("Rats")
    assert abs(shown.bounding_box()["y"] - box.bounding_box()["y"]) > 100
    phone.page.keyboard.type(" north")
    expect(box).to_have_value("We go north")
    expect(shown.get_by_text("Odo breeds them.")).to_be_hidden()
    shown.locator("summary").click()
    expect(shown.get_by_text("Odo breeds them.")).to_be_visible()
    expect(shown).not_to_contain_text("king")
    laptop.tap("Stop showing")
    expect(shown).to_be_hidden()
