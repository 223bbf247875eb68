"""Players see only what a dose seems, until it is examined or used."""

import json

import pytest

from herbarium.models import Area
from herbarium.topics import save_herb
from tests.archive.story import exported, imported, tables_in
from tests.seat import Seat


def doses(seat, name="Ann"):
    return seat.character(name).doses


def everything(seat):
    ann = seat.character("Ann")
    about = {"who": ann, "dose": ann.doses[0]}
    pages = [seat.page(path) for path in ("", "chronicle/", "calendar/", f"characters/{ann.pk}/")]
    pages += [seat.page(f"do/{slug}/", **about) for slug in ("identify", "try_dose", "give_dose")]
    pages += [
        seat.send(f"outlook/preview/{slug}/", by=ann, **about).text for slug in ("identify", "try_dose")
    ]
    return " ".join([*pages, json.dumps(tables_in(exported(seat)))])


@pytest.fixture
def unknown(gm, ann):
    gm.do(
        "add_dose", who=ann, kind="special", name="Kingsleaf", effect="It wakes.", count=2, look="grey fronds"
    )
    return doses(gm)[0]


@pytest.fixture
def mistaken(gm, ann):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush", here=True)
    gm.do("forage", by=ann, area=gm.party.all(Area)[0], kind="clotting", name="Reed", dice="90")
    gm.do("mistake_find", who=ann, dose=doses(gm)[0], kind="weed")
    return doses(gm)[0]


def test_players_have_only_the_look_wherever_it_goes(gm, player, ann, unknown):
    player.do("give_dose", who=ann, dose=unknown, to="party", count=1)
    theirs = everything(player)
    assert "unidentified herb (grey fronds)" in theirs
    assert [word for word in ("Kingsleaf", "It wakes", "fresh special") if word in theirs] == []
    assert [("<mark>" in seat.page("search/", q="Kingsleaf")) for seat in (gm, player)] == [True, False]
    assert "Really 1 × Kingsleaf" in gm.page(f"characters/{ann.pk}/")
    assert doses(imported(exported(gm)))[0].true_name == "Kingsleaf"
    assert doses(imported(exported(player)))[0].look == "grey fronds"


def test_examining_takes_a_roll_a_day_and_undo_hides_it_again(gm, player, ann, unknown):
    gm.do("identify", who=ann, dose=unknown, by=ann, modifier=-100, dice="50")
    assert "tomorrow" in player.refused("identify", who=ann, dose=unknown, by=ann)
    gm.rest("1d")
    event = gm.do("identify", who=ann, dose=unknown, by=ann, dice="90")
    assert [(one.name, one.kind, one.look) for one in doses(gm)] == [("Kingsleaf", "special", "")] * 2
    assert "Kingsleaf" in player.told()
    gm.undo(event)
    assert "Kingsleaf" not in everything(player)


def test_trying_uses_one_dose_and_no_player_can_take_it_back(gm, player, ann, unknown):
    event = player.do("try_dose", who=ann, dose=unknown)
    assert "It wakes." in player.told()
    player.undo(event)
    assert [one.name for one in doses(gm)] == ["Kingsleaf"]


def test_a_hidden_herb_is_handed_out_only_by_its_look(gm, player, ann):
    herb = save_herb(gm.member, name="Moonwort", kind="mending", hidden=True)
    assert "is hidden" in gm.refused("add_dose", who=ann, herb=herb, count=1)
    gm.do("add_dose", who=ann, herb=herb, count=1, look="a pale frond")
    assert "Moonwort" not in everything(player) + player.page("do/add_dose/", who=ann)
    gm.do("reveal_dose", who=ann, dose=doses(gm)[0])
    assert doses(gm)[0].herb_id == herb.pk


def test_a_mistaken_find_passes_for_what_was_sought_until_it_is_used(gm, player, ann, mistaken):
    gm.do("bleed", who=ann, rate=1)
    stanching = {"who": ann, "by": ann, "with": "clotting"}
    assert "weed" not in everything(player) + player.send("outlook/preview/stanch/", **stanching).text
    player.do("stanch", **stanching)
    assert "is really useless weed" in player.told()
    assert (gm.patient("Ann").flowing, doses(gm)) == (1, [])


def test_a_mistaken_find_makes_no_salve(gm, player, ann):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush", here=True)
    gm.do("forage", by=ann, area=gm.party.all(Area)[0], kind="clotting", conserved=True, dice="90")
    gm.do("mistake_find", who=ann, dose=doses(gm)[0], kind="mending")
    player.do("craft", who=ann, item="salve")
    assert (gm.character("Ann").carries("salve"), doses(gm)) == (0, [])


def test_a_mistaken_find_is_left_alone_by_a_treatment_that_spends_something_else(gm, ann, bo, mistaken):
    gm.do("bleed", who=ann, rate=1)
    gm.do("stanch", who=ann, by=bo, **{"with": "bandage"})
    assert (gm.patient("Ann").flowing, doses(gm)[0].is_mistaken) == (0, True)


def test_examining_throws_a_weed_away(gm, ann, mistaken):
    gm.do("identify", who=ann, dose=mistaken, by=ann, dice="90")
    assert doses(gm) == []


@pytest.mark.parametrize(("really", "dice", "aided"), [("weed", "", 0), ("mending", "8", 1)])
def test_under_battleaxe_a_mistaken_find_works_only_if_it_is_of_the_same_kind(db, really, dice, aided):
    gm = Seat.as_gm("battleaxe")
    gm.do("new_character", name="Ann", height="170 cm", herbalism=9)
    ann = gm.character("Ann")
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush", here=True)
    gm.do("forage", by=ann, area=gm.party.all(Area)[0], kind="mending", name="Reed", dice="6 7")
    gm.do("mistake_find", who=ann, dose=doses(gm)[0], kind=really)
    gm.do("hit", who=ann, damage=15)
    gm.do("scene", scene="safe")
    gm.do("first_aid", who=ann, by=ann, modifier=10, dice=dice)
    assert (gm.told().count("First aid gives Ann back"), doses(gm)) == (aided, [])
