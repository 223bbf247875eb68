"""Foes, house rules, time, and keeping the rulesets apart."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.dice import ServerDice
from campaign.models import Line
from campaign.play.action import actions_of
from campaign.time.clock import DAY
from health.battleaxe.models import Patient
from health.models import Reminder
from health.passing_time import pass_time
from herbarium.models import Area


@pytest.fixture
def orcs(gm):
    gm.do("add_foes", name="Orc", stamina=78, wounds=57, count=3)
    return [one for one in gm.party.characters if one.foe]


def test_foes_have_the_stamina_and_wounds_that_they_were_given(gm, orcs):
    assert [orc.patient.size for orc in orcs] == [(5, 26, 26, 26, 28, 29)] * 3


def test_one_hit_can_fall_on_several(gm, frank, orcs):
    gm.do("hit", who=[frank, *orcs[:2]], damage=6)
    assert [sum(one.patient.lost) for one in gm.party.characters] == [6, 6, 6, 0]


def test_players_see_a_foes_conditions_and_never_its_figures(gm, player, frank, orcs):
    gm.do("hit", who=orcs[0], damage=123)
    assert player.told() == "Orc 1 is Wounded and exhausted."
    assert "/57" in gm.page()
    assert "/57" not in player.page()
    assert player.refused("first_aid", who=orcs[0], by=frank) == "404"


def test_the_tables_queries_do_not_grow_with_the_party(gm, frank, orcs):
    def queries():
        with CaptureQueriesContext(connection) as made:
            gm.page()
        return len(made)

    gm.do("hit", who=frank, damage=18)
    few = queries()
    gm.do("add_foes", name="Goblin", wounds=9, count=9)
    gm.do("hit", who=gm.party.characters, damage=12)
    assert queries() <= few


def test_the_gm_edits_the_tables(gm, frank):
    tables = {"success_levels": "2 4 6 8", "damage_levels": "0,2,3,4,5,6,7,8", "running_costs": "3, 4, 5, 6"}
    gm.edit("house_rules", **tables, running_difficulties="20 20 20 20")
    gm.do("check", who=frank, skill="endurance", difficulty=5, dice="5 5")
    assert "level 4" in gm.told()
    gm.do("fall", who=frank, feet=10, dice="2 2 8 8")
    gm.do("run", who=frank, pace=2, minutes=1, dice="8 8")
    assert gm.patient("Frank").lost[0] == 2 + 3
    assert "<td><mark>20</mark></td>" in gm.page("rules/")


@pytest.mark.parametrize("typed", ["1 3 7", "1 3 3 12", "1 3 7 x", "0 3 7 12", "1 3 7 " + "9" * 30])
def test_a_table_that_makes_no_sense_is_refused(gm, typed):
    assert re.search(
        "Give 4|Each must", gm.refused("house_rules", **gm.filled("house_rules", success_levels=typed))
    )


def test_a_years_rest_is_a_few_dozen_jumps_and_lines(gm, frank, monkeypatch):
    gm.do("hit", who=frank, damage=27)
    jumps, advance = [], Patient.advance
    monkeypatch.setattr(Patient, "advance", lambda *args: jumps.append(args[1]) or advance(*args))
    party = gm.party
    party.characters[0].patient.watch()
    pass_time(party, 360 * DAY, lambda _: "rest", ServerDice())
    assert not party.characters[0].patient.is_hurt
    assert len(jumps) <= 30
    assert len(party.log.lines) <= 30


def test_a_runner_who_is_apart_does_not_rest_as_they_run(gm, frank):
    gm.do("place", who=frank, place="apart", scene="safe", activity="rest", in_fight="strenuous")
    gm.do("run", who=frank, pace=4, minutes=2, dice="2 2 2 2")
    assert (sum(gm.patient("Frank").lost), gm.character("Frank").activity) == (8, "rest")


def test_nobody_runs_while_offstage(gm, frank):
    gm.do("place", who=frank, place="offstage", scene="safe", activity="rest", in_fight="strenuous")
    assert "offstage" in gm.refused("run", who=frank, pace=2, minutes=1)


def test_the_prone_stand_when_their_player_says_so(player, frank):
    player.do("fall", who=frank, feet=10, dice="5 5 5 5")
    player.do("stand", who=frank)
    assert "not prone" in player.refused("stand", who=frank)


def test_nothing_of_the_other_ruleset_shows(gm, frank, ida):
    gm.do("add_area", name="Moor", environment="moor", vegetation="scarce")
    gm.do("forage", by=ida, area=gm.party.all(Area)[0], kind="mending", name="Heathbalm", dice="8 8")
    gm.do("hit", who=frank, damage=18)
    gm.do("rest", time="8d", scene="safe", activity="rest")
    paths = [
        "",
        "rules/",
        "chronicle/",
        "areas/",
        "herbs/",
        "outlook/",
        "settings/",
        f"characters/{frank.pk}/",
    ]
    pages = [gm.get(path, who=frank) for path in paths + [f"do/{slug}/" for slug in actions_of("battleaxe")]]
    text = " ".join(re.sub("<[^>]+>", " ", page.text) for page in pages if page.status_code == 200)
    assert (
        re.findall(r"\b(?:D\d\d?|HP|Hit Points|Darkmaster|Nature Roll|Critical|Injury|Weary)\b", text) == []
    )
    cited = set(Line.objects.exclude(rule="").values_list("rule", flat=True))
    assert cited <= set(re.findall(r'<section id="(\w+)"', gm.page("rules/")))


def test_the_reference_has_every_rule(gm):
    assert re.findall(r'<section id="B(\d+)"', gm.page("rules/")) == [str(n) for n in range(1, 23)]


def test_a_fall_that_could_kill_asks_before_any_die_is_thrown(gm, frank):
    assert "A fall of 50 feet could kill Frank" in gm.refused("fall", who=frank, feet=50, confirmed=None)
    gm.do("fall", who=frank, feet=30, confirmed=None)


def test_a_run_that_a_reminder_stops_has_no_check_and_no_cost(gm, frank):
    Reminder.objects.create(campaign=gm.campaign, at=gm.campaign.clock + 5, text="Ambush")
    assert gm.do("run", who=frank, pace=5, minutes=3).faces == []
    assert "5 rounds of running" in gm.told()


def test_a_minute_that_ends_at_a_reminder_is_paid_for_and_is_the_last(gm, frank):
    start = gm.campaign.clock
    Reminder.objects.create(campaign=gm.campaign, at=start + 6, text="Ambush")
    gm.do("run", who=frank, pace=5, minutes=3, dice="2 2")
    assert (gm.campaign.clock - start, sum(gm.patient("Frank").lost)) == (6, 8)


def test_a_journey_ends_a_chase_and_gets_the_fallen_up(gm, frank, ida, chase):
    gm.do("fall", who=[frank, ida], feet=10, dice="8 8 8 8 8 8 8 8")
    gm.edit("place", who=ida, place="apart", scene="safe")
    chase()
    gm.edit("journey", days=1)
    assert [gm.patient(name).prone for name in ("Frank", "Ida")] == [False, True]
    assert "called off" in gm.page("chase/")


def test_players_do_not_learn_what_a_hidden_character_spends_time_on(gm, player):
    gm.do("new_character", name="Nightjar", height="6 ft", hidden=True)
    gm.do("run", who=gm.character("Nightjar"), pace=2, minutes=1)
    assert player.told().startswith("The clock moves on")
    assert "run" not in player.told()


def test_the_table_shows_a_chase_while_it_is_under_way(gm, player, chase):
    chase()
    assert "Chase under way: 30 ft" in player.page()
    gm.do("end_chase")
    assert "under way" not in player.page()


def test_a_journey_starts_as_a_march_on_which_nothing_heals(gm, frank):
    gm.do("hit", who=frank, damage=15)
    assert "8 hours of strenuous" in gm.told(gm.edit("journey", days=1))


def test_a_run_says_first_how_far_it_went_and_who_ended_it(gm, frank):
    gm.do("run", who=frank, pace=5, minutes=10, dice="2 3 2 3")
    assert gm.told().startswith("12 rounds of running")
    assert gm.told().index("Frank covers 1980 feet, and can run no further") < gm.told().index("Endurance")
