"""A form that was opened earlier changes only what was typed into it."""

from health.darkmaster.afflictions.models.affliction import Affliction
from herbarium.models import Area


def test_renaming_a_month_does_not_put_the_date_back(gm):
    opened = gm.filled("calendar", name_0="Narwain")
    gm.do("rest", time="10d", scene="safe", activity="rest")
    gm.do("calendar", **opened)
    assert "11 Narwain 1" in gm.page()


def test_an_affliction_keeps_another_gms_change(gm):
    adder = gm.party.all(Affliction)[0]
    opened = gm.filled("edit_affliction", affliction=adder, name="Asp")
    gm.edit("edit_affliction", affliction=adder, level=9)
    gm.do("edit_affliction", **opened)
    assert [(one.name, one.level) for one in gm.party.all(Affliction)[:1]] == [("Asp", 9)]


def test_an_area_keeps_another_gms_change(gm):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="normal")
    [wood] = gm.party.all(Area)
    opened = gm.filled("edit_area", area=wood, name="Weald")
    gm.edit("edit_area", area=wood, vegetation="lush")
    gm.do("edit_area", **opened)
    assert [(area.name, area.vegetation) for area in gm.party.all(Area)] == [("Weald", "lush")]


def test_two_people_each_add_a_skill(gm, player, ann):
    opened = player.filled("edit_skills", who=ann, own1_name="Lore", own1_ranks=2)
    gm.edit("edit_skills", who=ann, own1_name="Bow", own1_bonus=70)
    player.do("edit_skills", **opened)
    assert [(one.name, one.bonus) for one in gm.patient("Ann").all_skills[-2:]] == [("Bow", 70), ("Lore", 10)]


def test_keeping_someone_out_of_a_fight_leaves_their_plan_and_their_place(gm, player, ann):
    opened = gm.filled("place", who=ann, in_fight="rest")
    player.do("plan", who=ann, activity="light")
    gm.edit("place", who=ann, place="offstage")
    gm.do("place", **opened)
    ann = gm.character("Ann")
    assert (ann.in_fight, ann.activity, ann.offstage) == ("rest", "light", True)
