import pytest

from herbarium.models import SharedDose
from herbarium.shared_pack import shared_contents
from tests.outlook.looking import preview, read
from tests.seat import Seat


def shared(seat):
    return [(str(thing), count) for thing, count in shared_contents(seat.party).values()]


def share_herb(gm, character, kind, count=1):
    gm.do("add_dose", who=character, kind=kind, count=count)
    gm.do("give_dose", who=character, dose=gm.character(character.name).doses[0], to="party", count=count)


def test_a_kit_in_the_partys_pack_treats_and_undo_puts_it_back(gm, player, ann):
    gm.do("injure", who=ann, penalty=30, name="arm")
    assert "Nobody here carries" in read(player, "outlook/needs/")
    gm.do("add_loot", name="Healer’s Kit", count=1)
    assert "do/treat_injury/" in player.page("outlook/needs/")
    assert "Healer’s Kit use: 3 in the party’s pack" in read(player, "do/treat_injury/", who=ann)
    treated = player.edit("treat_injury", who=ann, dice="90")
    assert "from the party’s pack: 2 left" in player.told()
    assert shared(gm) == [("Healer’s Kit use", 2)]
    gm.undo(treated)
    assert shared(gm) == [("Healer’s Kit use", 3)]


def test_the_partys_pack_comes_after_the_healers_and_the_patients(gm, ann, bo):
    gm.do("injure", who=ann, penalty=30, treated=True)
    share_herb(gm, ann, "mending", 2)
    for one in (ann, bo):
        gm.do("add_dose", who=one, kind="mending", count=1)
    assert "doses=4" in gm.page("outlook/needs/")
    assert "only 4 in the packs of Bo and Ann, counting" in gm.refused(
        "mend", **gm.filled("mend", who=ann) | {"by": bo, "doses": 5}
    )
    gm.edit("mend", who=ann, by=bo, doses=3)
    assert [len(one.doses) for one in gm.party.characters] == [0, 0]
    assert shared(gm) == [("fresh mending herb", 1)]


@pytest.mark.parametrize("away", ["apart", "foe"])
def test_it_is_out_of_reach_of_foes_and_those_apart(gm, ann, away):
    gm.do("add_loot", name="Bandage", count=1)
    if away == "foe":
        gm.do("add_foes", name="Orc", hp=30, count=1)
    else:
        gm.edit("place", who=ann, place="apart", scene="safe")
    hurt = gm.party.characters[-1]
    gm.do("bleed", who=hurt, rate=2)
    assert gm.refused("stanch", who=hurt, by=hurt, **{"with": "bandage"})


def test_a_mistaken_dose_there_is_found_out_only_when_it_is_used(gm, player, ann):
    gm.do("bleed", who=ann, rate=2)
    share_herb(gm, ann, "clotting")
    values = {"who": ann, "by": ann, "with": "clotting"}
    genuine = preview(player, "stanch", **values)
    SharedDose.objects.update(true_kind="weed")
    assert preview(player, "stanch", **values) == genuine
    player.do("stanch", **values)
    assert "does no good" in player.told()
    assert (shared(gm), gm.patient("Ann").flowing) == ([], 2)


def test_a_battleaxe_herbalist_draws_on_it_too(db):
    gm = Seat.as_gm("battleaxe")
    gm.do("new_character", name="Cy", height="66 in")
    cy = gm.character("Cy")
    gm.edit("correct", who=cy, wound=3)
    share_herb(gm, cy, "mending")
    assert "do/tend/" in gm.page("outlook/needs/")
    gm.edit("tend", who=cy)
    assert ("from the party’s pack" in gm.told(), shared(gm)) == (True, [])
