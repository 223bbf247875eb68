"""First aid passes ten minutes, and is the one way in which any player can move the clock."""

import pytest

from tests.chronicle.correction import correct


@pytest.fixture
def aid(gm, frank, ida):
    gm.do("hit", who=frank, damage=18)
    return {"who": frank, "by": ida}


@pytest.fixture
def spy(gm):
    """Hidden, and at death's door."""
    gm.do("new_character", name="Spy", height="66 in", hidden=True)
    gm.do("hit", who=gm.character("Spy"), damage=21)
    return gm.character("Spy")


def test_a_player_may_not_spend_ten_minutes_in_which_a_companion_would_die(gm, other_player, frank, aid):
    gm.do("hit", who=frank, damage=9)
    gm.edit("correct", who=frank, dying="10 minutes")
    assert "Frank would die before it is done" in other_player.refused("first_aid", **aid)


def test_nor_ones_that_would_kill_someone_hidden_and_they_are_not_told_why(gm, other_player, aid, spy):
    gm.edit("correct", who=spy, dying="5 minutes")
    assert "Only the GM" not in other_player.page("do/first_aid/", who=aid["who"])
    assert "Only the GM" not in other_player.post("first_aid", **aid, preview=True).text
    assert other_player.refused("first_aid", **aid) == "Only the GM can let ten minutes pass just now."


def test_a_player_who_is_apart_cannot_pass_ten_minutes_of_others_fight(gm, other_player, frank, ida, aid):
    gm.do("new_character", name="Cy", height="6 ft")
    for one in (frank, ida):
        gm.edit("place", who=one, place="apart", scene="safe")
    gm.do("scene", scene="fight")
    assert "A fight is going on" in other_player.refused("first_aid", **aid)
    gm.do("first_aid", **aid)


def test_a_player_cannot_pass_ten_minutes_of_a_chase(other_player, aid, chase):
    chase()
    assert "A chase is under way" in other_player.refused("first_aid", **aid)


def test_a_reminder_stops_the_ten_minutes_and_stays_secret(gm, other_player, aid):
    start = gm.campaign.clock
    gm.edit("remind", text="Ambush", after="4 minutes")
    other_player.do("first_aid", **aid)
    assert gm.campaign.clock - start == 24
    assert ("Ambush" in gm.told(), "Ambush" in other_player.told()) == (True, False)


def test_first_aid_corrected_to_another_healer_keeps_its_dice(gm, frank, aid):
    gm.do("add_dose", who=frank, kind="mending", count=1)
    event = gm.do("first_aid", **aid, dice="7 8")
    correct(gm, event, by=frank)
    event.refresh_from_db()
    assert event.faces == [["battleaxe.check(,Herbalism,Frank)", 8, 7, True]]


@pytest.mark.parametrize("away", ["by", "who"])
def test_no_aid_passes_between_the_party_and_one_who_is_apart(gm, other_player, aid, away):
    gm.edit("place", who=aid[away], place="apart", scene="safe")
    assert f"{aid[away]} is apart from" in gm.refused("first_aid", **aid)
    assert "no character with Frank" in other_player.page("do/first_aid/", who=aid["who"])
