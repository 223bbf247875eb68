"""Harm that is already under way, and the GM's corrections."""

import pytest

from campaign.time.clock import DAY, read_span
from health.battleaxe.columns import KEYS

LOST = {"breather": 5, "tired": 3, "hour": 3, "day": 4, "wound": 1, "life": 1}
TIMES = {"tired": "2 minutes", "hour": "25 minutes", "day": "9 hours", "wound": "3 days", "life": "11d 4h"}


def rest(gm, rounds, **fields):
    gm.do("rest", time=f"{rounds}r", scene="safe", activity="rest", **fields)


@pytest.mark.parametrize("key", TIMES)
def test_each_timer_ends_when_it_was_said_to(gm, frank, key):
    event = gm.edit("correct", who=frank, **LOST, **{f"{key}_in": time for key, time in TIMES.items()})
    assert event.faces == []
    rest(gm, read_span(TIMES[key]) - 1)
    assert gm.patient("Frank").lost[KEYS.index(key)] == LOST[key]
    rest(gm, 1)
    assert gm.patient("Frank").lost[KEYS.index(key)] == LOST[key] - 1


def test_dying_ends_when_it_was_said_to(gm, frank):
    assert gm.edit("correct", who=frank, wound=6, life=6, dying="12 minutes", beyond_magic=True).faces == []
    rest(gm, 71)
    assert {"dying", "beyond_magic"} <= gm.patient("Frank").conditions
    rest(gm, 1)
    assert gm.character("Frank").dead


def test_the_monthly_check_and_tending_come_when_they_were_said_to(gm, frank):
    gm.edit("correct", who=frank, wound=6, wound_in="1d", wound_tending="tended", check_in="2d")
    rest(gm, 2 * DAY - 1)
    assert gm.patient("Frank").lost[4] == 4
    rest(gm, 1, dice="5 5")
    assert gm.patient("Frank").lost[4] == 2


def test_first_aid_stays_open_as_long_as_it_was_said_to(gm, frank, ida):
    gm.edit("correct", who=frank, wound=3)
    gm.edit("note_hurt", who=frank, hurt=gm.patient("Frank").hurts[0], aid_left="10 rounds")
    rest(gm, 9)
    assert gm.patient("Frank").blow_to_aid
    rest(gm, 1)
    assert "none waiting" in gm.refused("first_aid", who=frank, by=ida)


def test_wounds_entered_alone_bring_their_locks(gm, frank):
    gm.edit("correct", who=frank, wound=6, life=1)
    assert gm.patient("Frank").left == [4, 2, 1, 0, 0, 6]


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ({"wound": 7}, "from 0 to 6"),
        ({"wound": 3, "day": 1}, "lock 3 here"),
        ({"wound": 1, "wound_in": "8 days"}, "at most 7 days"),
        ({"hour_in": "5 minutes"}, "nothing to time"),
        ({"dying": "5 minutes"}, "death’s door"),
        ({"life": 6, "beyond_magic": True}, "bleeding to death"),
        ({"life_tending": "tended"}, "No Life point"),
        ({}, "Nothing was changed"),
    ],
)
def test_figures_that_the_rules_could_not_reach_are_refused(gm, frank, edits, reason):
    assert reason in gm.refused("correct", **gm.filled("correct", who=frank, **edits))


def test_a_correction_leaves_alone_what_changed_while_it_was_open(gm, frank):
    form = gm.filled("correct", who=frank, prone=True)
    gm.do("hit", who=frank, damage=4)
    gm.do("correct", **form)
    assert (gm.patient("Frank").lost[0], gm.patient("Frank").prone) == (4, True)


def test_only_the_gm_corrects(player, frank):
    assert player.refused("correct", who=frank, wound=0) == "403"


def test_the_revived_stand_at_deaths_door_and_heal_from_there(gm, frank):
    gm.do("hit", who=frank, damage=99)
    gm.do("revive", who=frank)
    assert gm.patient("Frank").conditions == {"deaths_door", "wounded", "exhausted"}
    gm.do("heal", who=frank, life=9, wound=9, stamina=99)
    assert (gm.patient("Frank").is_hurt, gm.patient("Frank").hurts[0].points) == (False, "")


def test_one_who_bled_to_death_does_not_do_so_again_when_revived(gm, frank):
    gm.edit("correct", who=frank, life=6, dying="1 round")
    rest(gm, 1)
    gm.do("revive", who=frank)
    rest(gm, DAY)
    assert not gm.character("Frank").dead
