from health.battleaxe.models import Chase
from health.battleaxe.track import Track
from tests.seat import Seat


def latest(gm):
    return Chase.latest(gm.party)


def test_speed_is_worked_out_from_height_and_pace(gm, chase):
    chase(chaser_speed=None, chaser_gait=3, chaser_height="4'11\"")
    assert [runner.speed for runner in latest(gm).runners] == [99, 88]


def test_a_side_with_no_way_to_know_its_speed_is_refused(gm, frank):
    sides = {"quarry_who": frank, "quarry_gait": 3, "chaser_gait": 3, "gap": 30, "ground": "open"}
    assert "Give a speed, or a height" in gm.refused("chase", **sides)
    assert "chase themselves" in gm.refused("chase", **sides, chaser_who=frank)


def test_a_character_on_foot_pays_for_running_after_every_sixth_round(gm, chase):
    chase(ground="open", gap=500)
    for _ in range(5):
        gm.do("chase_round")
    assert not gm.patient("Frank").is_hurt
    gm.do("chase_round", dice="2 2")
    assert gm.patient("Frank").lost[0] == 2


def test_a_rider_uses_riding_and_never_tires(gm, frank, chase):
    gm.do("set_skill", who=frank, name="riding", figure=1)
    chase(quarry_gait="mounted", quarry_speed=200)
    for _ in range(6):
        gm.do("chase_round", dice="4 4 4 4")
    assert "(4 + 4) + Riding 1 = 9" in gm.told()
    assert not gm.patient("Frank").is_hurt


def test_the_ground_can_change_between_rounds(gm, chase):
    chase()
    gm.do("chase_ground", ground="open")
    assert gm.do("chase_round").faces == []
    assert "open ground" in gm.refused("chase_round", escape=True)


def test_a_chase_that_is_over_has_no_more_rounds(gm, chase):
    chase()
    gm.do("end_chase")
    assert "No chase is under way" in gm.refused("chase_round")


def test_undoing_a_new_chase_brings_back_the_old_one(gm, chase):
    first = chase()
    before = gm.state()
    gm.undo(chase(gap=90))
    assert gm.state() == before
    gm.undo(first)
    chase(gap=5)
    gm.redo(first)
    first.refresh_from_db()
    assert first.stands and Chase.latest(gm.party).gap == 5


def test_a_chase_stops_for_a_runner_who_has_left_the_story(gm, frank, chase):
    chase()
    gm.do("bin_character", who=frank)
    assert "left the story" in gm.refused("chase_round")
    assert "Frank" not in gm.page("chase/").split('id="latest"')[0]


def test_players_watch_and_the_gm_plays(player, chase):
    chase()
    assert "Frank is <strong>30 feet</strong> ahead" in player.page("chase/")
    assert player.refused("chase_round") == player.refused("chase_ground", ground="open") == "403"


def test_only_the_quarrys_player_spends_their_points_or_slips_away(gm, player, other_player, chase):
    gm.edit("house_rules", players_move_clock=True)
    chase()
    assert "whoever plays the quarry" in other_player.refused("chase_round", hero=True)
    player.do("chase_round", hero=True)


def test_players_learn_neither_a_hidden_chasers_name_nor_their_figures(gm, player, chase):
    gm.do("new_character", name="Nightjar", height="6 ft", hidden=True)
    chase(chaser_who=gm.character("Nightjar"), chaser_speed=117)
    gm.do("chase_round", dice="4 4 4 4")
    page = player.page("chase/")
    assert "Nightjar" not in page
    assert "117 feet" not in page and "117 feet" in gm.page("chase/")
    assert "117" not in player.told()
    assert "Nightjar" in gm.page("chase/")


def test_the_track_has_round_marks_and_the_quarry_at_the_gap():
    track = Track.of(Chase(gap=15, widest_gap=28))
    assert [feet for _, feet in track.marks] == [0, 5, 10, 15, 20, 25, 30]
    assert (track.quarry, 15) in track.marks


def test_the_chase_page_is_only_for_this_ruleset_and_its_members(gm, stranger):
    assert "Set up a chase" in gm.page("chase/")
    assert Seat.as_gm("darkmaster").get("chase/").status_code == 404
    assert stranger.get(gm.url + "chase/").status_code == 404


def test_a_runner_who_was_in_the_bin_while_the_chase_was_saved_is_still_its_runner(gm, frank, chase):
    chase()
    gm.do("bin_character", who=frank)
    assert Chase.latest(gm.party.fork()).quarry.character is None
    gm.do("chase_ground", ground="open")
    gm.do("unbin_character", who=frank)
    assert Chase.latest(gm.party).quarry.character == frank


def test_a_foe_runs_by_its_height_and_only_the_gm_reads_the_sums(gm, player, frank):
    gm.do("add_foes", name="Ogre", wounds=30, height="9 ft", count=1)
    sides = {"quarry_who": frank, "quarry_gait": 3, "chaser_who": gm.character("Ogre"), "chaser_gait": 3}
    gm.do("chase", gap=100, ground="open", **sides)
    gm.do("chase_round")
    assert "Gap 100 + Frank 99 − Ogre 162" in gm.told()
    assert player.told() == "Round 1: the gap closes to 37 feet."
