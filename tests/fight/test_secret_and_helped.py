"""Spells, Battle-axe treatments and examining, made in secret or with help."""

import pytest

from campaign.chronicle.undo import offers_to
from tests.seat import Seat


def only_the_gm_reads(gm, player, event):
    assert player.told() == f"{player.member} makes a roll that only the GM sees."
    assert not offers_to(event, player.member)
    return gm.told()


@pytest.fixture
def unknown(gm, ann):
    gm.do("add_dose", who=ann, kind="special", name="Kingsleaf", effect="It wakes.", count=1, look="fronds")
    return gm.character("Ann").doses[0]


def test_a_spell_cast_in_secret_works_and_costs_its_points(gm, player, ann):
    player.edit("edit_sheet", who=ann, mp_bonus=8)
    player.do("spell", who=ann, name="Clot", lore="healing", cost=3, effect="clot", amount="4")
    gm.do("bleed", who=ann, rate=3)
    cast = player.do("cast", spell=gm.patient("Ann").spells[0], who=ann, dice="60", secret=True)
    assert "Clot" in only_the_gm_reads(gm, player, cast)
    assert (gm.patient("Ann").wounds, gm.patient("Ann").mp) == ([], 5)


def test_in_battleaxe_a_treatment_can_be_secret_unless_it_passes_time(db):
    gm = Seat.as_gm("battleaxe")
    player = gm.invite()
    player.do("new_character", name="Pim", height="66 in", hero_points=1)
    pim = gm.character("Pim")
    gm.do("add_dose", who=pim, kind="mending", count=2)
    gm.do("hit", who=pim, damage=15)
    assert 'name="dice"' in (form := gm.page("do/first_aid/", who=pim)) and "In secret" not in form
    tending = player.edit("tend", who=pim, by=pim, dice="1", secret=True)
    assert "Herbalism" in only_the_gm_reads(gm, player, tending)


def test_a_herb_can_be_examined_in_secret(gm, player, ann, unknown):
    looking = player.do("identify", who=ann, dose=unknown, by=ann, dice="10", secret=True)
    assert "d100 10" in only_the_gm_reads(gm, player, looking)


@pytest.mark.parametrize(("is_helped", "look"), [(False, "fronds"), (True, "")])
def test_help_can_tell_what_a_herb_is(gm, player, ann, bo, unknown, is_helped, look):
    given = {"helpers": [bo], "dice": "90 20"} if is_helped else {"dice": "20"}
    player.do("identify", who=ann, dose=unknown, by=ann, **given)
    assert gm.character("Ann").doses[0].look == look
