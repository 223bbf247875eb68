from health.battleaxe.models import Chase
from health.battleaxe.rolls import Eights
from herbarium.models import Area


def labels(event):
    event.refresh_from_db()
    return [offer[1] for offer in event.offers]


def spend(seat, event, dice, offer=0):
    event.refresh_from_db()
    assert seat.choose(event, event.offers[offer][0], dice=dice).status_code == 302


def test_a_point_spent_after_the_roll_adds_a_d10_to_the_same_dice(player, frank):
    event = player.do("check", who=frank, skill="acrobatics", difficulty=15, dice="3 4")
    assert labels(event) == ["Spend a hero point"]
    assert "Your d10 for Frank’s Acrobatics check" in player.choose(event, "hero 0").text
    spend(player, event, "6")
    assert "Success, level 1. 2d8 (3 + 4) + hero point 6 + Acrobatics 4 = 17" in player.told(event)
    assert (player.patient("Frank").hero_points, labels(event)) == (1, [])


def test_a_second_tap_spends_no_second_point(player, frank):
    event = player.do("check", who=frank, skill="acrobatics", difficulty=15, dice="3 4")
    for _ in range(2):
        player.choose(event, "hero 0", dice="6")
    assert player.patient("Frank").hero_points == 1


def test_a_bodge_cannot_be_bought_off(player, frank):
    assert labels(player.do("check", who=frank, skill="acrobatics", difficulty=5, dice="1 1")) == []


def test_no_point_is_offered_where_even_a_ten_would_fall_short(player, frank):
    near, far = (
        player.do("check", who=frank, skill="acrobatics", difficulty=n, dice="3 4") for n in (21, 22)
    )
    assert (labels(near), labels(far)) == (["Spend a hero point"], [])


def test_a_point_declared_beforehand_rules_out_a_bodge(player, frank):
    player.do("check", who=frank, skill="acrobatics", difficulty=7, hero=True, dice="1 1 1")
    assert "Success" in player.told()


def test_nothing_is_offered_without_a_point_or_on_a_constitution_check(gm, frank):
    assert labels(gm.do("fall", who=frank, feet=10, dice="2 2 2 2")) == []
    gm.do("hero_points", who=frank, by=-2)
    assert labels(gm.do("check", who=frank, skill="acrobatics", difficulty=15, dice="3 4")) == []


def test_it_is_too_late_once_something_builds_on_the_result(gm, player, frank):
    event = player.do("check", who=frank, skill="acrobatics", difficulty=15, dice="3 4")
    gm.do("hit", who=frank, damage=1)
    assert "too late" in player.choose(event, "hero 0", dice="6").text
    assert player.patient("Frank").hero_points == 2


def test_a_point_that_makes_the_tumble_takes_back_the_whole_fall(player, frank):
    event = player.do("fall", who=frank, feet=10, tumble=True, dice="2 3 2 2 2 2")
    assert player.patient("Frank").conditions == {"prone", "stunned"}
    spend(player, event, "9")
    assert (player.patient("Frank").conditions, player.patient("Frank").is_hurt) == (set(), False)


def test_a_point_that_saves_one_faller_leaves_the_others_dice_alone(gm, frank, ida):
    gm.do("hit", who=frank, damage=20)
    event = gm.do("fall", who=[frank, ida], feet=20, tumble=True, dice="7 2 2 8 7 6 5 4 3")
    idas = gm.patient("Ida").lost, event.faces[3:]
    assert gm.character("Frank").dead
    spend(gm, event, "10 8 8")
    event.refresh_from_db()
    assert not gm.character("Frank").dead
    assert (gm.patient("Ida").lost, event.faces[6:]) == idas


def test_first_aid_settled_again_takes_one_dose_and_ten_minutes(gm, other_player, frank, ida):
    gm.do("hit", who=frank, damage=18)
    start = gm.campaign.clock
    spend(other_player, other_player.do("first_aid", who=frank, by=ida, dice="2 3"), "5")
    assert (gm.patient("Frank").penalty, len(gm.character("Ida").doses)) == (-2, 5)
    assert gm.campaign.clock - start == 60


def test_a_point_turns_a_failed_search_into_a_find(gm, other_player, ida):
    gm.do("add_area", name="Moor", environment="moor", vegetation="scarce")
    event = other_player.do("forage", by=ida, area=gm.party.all(Area)[0], kind="mending", dice="2 3")
    spend(other_player, event, "3")
    assert (len(gm.character("Ida").doses), gm.party.all(Area)[0].searched) == (7, [])


def test_each_runner_can_spend_on_their_own_check(gm, frank, ida):
    event = gm.do("run", who=[frank, ida], pace=4, minutes=1, dice="2 3 3 3")
    assert labels(event) == [f"Spend a hero point on {name}’s Endurance check" for name in ("Frank", "Ida")]
    spend(gm, event, "4")
    spend(gm, event, "9")
    assert "(2 + 3) + hero point 4" in gm.told(event)
    assert [gm.patient(name).lost[0] for name in ("Frank", "Ida")] == [2, 2]


def test_a_player_spends_their_own_point_on_a_round_that_the_gm_rolled(gm, player, other_player, chase):
    chase()
    event = gm.do("chase_round", escape=True, dice="2 3 5 6")
    assert "no longer open" in other_player.choose(event, "hero 0").text
    spend(player, event, "8 8 8")
    assert (Chase.latest(gm.party).stage, labels(event)) == ("escaped", [])


def test_undo_gives_the_point_back(gm, frank):
    before = gm.state()
    event = gm.do("check", who=frank, skill="acrobatics", difficulty=15, dice="3 4")
    spend(gm, event, "6")
    assert gm.patient("Frank").hero_points == 1
    gm.undo(event)
    assert gm.state() == before


def test_the_odds_of_the_dice_are_exact():
    assert {throw.value: chance for throw, chance in Eights().chances()}[9] == 8 / 64
    assert [chance for throw, chance in Eights().chances() if throw.botched] == [1 / 64]
    assert not any(throw.botched for cup in (Eights(1), Eights(hero=True)) for throw, _ in cup.chances())


def test_the_quarry_can_answer_the_chasers_point(gm, player, other_player, ida, chase):
    chase(chaser_who=ida, chaser_gait=3, chaser_speed=None, gap=200)
    event = gm.do("chase_round", dice="2 3 5 6")
    spend(other_player, event, "4", offer=1)
    assert labels(event) == ["Spend a hero point on Frank’s Manoeuvre check"]
    spend(player, event, "9")
    assert all(sums in gm.told(event) for sums in ("(2 + 3) + hero point 9", "(5 + 6) + hero point 4"))


def test_a_point_stays_on_its_check_when_an_earlier_one_brings_on_another(gm, frank, chase):
    chase(gap=500)
    for _ in range(5):
        gm.do("chase_round", dice="4 4 4 4")
    event = gm.do("chase_round", escape=True, dice="2 3 5 6 2 2")
    spend(gm, event, "7", offer=1)
    spend(gm, event, "10 1 2")
    assert "(2 + 2) + hero point 7 + Endurance" in gm.told(event)
