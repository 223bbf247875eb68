from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.archive.story import zipped
from tests.herbarium.test_herb_lists import CLEAN
from tests.pictures.files import picture_bytes

pytestmark = pytest.mark.browser


def send(tab, button, data):
    tab.page.set_input_files("[type=file]", {"name": "file", "mimeType": "text/plain", "buffer": data})
    tab.tap(button, tab.page.locator("main"))
    tab.page.wait_for_load_state()


def test_a_gm_fills_a_campaign_and_moves_it_on_a_phone(open_tab, gm, ann):
    tab = open_tab(gm, f"characters/{ann.pk}/portrait/", phone=True)
    main = tab.page.locator("main")
    send(tab, "Save", picture_bytes())
    expect(main.locator(".portrait")).to_have_js_property("naturalWidth", 30)

    tab.page.goto(f"{gm.url}herbs/list/")
    send(tab, "Preview", f"{CLEAN},Tasty\n".encode())
    expect(main).to_contain_text("Row 6")
    assert not tab.faults()
    tab.tap("Add 4 herbs")
    expect(main).to_contain_text("Added 4 herbs")

    tab.page.goto(f"{gm.url}bring-notes/")
    assert not tab.faults()
    send(tab, "Bring them in", zipped({"Mill.md": "By the river.", f"Vault/{'long' * 30}.pdf": ""}))
    expect(main).to_contain_text("Brought in 1 page")
    assert not tab.faults()

    tab.page.goto(f"{gm.url}export/")
    assert not tab.faults()
    with tab.page.expect_download() as download:
        tab.tap("Download the zip")
    tab.page.goto(f"{gm.url}delete/")
    assert not tab.faults()
    tab.fill(name="The Long Road")
    tab.tap("Delete the campaign")
    expect(main).to_contain_text("kept until")
    assert not tab.faults()

    tab.tap("Import a campaign")
    send(tab, "Import", Path(download.value.path()).read_bytes())
    expect(tab.card("Ann").locator(".portrait")).to_have_js_property("naturalWidth", 30)
