import pytest

from campaign.play.pipeline import new_key
from health.darkmaster.hero.models.making import HeroDraft
from health.darkmaster.hero.steps import STEPS
from health.darkmaster.hero.suggestions import EXAMPLES
from health.darkmaster.hero.wizard import Wizard
from tests.chronicle.test_properties import correct
from tests.seat import complaints

WIZARD = {"kin": "Man", "culture": "City", "vocation": "Wizard", "wits": 25, "wisdom": 25}


def answers(seat):
    return Wizard(seat.member, HeroDraft.of(seat.member)).so_far()


def press(seat, step, **changed):
    """Send a step as it is drawn, but for what is changed."""
    return seat.send("hero/", **answers(seat) | {"step": step, "key": new_key()} | changed)


def reach_the_end(seat, example="Rogue"):
    press(seat, 1, example=example)
    for step in range(1, len(STEPS)):
        assert press(seat, step).status_code == 302


@pytest.mark.parametrize("vocation", EXAMPLES)
def test_an_example_is_a_whole_hero_with_every_point_spent(player, vocation):
    reach_the_end(player, vocation)
    assert "All points spent" in player.page("hero/", step=6)
    press(player, len(STEPS), name="Pip")
    pip = player.character("Pip")
    assert (pip.owner_id, pip.patient.vocation, pip.patient.xp) == (player.member.pk, vocation, 10)
    assert pip.patient.weapon and not pip.patient.move_penalty


def test_a_broken_rule_is_refused_in_place_and_the_answers_are_kept(player):
    assert "These come to 25" in complaints(press(player, 1, brawn=25))
    assert "25 points left" in player.page("hero/")
    press(player, 1, wits=25)
    assert complaints(press(player, 2)) == "Choose a kin."


def test_untouched_steps_follow_a_new_vocation(player):
    reach_the_end(player, "Warrior")
    press(player, 4, vocation="Wizard")
    press(player, len(STEPS), name="Pip")
    assert player.patient("Pip").skills["eldritch-fire"] == {"ranks": 2}


def test_a_new_vocation_places_its_own_bonuses_and_shows_what_is_overspent(player):
    reach_the_end(player, "Warrior")
    press(player, 5, background_0_note="Miner")
    press(player, 6, buy_armor=1)
    press(player, 4, vocation="Dabbler")
    assert len([name for name, key in answers(player).items() if name.startswith("combat") and key]) == 2
    assert "too many" in complaints(press(player, len(STEPS), name="Pip"))
    press(player, 6, suggest="")
    press(player, len(STEPS))
    assert player.patient("Pip").backgrounds.endswith("Miner")


def test_joining_twice_makes_one_hero_and_undo_brings_the_draft_back(player):
    reach_the_end(player)
    for _ in range(2):
        assert press(player, len(STEPS), name="Pip", key="once").status_code == 302
    assert len(player.party.characters) == 1
    assert "50 points left" in player.page("hero/")
    player.undo(player.latest)
    assert 'value="Pip"' in player.page("hero/")


def test_rolled_stats_stand_until_the_gm_undoes_them(gm, player):
    assert "The odds" not in player.page("do/roll_stats/")
    roll = player.do("roll_stats", dice="1 5 6 50 51 100")
    assert "Bearing +35" in gm.told()
    player.undo(roll)
    press(player, 1, restart="")
    assert "already rolled" in player.refused("roll_stats")
    made = player.do("make_hero", name="Bo", **WIZARD)
    assert [value for _, value in player.patient("Bo").stats] == [-15, -15, -10, 0, 5, 35]
    player.undo(made)
    assert "already rolled" in player.refused("roll_stats")
    gm.undo(roll)
    player.do("roll_stats")


def test_a_level_asks_before_points_are_lost_and_tells_what_rose(gm, player):
    player.do("make_hero", name="Bo", **WIZARD)
    bo = player.character("Bo")
    assert "needs 20 XP" in player.refused("level_up", who=bo)
    gm.do("award", who=bo, xp=10)
    assert "Level up" in player.page(f"characters/{bo.pk}/")
    assert "11 points would be lost" in player.refused("level_up", who=bo, buy_arcana=1, confirmed=False)
    player.do("level_up", who=bo, buy_arcana=1)
    assert "Arcana 40 → 45" in player.told()


def test_an_award_passes_over_one_whose_drive_is_full(gm, ann, bo):
    gm.do("award", who=ann, drive=9)
    gm.do("award", who=[ann, bo], drive=1)
    assert [one.patient.drive for one in gm.party.characters] == [5, 2]


def test_a_vocation_typed_on_the_sheet_fills_in_its_bonuses_only_if_asked(player, ann):
    player.edit("edit_sheet", who=ann, vocation="rogue", fill=False)
    assert player.patient("Ann").skill("stealth").bonus == 0
    player.edit("edit_sheet", who=ann, vocation="wizard")
    patient = player.patient("Ann")
    assert (patient.skill("healing").bonus, patient.magic_points.bonus) == (15, 3)


def test_favourites_are_pinned(player, ann):
    player.do("pin_skills", who=ann, favourites=["ride", "nature"])
    assert "Nature <strong>+50</strong>" in player.page(f"characters/{ann.pk}/")


def test_a_tap_that_is_overtaken_does_not_take_back_the_step(player):
    press(player, 1, example="Rogue")
    slow = HeroDraft.of(player.member)
    press(player, 1)
    slow.keep()
    assert "<h1>Kin</h1>" in player.page("hero/")


def test_correcting_a_heros_kin_plays_their_roll_and_level_again(gm, player):
    player.do("roll_stats", dice="50 50 70 50 50 50")
    made = player.do("make_hero", name="Bo", weapon="Dagger", **WIZARD)
    gm.do("award", who=gm.character("Bo"), xp=10)
    level = player.do("level_up", who=gm.character("Bo"), buy_body=1)
    assert "Dagger" in gm.page(f"chronicle/{made.pk}/correct/")
    assert "Magic Points" in gm.page(f"chronicle/{level.pk}/correct/")
    correct(gm, made, kin="Dwarf")
    assert (gm.patient("Bo").level, gm.patient("Bo").total_hp) == (2, 15 + 15 + 40 + 5)
