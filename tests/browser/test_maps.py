import pytest
from playwright.sync_api import expect

from herbarium.models import Area, Map, Pin
from tests.sample import sample_gm

pytestmark = pytest.mark.browser


def test_a_map_is_pinned_followed_live_and_read_without_javascript(open_tab):
    gm = sample_gm("darkmaster")
    address, player = Map.objects.exclude(km_across=None).get().get_absolute_url(), gm.invite()
    laptop, phone = open_tab(gm, address), open_tab(player, address, phone=True)
    expect(laptop.page.locator(".pin .veiled")).to_have_text("The Lantern Man")
    assert laptop.faults() + phone.faults() == []

    laptop.tap("Add a pin")
    frame, picture = laptop.page.locator("#map"), laptop.page.locator("#map img").bounding_box()
    laptop.page.mouse.click(picture["x"] + picture["width"] * 0.75, picture["y"] + picture["height"] * 0.25)
    laptop.fill(name="Wolf Tor", new=True)
    laptop.tap("Pin it")
    expect(frame.get_by_text("Wolf Tor")).to_be_visible()
    assert Pin.objects.values_list("x", "y").latest("pk") == pytest.approx((7500, 2500), abs=30)

    gm.do("arrive", area=Area.objects.get(name="Wolf Tor"))
    expect(phone.page.locator(".pin .here")).to_have_text("Wolf Tor")
    frame.press("+")
    expect(frame.locator(".leaflet-control-zoom-out")).to_have_attribute("aria-disabled", "false")
    phone.page.locator(".pin").get_by_text("Eelbank Ferry").tap()
    expect(phone.page.locator(".pin").get_by_text("Mother Teasel")).to_be_visible()

    plain = open_tab(player, address, java_script_enabled=False)
    expect(plain.page.locator("#map svg")).to_be_visible()
    expect(plain.page.locator("#pins")).to_contain_text("The Old Weald → Wolf Tor")
