import pytest

from health.models import Encounter
from herbarium.models import Area
from tests.seat import Seat

HOUNDS = {"darkmaster": {"hp": 37}, "battleaxe": {"wounds": 37, "height": "30 in"}}


@pytest.fixture(params=HOUNDS)
def gm(db, request):
    gm = Seat.as_gm(request.param)
    gm.edit("creature", name="Fen hound", **HOUNDS[request.param])
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="normal")
    gm.do("encounter", name="The pack", area=gm.party.all(Area)[0], creature_0="Fen hound", count_0=3)
    return gm


def the_pack(gm):
    return gm.party.all(Encounter)[0]


def own_creature(gm):
    return gm.get("bestiary/").context["creatures"][0][2]


@pytest.mark.parametrize("hidden", [False, True])
def test_one_tap_brings_an_encounter_on_and_one_undo_takes_it_off(gm, player, hidden):
    before = gm.state()
    event = gm.do("bring_on", encounter=the_pack(gm), hidden=hidden)
    assert [(one.name, one.hidden) for one in gm.party.characters] == [
        (f"Fen hound {number}", hidden) for number in (1, 2, 3)
    ]
    assert "/37" in gm.page() and (gm.campaign.scene == "fight") != hidden
    seen = player.page() + player.page("chronicle/")
    assert "The pack" not in seen and ("Fen hound" in seen) != hidden
    gm.undo(event)
    assert gm.state() == before


def test_the_table_offers_an_encounter_at_its_place_until_it_is_met(gm):
    Area.objects.update(here=False)
    assert "do/bring_on/" not in gm.page()
    Area.objects.update(here=True)
    assert "do/bring_on/" in gm.page()
    gm.do("bring_on", encounter=the_pack(gm))
    assert "do/bring_on/" not in gm.page() and "do/bring_on/" in gm.page("bestiary/")


def test_an_encounter_follows_a_new_name_and_names_a_creature_that_is_gone(gm):
    gm.edit("creature", creature=own_creature(gm), name="Bog hound")
    assert the_pack(gm).cast == "3 × Bog hound"
    gm.edit("creature", creature=own_creature(gm), remove=True)
    assert "no longer has Bog hound" in gm.refused("bring_on", encounter=the_pack(gm))


def test_the_bestiary_is_searched_by_name(gm):
    assert "<h3>Fen hound" in gm.page("bestiary/", named="HOUND")
    assert "<h3>Fen hound" not in gm.page("bestiary/", named="cat")


def test_search_finds_creatures_and_encounters_for_the_gm_alone(gm, player):
    def found(seat):
        return [(hit.label, hit.title) for hit in seat.get("search/", q="HOUND fen").context["hits"]]

    assert found(gm)[:2] == [("Encounter", "The pack"), ("Creature", "Fen hound")]
    assert not found(player)
