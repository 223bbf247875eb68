import shutil

import pytest
from marionette_driver.keys import Keys

from campaign.journal.saving import create_entry
from herbarium.maps.sample import FERRY, VALE, draw
from herbarium.models import Map, Pin
from tests.browser.firefox import Firefox
from tests.seat import Seat

pytestmark = pytest.mark.browser
PASSWORD = "a long walk to the fens"


@pytest.fixture
def firefox(server, tmp_path):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("No firefox-esr on PATH.")
    firefox = Firefox(program, str(tmp_path))
    yield firefox
    firefox.close()


def test_the_main_flows(firefox, server, gm, ann, bo):
    user, server = gm.member.user, server.replace("localhost", "127.0.0.1")
    user.set_password(PASSWORD)
    user.save()
    gm = Seat(gm.member)
    gm.do("wield", who=ann, weapon="Longsword")
    gm.do("add_foes", creature="Orc Soldier", name="Orc", count=1)
    gm.do("scene", scene="fight")
    firefox.driver.navigate(server + gm.url)
    firefox.fill(username=user.username, password=PASSWORD + Keys.ENTER)

    firefox.tap("Harm Ann")
    firefox.submit(harm="20 b3")
    firefox.find(".fighters", "40/60")
    firefox.find(f"a[href$='attack/?by={ann.pk}']").click()
    firefox.find("#dialog form")
    firefox.submit(dice="10")
    firefox.find("#result", "Longsword")

    # The page learns of these by its own polling.
    gm.do("clear_foes")
    gm.do("scene", scene="safe")
    firefox.tap("Treat", "#party")
    firefox.submit(dice="90")
    firefox.find("#result", "stopped for good")
    firefox.tap("Rest", "#clock")
    firefox.submit(time="3 days")
    firefox.find("#party", "60/60")
    firefox.tap("Undo", "#events")
    firefox.find("#party", "40/60")

    firefox.driver.navigate(f"{server}{gm.url}journal/new/")
    firefox.fill(name="The ford", text="With [[An")
    firefox.find("[role=option]", "Ann")
    firefox.find("#editor textarea").send_keys(Keys.ENTER)
    firefox.tap("Save", "#editor")
    firefox.find(".prose a.wiki", "Ann")

    create_entry(gm.member, FERRY, "Nine roofs.", kind="place")
    draw(gm.member)
    firefox.driver.navigate(server + Map.objects.get(area__name=VALE).get_absolute_url())
    firefox.tap("Add a pin")
    picture, mouse = firefox.find("#map img"), firefox.driver.actions.sequence("pointer", "mouse")
    mouse.pointer_move(int(picture.rect["width"] / 4), 0, origin=picture).click().perform()
    firefox.fill(name="The ford")
    firefox.tap("Pin it")
    firefox.find("#map .pin", "The ford")
    assert Pin.objects.values_list("x", "y").latest("pk") == pytest.approx((7500, 5000), abs=30)
    firefox.tap("+", "#map")
    firefox.find(".leaflet-control-zoom-out[aria-disabled=false]")
