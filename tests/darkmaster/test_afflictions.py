import pytest

from campaign.time.clock import HOUR
from health.darkmaster.afflictions.stock import STOCK_AFFLICTIONS

GREY_LUNG = {
    "name": "Grey Lung",
    "kind": "disease",
    "level": 2,
    "penalty": "-10",
    "daily_damage": "D5 + 1",
    "first_save": 2,
    "pass_cures": True,
    "fail_dying_time": "2d10 hours",
}


def rest(gm, time, dice=""):
    gm.do("rest", time=time, scene="unsafe", activity="rest", dice=dice)


def test_an_elf_is_immune_to_disease_and_not_to_poison(gm, ann):
    gm.edit("edit_sheet", who=ann, kin="Dusk Elf")
    assert "immune" in gm.refused("expose", who=ann, to=gm.affliction("dark_plague"))
    gm.do("expose", who=ann, to=gm.affliction("adder"), dice="10 5")
    assert [bout.key for bout in gm.patient("Ann").bouts] == ["adder"]


def test_a_half_elf_saves_against_disease_at_fifty_more(gm, ann):
    gm.edit("edit_sheet", who=ann, kin="half elf")
    gm.do("expose", who=ann, to=gm.affliction("bog_fever"), dice="6")
    assert "Success. d100 6 + TSR 10 + against disease 50 = 66" in gm.told()


def test_the_whole_party_is_exposed_at_once_passing_over_those_already_sick(gm, ann, bo):
    fever = gm.affliction("bog_fever")
    gm.do("expose", who=ann, to=fever, dice="10")
    gm.do("expose", everyone=True, to=fever, dice="10")
    assert [len(one.patient.bouts) for one in gm.party.characters] == [1, 1]


def test_a_gms_own_disease_runs_and_the_span_stops_for_it(gm, ann):
    gm.do("add_affliction", **GREY_LUNG)
    gm.do("expose", who=ann, to=gm.affliction("Grey Lung"), dice="20")
    rest(gm, "7d", dice="3 5 30 4 6")
    patient = gm.patient("Ann")
    assert (patient.hp, patient.penalty, patient.dying_in) == (50, -10, 10 * HOUR)
    assert gm.campaign.clock == 48 * HOUR
    told = gm.told()
    assert (
        told.index("costs Ann 4 HP")
        < told.index("costs Ann 6 HP")
        < told.index("Failure")
        < told.index("is Dying")
    )


def test_the_form_reads_an_affliction_back_in_plain_words(gm):
    words = " ".join(gm.send("afflictions/reading/", **GREY_LUNG).text.split())
    assert "Each midnight it does 1d5 + 1 damage." in words
    assert "success cures it, and failure starts Dying in 2d10 hours." in words


@pytest.mark.parametrize("key", STOCK_AFFLICTIONS)
def test_each_sample_passes_through_the_form_unchanged(gm, key):
    sample = gm.affliction(key)
    gm.do("add_affliction", **gm.filled("edit_affliction", affliction=sample, name="Twin"))
    assert gm.affliction("Twin").course | {"key": key, "name": sample.name} == sample.course


def test_a_copy_starts_from_the_originals_parts(gm):
    page = gm.page("do/add_affliction/", copy=gm.affliction("mandrake"))
    assert "Copy of Deepwood Mandrake" in page
    assert "Hallucinating for 3d10 minutes" in page


def test_editing_an_affliction_leaves_a_running_case_alone(gm, ann):
    rot = gm.affliction("barrow_rot")
    gm.do("expose", who=ann, to=rot, dice="10")
    gm.edit("edit_affliction", affliction=rot, daily_damage="50", name="Tomb Rot")
    rest(gm, "1d", dice="3")
    assert (gm.patient("Ann").hp, gm.patient("Ann").bouts[0].name) == (57, "Barrow Rot")


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"next_time": "1 hour"}, "how long the first"),
        ({"fail_exhaustion": 5}, "which midnight"),
        ({"time": "1d10"}, "unit"),
        ({"daily_damage": "99d6"}, "1 to 20 dice"),
        ({"name": "bog fever"}, "already"),
    ],
)
def test_an_affliction_that_makes_no_sense_is_refused(gm, parts, reason):
    assert reason in gm.refused("add_affliction", **{"name": "Odd", "kind": "poison"} | parts)


def test_players_can_seek_an_antitoxin_for_a_poison_that_they_have_met(gm, player, ann):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="normal")
    gm.do("add_affliction", name="Nightkiss", kind="poison", level=1, penalty=37)
    assert "Nightkiss" not in player.page("do/forage/")
    gm.do("expose", who=ann, to=gm.affliction("Nightkiss"), dice="90")
    forage = player.page("do/forage/")
    assert "an unknown poison" in forage and "Nightkiss" not in forage
    assert "Nightkiss" not in player.page("rules/")


def test_the_gm_is_reminded_of_false_perceptions(gm, player, ann):
    gm.do("expose", who=ann, to=gm.affliction("mandrake"), dice="10 5 5 5")
    player.do("roll", who=ann, skill="nature", difficulty=0, dice="80")
    assert "false perception" in gm.told()
    assert "false perception" not in player.told()


def test_a_second_dose_that_wears_off_does_not_cure_the_first(gm, ann):
    gm.do("add_affliction", name="Asp", kind="poison", level=1, dying_time="5m", again_time="2 rounds")
    for _ in range(2):
        gm.do("expose", who=ann, to=gm.affliction("Asp"), dice="10")
    gm.do("next_round", count=2)
    assert gm.patient("Ann").dying_in == 28


def test_of_two_afflictions_with_one_name_the_shorter_count_kills(gm, ann):
    adder = gm.affliction("adder")
    gm.do("expose", who=ann, to=adder, dice="10 1")
    gm.do("shelve_affliction", affliction=adder, binned=True)
    gm.do("add_affliction", name=adder.name, kind="poison", level=1, dying_time="2 days")
    gm.do("expose", who=ann, to=gm.affliction(adder.name), dice="10")
    rest(gm, "1h")
    assert gm.character("Ann").dead


def test_a_poison_that_a_foe_shrugs_off_stays_unheard_of(gm, player, ann):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="normal")
    gm.do("add_affliction", name="Nightkiss", kind="poison", level=1)
    gm.do("add_foes", name="Orc", hp=10, count=1)
    gm.do("expose", who=gm.character("Orc"), to=gm.affliction("Nightkiss"), dice="90")
    assert "Nightkiss" not in player.page("do/forage/")


def test_nonsense_in_the_forms_address_is_no_error(gm):
    assert gm.get("do/add_affliction/", kind="poison", condition="x").status_code == 200


def test_the_whole_party_leaves_out_a_hidden_npc(gm, ann):
    gm.do("new_character", name="Spy", body=40, hidden=True)
    gm.do("expose", to=gm.affliction("adder"), everyone=True)
    assert "Ann" in gm.told() and "Spy" not in gm.told()
