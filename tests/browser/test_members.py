import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_player_joins_on_a_phone_and_the_gm_sees_them_arrive(open_tab, gm):
    host = open_tab(gm, "members/", phone=True)
    host.tap("Invite players")
    host.tap("Copy the link")
    expect(host.page.get_by_role("button", name="Copied")).to_be_visible()
    assert host.page.get_by_alt_text("QR code").evaluate("image => image.decode().then(() => true)")
    assert not host.faults()

    guest = open_tab(phone=True)
    guest.page.goto(host.page.locator(".invitation .link").inner_text())
    assert not guest.faults()
    guest.fill(username="Wren", new_password="yarrow and salt", again="yarrow and salt")
    with guest.page.expect_request(lambda request: request.method == "POST") as sent:
        guest.tap("Create an account")
    assert "key" not in sent.value.header_value("referer")
    expect(guest.page.get_by_text("Welcome to The Long Road, Wren.")).to_be_visible()
    expect(host.page.locator("#members")).to_contain_text("Wren")

    guest.tap("Menu")
    guest.tap("Your account")
    assert not guest.faults()
    guest.tap("Menu")
    guest.tap("Sign out")
    assert not guest.faults()
    guest.fill(username="wren ", password="yarrow and salt")
    guest.tap("Sign in")
    expect(guest.page.get_by_role("link", name="The Long Road")).to_be_visible()
