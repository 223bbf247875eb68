import pytest

from campaign.time.clock import DAY, HOUR, read_span


def test_one_form_records_a_critical_strike_whole(player, ann):
    results = {"hp": 12, "rate": 3, "penalty": "-30", "injury": "broken left arm", "condition": "stunned"}
    player.do("critical", who=ann, time=2, dies_in=9, **results)
    patient = player.patient("Ann")
    assert (patient.hp, patient.flowing, patient.penalty, patient.dying_in) == (48, 3, -30, 9)
    assert (patient.injuries[0].name, patient.helpless) == ("broken left arm", "Stunned")


def test_a_critical_strikes_count_kills_unless_the_gm_ends_it(gm, ann, bo):
    gm.do("critical", who=[ann, bo], dies_in=3)
    gm.do("end_effect", who=bo, effect=gm.character("Bo").effects[0])
    gm.do("next_round", count=3)
    assert (gm.character("Ann").dead, gm.character("Bo").dead) == (True, False)


@pytest.mark.parametrize("hp", ["0", "-5", "9" * 30, "lots"])
def test_healing_by_nonsense_is_refused(gm, ann, hp):
    gm.do("damage", who=ann, hp=10)
    assert "Enter a" in gm.refused("heal", who=ann, hp=hp)


@pytest.mark.parametrize("damage", [1, 31, 60, 110, 500])
def test_healing_never_worsens_a_state(gm, ann, damage):
    gm.do("damage", who=ann, hp=damage)
    before = gm.patient("Ann")
    gm.do("heal", who=ann, hp=1)
    after = gm.patient("Ann")
    assert (after.hp, after.conditions <= before.conditions) == (before.hp + 1, True)


def test_hp_granted_beyond_the_total_survive_rest_and_more_healing(gm, ann):
    gm.do("heal", who=ann, hp=10, beyond=True)
    gm.rest("8h")
    assert "lost no HP" in gm.refused("heal", who=ann, hp=1)
    assert gm.patient("Ann").hp == 70


def test_after_a_revival_every_figure_is_right(gm, ann):
    gm.do("critical", who=ann, hp=120, rate=15, penalty=30, dies_in=9)
    gm.do("next_round", count=6)
    gm.do("revive", who=ann)
    gm.rest("1h")
    patient = gm.patient("Ann")
    assert (patient.hp, patient.penalty, patient.dying_in) == (1, -50, None)
    assert (patient.conditions, patient.stanched) == ({"bruised"}, 15)


@pytest.mark.parametrize(("body", "hp"), [(100, 80), (40, 14), (9, -21)])
def test_rest_follows_a_changed_body(gm, ann, body, hp):
    gm.do("damage", who=ann, hp=30)
    gm.edit("edit_sheet", who=ann, body=body)
    gm.rest("1h")
    assert gm.patient("Ann").hp == hp


def test_rest_with_nothing_to_recover_changes_only_the_clock(gm, ann):
    before = gm.state()
    gm.rest("8h")
    assert gm.state() == before | {"clock": before["clock"] + 8 * HOUR}


def test_an_elf_sleeps_weary_off_in_three_hours(gm, ann):
    gm.edit("edit_sheet", who=ann, kin="Star Elf")
    gm.do("weary", who=ann)
    gm.rest("3h")
    assert gm.patient("Ann").conditions == set()


def test_taking_the_time_is_not_for_a_patient_who_is_losing_blood(gm, ann, bo):
    treat = {"who": ann, "by": bo, "with": "bandage", "take_time": True, "dice": "40"}
    gm.do("bleed", who=ann, rate=2)
    assert "Take the Time" not in gm.page("do/treat_bleeding/", who=ann)
    assert "no time" in gm.refused("treat_bleeding", **treat)
    gm.do("stanch", **treat)
    gm.do("treat_bleeding", **treat)
    assert "Taking the Time 20 = 100" in gm.told()


def test_the_treat_dialog_opens_on_the_best_healer_who_has_a_supply(gm, ann, bo):
    gm.do("new_character", name="Sage", body=40, healer=90)
    gm.do("bleed", who=ann, rate=6)
    form = gm.filled("treat_bleeding", who=ann)
    assert (form["by"], form["with"]) == (bo.ref, "kit")


def test_a_dialog_that_cannot_be_used_gives_the_reason(gm, player, ann, bo):
    gm.do("bleed", who=ann, rate=2)
    assert "Others carry some. Bandage: Bo 2" in player.page("do/stanch/", who=ann)
    gm.do("injure", who=ann, penalty=-20)
    assert "This needs: Healer’s Kit use." in player.page("do/treat_injury/", who=ann)
    gm.do("scene", scene="fight")
    assert "in a fight" in player.page("do/stanch/", who=ann)


def test_a_wound_shows_the_remedies_that_the_party_carries(gm, player, ann, bo):
    gm.do("bleed", who=ann, rate=2)
    assert "Bandage: Bo 2; Healer’s Kit use: Bo 3" in player.page(f"characters/{ann.pk}/")


def test_treating_an_injury_that_has_since_healed_is_refused(gm, ann, bo):
    gm.do("injure", who=ann, penalty=5)
    injury = gm.patient("Ann").injuries[0]
    gm.rest("3d")
    assert "has since healed" in gm.refused("treat_injury", who=ann, by=bo, injury=injury)


def test_an_injury_eases_when_the_card_says(gm, ann, bo):
    gm.do("injure", who=ann, penalty=40, treated=True)
    gm.do("add_dose", who=bo, kind="mending", count=2)
    gm.do("mend", who=ann, by=bo, injury=gm.patient("Ann").injuries[0], doses=2)
    gm.do("next_round", count=1)
    gm.do("scene", scene="haven")
    gm.rest(f"{gm.patient('Ann').injuries[0].eases_in - 1}r", "haven")
    assert gm.patient("Ann").penalty == -40
    gm.rest("1r", "haven")
    assert gm.patient("Ann").penalty == -20


def test_the_gm_corrects_an_injury_and_lifts_a_healers_bar(gm, ann, bo):
    gm.do("injure", who=ann, penalty=60)
    injury = gm.patient("Ann").injuries[0]
    gm.do("treat_injury", who=ann, by=bo, injury=injury, dice="20")
    gm.edit(
        "correct_injury", who=ann, injury=injury, penalty=30, treated=True, time_left="2d", lift_bars=True
    )
    injury = gm.patient("Ann").injuries[0]
    assert (injury.penalty, injury.bars, injury.eases_in) == (30, [], 2 * DAY)


def test_a_special_herb_is_spent_on_the_gms_change(gm, ann):
    gm.do("soul_damage", who=ann, hp=20)
    gm.do("add_dose", who=ann, kind="special", name="Kingsleaf", count=1)
    gm.edit("correct", who=ann, soul_damage=0, herb=gm.character("Ann").doses[0])
    assert (gm.patient("Ann").hp, gm.character("Ann").doses) == (60, [])
    assert "Soul Damage 20 → 0" in gm.told()


def drained(gm, ann):
    gm.do("soul_damage", who=ann, hp=60)
    gm.do("next_round", count=6, dice="2")


def test_the_rising_date_and_its_notice_are_the_gms_alone(gm, player, ann):
    drained(gm, ann)
    sheet = f"characters/{ann.pk}/"
    assert "Rises as undead in 2 days" in gm.page(sheet)
    gm.rest("3d")
    assert "Ann rises as undead" in gm.told()
    assert "undead" not in player.page(sheet) + player.page("chronicle/") + player.page()


def test_precautions_keep_the_dead_down(gm, ann):
    drained(gm, ann)
    gm.do("precautions", who=ann)
    gm.rest("3d")
    assert "rises" not in gm.told()
    assert gm.patient("Ann").rises_in is None


def test_the_reference_has_every_rule_and_the_campaigns_own_settings(gm, player):
    gm.edit("house_rules", fresh_days=4, saves_win_ties=True)
    page = player.page("rules/")
    assert [n for n in range(1, 31) if f'id="D{n}"' not in page] == []
    assert "<mark>4 days</mark>" in page
    assert "<mark>succeeds</mark>" in page


def test_a_count_that_the_gm_lengthens_holds_until_the_bleeding_rises(gm, ann):
    gm.do("bleed", who=ann, rate=12)
    gm.edit("correct", who=ann, dying_blood=20)
    assert gm.patient("Ann").dying_in == 20
    gm.do("bleed", who=ann, rate=1)
    assert gm.patient("Ann").dying_in == 7


def test_a_special_herb_can_be_spent_on_a_revival(gm, ann, bo):
    gm.do("add_dose", who=bo, kind="special", name="Kingsleaf", count=1)
    gm.do("kill", who=ann)
    gm.do("revive", who=ann, herb=gm.character("Bo").doses[0])
    assert (gm.character("Ann").dead, gm.character("Bo").doses) == (False, [])


def test_a_one_handed_healer_is_offered_the_penalty(gm, ann, bo):
    gm.do("lose", who=bo, part="left_hand")
    gm.do("injure", who=ann, penalty=5)
    gm.do("treat_injury", who=ann, by=bo, injury=gm.patient("Ann").injuries[0], lost_arm=True, dice="50")
    assert "− lost arm 20 = 60" in gm.told()


def test_a_player_cannot_bin_their_way_out_of_dying(player, ann):
    player.do("bleed", who=ann, rate=15)
    assert "Only the GM" in player.refused("bin_character", who=ann)


def test_the_retired_treat_nobody(gm, other_player, ann, bo):
    gm.do("bleed", who=ann, rate=1)
    gm.edit("place", who=bo, place="retired")
    assert "retired" in other_player.refused("stanch", who=ann, by=bo, **{"with": "bandage"})


def test_players_see_that_a_foe_bleeds_and_not_how_much(gm, player):
    gm.do("add_foes", name="Orc", hp=900, count=1)
    gm.do("bleed", who=gm.character("Orc"), rate=7)
    row = player.page().partition('class="fighters"')[2].partition("</ul>")[0]
    assert ">Bleeding<" in row
    assert "a round" not in row


def test_soul_damage_lowers_the_body_bonus_that_is_rolled(gm, ann):
    gm.do("soul_damage", who=ann, hp=15)
    assert (gm.patient("Ann").skill("body").bonus, gm.patient("Ann").total_hp) == (45, 45)


@pytest.mark.parametrize("carrier", ["Ann", "Cy"])
def test_with_only_bandages_severe_bleeding_leads_to_stanching(gm, player, ann, carrier):
    gm.do("scene", scene="safe")
    gm.do("new_character", name="Cy", body=50)
    gm.do("add_item", who=gm.character(carrier), supply="bandage", count=2)
    gm.do("bleed", who=ann, rate=6)
    assert gm.patient("Ann").first_care == ("stanch", "Stanch")
    assert f"do/stanch/?who={ann.pk}" in player.page("do/treat_bleeding/", who=ann)


def test_resting_as_long_as_the_card_says_is_enough(gm, ann):
    gm.do("damage", who=ann, hp=29)
    gm.do("injure", who=ann, penalty=10)
    gm.rest("7 minutes 1 round")
    for _ in range(2):
        due = max(gm.patient("Ann").upcoming(), key=lambda one: one.rounds or 0)
        assert f"{due.text} {due.time}" in gm.page()
        assert read_span(due.time) >= due.rounds
        gm.rest("1 day")


def test_exertion_undoes_the_days_healing_in_its_first_round(gm, ann):
    gm.do("critical", who=ann, penalty=10)
    gm.rest("2h")
    start = gm.party.now
    assert gm.patient("Ann").injuries[0].earned == 2 * HOUR
    event = gm.rest("3h", activity="strenuous")
    assert event.lines.get(kind="darkmaster.healing_undone").at == start + 1
    assert gm.patient("Ann").injuries[0].earned == 0
