import pytest

from herbarium.models import Herb
from herbarium.shared_pack import shared_contents
from tests.seat import Seat
from tests.world import SHEETS


def shared(seat):
    return {str(thing): (key, count) for key, (thing, count) in shared_contents(seat.party).items()}


@pytest.mark.parametrize("ruleset", ["darkmaster", "battleaxe"])
def test_things_and_herbs_pass_through_the_party_s_pack(db, ruleset):
    gm = Seat.as_gm(ruleset)
    player = gm.invite()
    gm.do("new_character", name="Bo", **SHEETS[ruleset])
    player.do("new_character", name="Ann", **SHEETS[ruleset])
    gm.do("add_dose", who=gm.character("Bo"), kind="mending", count=2, age="6d")
    bo, ann = gm.party.characters
    gm.do("give_dose", who=bo, dose=bo.doses[0], to="party", count=2)
    gm.do("add_loot", name="Silver cup", count=3)
    before, cups = gm.state(), shared(gm)["Silver cup"][0]
    assert "not yours" in player.refused("take_loot", what=cups, by=bo)
    assert "only 3" in player.refused("take_loot", what=cups, by=ann, count=4)
    taken = player.do("take_loot", what=cups, by=ann)
    assert [(item.name, item.count) for item in gm.character("Ann").items] == [("Silver cup", 3)]
    player.undo(taken)
    assert gm.state() == before
    gm.rest("1d")
    player.do("take_loot", what=shared(gm)["wilted mending herb"][0], by=ann, count=1)
    assert [dose.wilted for dose in gm.character("Ann").doses] == [True]
    assert "1 × wilted mending herb" in player.page("characters/")


def test_a_known_herb_that_is_typed_as_loot_becomes_doses(gm, ann):
    Herb.objects.create(campaign=gm.campaign, name="Knitreed", kind="mending")
    gm.do("add_loot", name="knitreed", count=2)
    gm.do("take_loot", what=shared(gm)["Knitreed (fresh mending herb)"][0], by=ann)
    assert [dose.kind for dose in gm.character("Ann").doses] == ["mending", "mending"]


def test_one_who_is_apart_cannot_reach_it(gm):
    gm.do("new_character", name="Bo", body=50)
    gm.do("add_loot", name="Rope", count=1)
    gm.do("add_item", who=gm.character("Bo"), name="Lamp", count=1)
    gm.edit("place", who=(bo := gm.character("Bo")), place="apart")
    assert "not with the party" in gm.refused("take_loot", what=shared(gm)["Rope"][0], by=bo)
    assert "not with the party" in gm.refused("give_item", who=bo, item=bo.items[0], to="party", count=1)
