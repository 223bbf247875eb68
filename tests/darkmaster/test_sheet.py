import pytest


def test_a_skill_adds_up_its_parts(player, ann):
    player.edit("edit_sheet", who=ann, brawn=15)
    player.edit(
        "edit_skills", who=ann, blades_ranks=22, blades_vocation=10, blades_item="+5", blades_special="−3"
    )
    assert player.patient("Ann").skill("blades").bonus == 15 + (50 + 20 + 2) + 10 + 5 - 3


def test_a_kin_fills_in_figures_and_caps_body(player, ann):
    player.edit("edit_sheet", who=ann, kin="halfling", fortitude=20, level=12, body="")
    patient = player.patient("Ann")
    assert (patient.kin, patient.total_hp, patient.save_bonus("tsr").bonus) == ("Halfling", 40, 20 + 54 + 10)
    player.edit("edit_skills", who=ann, body_ranks=20)
    assert player.patient("Ann").total_hp == 100


def test_what_is_typed_beside_a_new_kin_wins(player, ann):
    player.edit("edit_sheet", who=ann, kin="Dwarf", tsr_kin=5)
    assert (player.patient("Ann").tsr_kin, player.patient("Ann").wsr_kin) == (5, 20)


def test_a_skill_of_ones_own_is_added_rolled_and_removed(player, ann):
    player.edit("edit_skills", who=ann, own1_name="Eldritch Fire", own1_stat="wits", own1_ranks=4)
    player.do("roll", who=ann, skill="own1", difficulty=0, dice="50")
    assert "Eldritch Fire 20 = 70" in player.told()
    player.edit("edit_skills", who=ann, skill="own1", own1_name="")
    assert player.patient("Ann").own_skill_keys == []


def test_a_skill_of_ones_own_needs_a_name(player, ann):
    assert "a name" in player.refused("edit_skills", **player.filled("edit_skills", who=ann, own1_ranks=4))


def test_saving_a_sheet_opened_earlier_spares_what_has_changed_since(gm, player, ann):
    opened = player.filled("edit_sheet", who=ann, xp=120)
    gm.edit("edit_sheet", who=ann, body=70)
    gm.do("damage", who=ann, hp=5)
    player.do("edit_sheet", **opened)
    assert (gm.patient("Ann").xp, gm.patient("Ann").hp) == (120, 65)


def test_a_save_takes_no_penalty(player, ann):
    player.do("injure", who=ann, penalty=30)
    player.do("save", who=ann, skill="wsr", level=3, dice="61")
    assert "Success. d100 61 + WSR 5 = 66, needs 66" in player.told()


def test_drive_runs_from_0_to_5(player, ann):
    player.do("drive", who=ann, by=-1)
    assert "0 to 5" in player.refused("drive", who=ann, by=-1)


def test_a_lost_leg_reaches_move_rate_and_defense(gm, ann):
    gm.edit("edit_sheet", who=ann, swiftness=25, armor_limit=20, defense_extra=10, base_move=16)
    assert gm.patient("Ann").defense.bonus == 30
    gm.do("lose", who=ann, part="left_foot")
    gm.do("weary", who=ann)
    assert (gm.patient("Ann").defense.bonus, gm.patient("Ann").move_rate) == (10, 4)
    gm.do("restore_part", who=ann, part="left_foot")
    assert gm.patient("Ann").defense.bonus == 30


def test_the_roll_dialog_offers_a_lost_eyes_penalty_where_it_may_apply(player, ann):
    player.do("lose", who=ann, part="left_eye")
    assert "Lost eye" in player.page("do/roll/", who=ann, skill="perception")
    assert "Lost eye" not in player.page("do/roll/", who=ann, skill="blades")
    player.do("roll", who=ann, skill="ranged", difficulty=0, lost_eye=True, dice="50")
    assert "− lost eye 20 = 30" in player.told()


@pytest.mark.parametrize("typed", ["20", "+20", " 20 ", "-20", "−20", "２０"])
def test_an_injury_is_read_as_people_type_it(player, ann, typed):
    player.do("injure", who=ann, penalty=typed)
    assert player.patient("Ann").penalty == -20


def test_a_finished_bonus_rises_by_what_new_ranks_and_levels_are_worth(player):
    player.do("new_character", name="Cy", kin="Halfling", body=60, tsr=20)
    cy = player.character("Cy")
    player.edit("edit_skills", who=cy, body_ranks=9)
    assert "finished Body: 60 → 105" in player.told()
    player.edit("edit_skills", who=cy, body_ranks=12)
    player.edit("edit_sheet", who=cy, level=2)
    assert (player.patient("Cy").total_hp, player.patient("Cy").save_bonus("tsr").bonus) == (114, 25)


def test_a_finished_bonus_typed_beside_the_ranks_or_level_stands(player, ann):
    player.edit("edit_skills", who=ann, body_ranks=9, body_bonus=70)
    player.edit("edit_sheet", who=ann, level=3, tsr_bonus=30)
    assert (player.patient("Ann").total_hp, player.patient("Ann").tsr_bonus) == (70, 30)


def test_a_part_that_a_finished_bonus_replaces_says_so(player, ann):
    player.edit("edit_skills", who=ann, nature_item=10)
    assert "its item adds nothing" in player.told()


def test_the_list_of_skills_leads_to_the_parts_of_each(player, ann):
    assert f"?who={ann.pk}&skill=ride" in player.page("do/edit_skills/", who=ann)
    player.edit("edit_skills", who=ann, skill="natures-path", **{"natures-path_ranks": 2})
    assert "Nature's Path" in [skill.name for skill in player.patient("Ann").all_skills]
