import pytest

from campaign.models.rulesets import RULESETS
from tests.world import MARKER, World

pytestmark = pytest.mark.browser


def printed(tab):
    tab.page.emulate_media(media="print")
    tab.page.locator("main details").evaluate_all("all => all.forEach(one => one.open = true)")
    return tab.page.inner_text("body")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_gm_prints_a_sheet_as_its_player_does(open_tab, ruleset):
    world = World(ruleset)
    world.hide_things()
    if ruleset == "darkmaster":
        world.poison_in_secret()
    gm, player = (
        open_tab(seat, f"characters/{world.shown['character_id']}/") for seat in (world.gm, world.player)
    )
    assert MARKER in gm.page.inner_text("main") and "unknown poison" not in gm.page.inner_text("main")
    assert printed(gm) == printed(player)


def test_a_printed_sheet_does_not_say_that_the_dead_will_rise(open_tab, gm, ann):
    gm.do("soul_damage", who=ann, hp=500)
    gm.edit("rest", time="30d", scene="safe")
    tab = open_tab(gm, f"characters/{ann.pk}/")
    assert "Rises as undead" in tab.page.inner_text("main")
    assert "undead" not in printed(tab)
