"""A herb's page tells who first found it and whom it has helped, as far as the reader may know."""

import pytest

from herbarium.models import Area
from herbarium.topics import save_herb
from tests.archive.story import exported, imported


@pytest.fixture
def fen(gm):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush", here=True)
    return gm.party.all(Area)[0]


@pytest.fixture
def reed(gm):
    return save_herb(gm.member, name="Reed", kind="clotting")


def record(seat, herb):
    found = seat.get(f"herbs/{herb.pk}/").context["record"]
    first = found.first and (str(found.first.who), str(found.first.place))
    return first, [(one.who.name, one.times) for one in found.helped]


def stanch(gm, who, by, herb):
    gm.do("add_dose", who=by, herb=herb, count=1)
    gm.do("bleed", who=who, rate=1)
    return gm.do("stanch", who=who, by=by, **{"with": "clotting"})


def test_the_first_find_is_the_first_that_stands(gm, player, ann, bo, fen, reed):
    gm.undo(gm.do("forage", by=bo, area=fen, herb=reed, dice="90"))
    assert record(player, reed) == (None, [])
    gm.do("forage", by=ann, area=fen, herb=reed, dice="90")
    gm.do("forage", by=bo, area=fen, herb=reed, dice="90")
    assert record(player, reed) == record(gm, reed) == (("Ann", "Fen"), [])


def test_it_helps_the_patient_and_not_the_healer_through_undo_a_rename_and_a_move(gm, player, ann, bo, reed):
    stanch(gm, ann, bo, reed)
    second = stanch(gm, ann, bo, reed)
    save_herb(gm.member, reed, name="Sedge")
    assert record(player, reed) == (None, [("Ann", 2)])
    gm.undo(second)
    assert record(player, reed) == (None, [("Ann", 1)])
    assert "It has helped Ann." in imported(exported(gm)).page("herbs/booklet/")


def test_players_and_their_booklet_have_nothing_of_a_hidden_character(gm, player, bo, fen, reed):
    gm.do("new_character", name="Spy", body=50, hidden=True)
    spy = gm.character("Spy")
    gm.do("forage", by=spy, area=fen, herb=reed, dice="90")
    stanch(gm, spy, bo, reed)
    assert record(gm, reed) == (("Spy", "Fen"), [("Spy", 1)])
    assert record(player, reed) == (None, [])
    assert "Spy" not in gm.page("herbs/booklet/")
