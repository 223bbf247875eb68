from campaign.models import Line
from campaign.time.clock import DAY, HOUR


def test_an_effect_of_an_hour_ends_on_the_hour_and_no_sooner(gm, ann):
    gm.do("effect", who=ann, label="Blessing", time="60 minutes", modifier="+10")
    gm.rest("59m")
    assert gm.patient("Ann").penalty == 10
    gm.rest("1m")
    assert gm.patient("Ann").penalty == 0


def test_resting_a_day_at_once_or_hour_by_hour_comes_out_alike(gm, ann):
    gm.do("critical", who=ann, hp=55, penalty=10, condition="held", time="90m")
    gm.do("weary", who=ann)
    day = gm.rest("1d")
    at_once = gm.state()
    gm.undo(day)
    for _ in range(24):
        gm.rest("1h")
    assert gm.state() == at_once


def test_for_one_offstage_every_timer_waits(gm, ann):
    gm.do("critical", who=ann, rate=5, penalty=10)
    gm.do("add_dose", who=ann, kind="mending", count=1)
    gm.edit("place", who=ann, place="offstage")
    gm.rest("30d")
    patient = gm.patient("Ann")
    assert (patient.hp, patient.injuries[0].earned, patient.character.doses[0].wilts_in) == (60, 0, 7 * DAY)


def test_one_apart_rests_in_their_haven_while_the_party_marches(gm, ann, bo):
    gm.do("damage", who=[ann, bo], hp=40)
    gm.edit("place", who=ann, place="apart", scene="haven", activity="rest")
    gm.rest("2h", "unsafe", "strenuous")
    assert (gm.patient("Ann").hp, gm.patient("Bo").hp) == (44, 10)


def test_a_rule_asks_for_the_patients_scene(gm, ann, bo):
    gm.do("bleed", who=ann, rate=1)
    gm.edit("place", who=ann, place="apart", scene="unsafe")
    assert "Ann is apart from Bo" in gm.refused("stanch", who=ann, by=bo, **{"with": "bandage"})
    assert "somewhere safe" in gm.refused("treat_bleeding", who=ann, by=ann, **{"with": "bandage"})


def test_a_players_plan_fills_in_the_gms_rest_form_once(gm, player, ann):
    player.do("damage", who=ann, hp=20)
    player.do("plan", who=ann, activity="light")
    gm.edit("rest")
    assert gm.patient("Ann").hp == 40
    gm.edit("rest")
    assert gm.patient("Ann").hp == 60


def test_one_kept_out_of_a_fight_keeps_their_bandage(gm, ann, bo):
    gm.do("bleed", who=ann, rate=3)
    gm.do("stanch", who=ann, by=bo, **{"with": "bandage"})
    gm.edit("place", who=ann, in_fight="rest")
    gm.do("next_round", count=2)
    assert gm.patient("Ann").hp == 60


def test_a_stop_due_to_a_hidden_character_gives_players_no_reason(gm, player):
    gm.do("new_character", name="Spy", body=10, hidden=True)
    gm.do("bleed", who=gm.character("Spy"), rate=5)
    gm.rest("8h")
    assert "Spy is Incapacitated" in gm.told()
    assert "Time stops" in player.told()
    assert "Spy" not in player.told()


def test_a_year_of_rest_reads_as_a_few_lines(gm, ann):
    gm.do("injure", who=ann, penalty=60, treated=True)
    gm.do("damage", who=ann, hp=59)
    start = gm.campaign.clock
    year = gm.rest("360d")
    assert gm.campaign.clock - start == 360 * 24 * HOUR
    assert (gm.patient("Ann").hp, gm.patient("Ann").injuries) == (60, [])
    assert Line.objects.filter(event=year).count() == 6
