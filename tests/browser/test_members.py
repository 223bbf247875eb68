import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def is_usable(tab):
    assert not tab.scrolls_sideways()
    found = Axe().run(tab.page)
    assert not found.violations_count, found.generate_report()


def test_a_player_joins_on_a_phone_and_the_gm_sees_them_arrive(open_tab, gm):
    host = open_tab(gm, "members/", phone=True)
    host.tap("Invite players")
    host.tap("Copy the link")
    expect(host.page.get_by_role("button", name="Copied")).to_be_visible()
    assert host.page.get_by_alt_text("QR code").evaluate("image => image.decode().then(() => true)")
    is_usable(host)

    guest = open_tab(phone=True)
    guest.page.goto(host.page.locator(".invitation .link").inner_text())
    is_usable(guest)
    guest.fill(username="Wren", new_password="yarrow and salt", again="yarrow and salt")
    with guest.page.expect_request(lambda request: request.method == "POST") as sent:
        guest.tap("Create an account")
    assert "key" not in sent.value.header_value("referer")
    expect(guest.page.get_by_text("Welcome to The Long Road, Wren.")).to_be_visible()
    expect(host.page.locator("#members")).to_contain_text("Wren")

    guest.tap("Menu")
    guest.tap("Your account")
    is_usable(guest)
    guest.tap("Menu")
    guest.tap("Sign out")
    is_usable(guest)
    guest.fill(username="wren ", password="yarrow and salt")
    guest.tap("Sign in")
    expect(guest.page.get_by_role("link", name="The Long Road")).to_be_visible()
