from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.dice.sources import NoDice
from campaign.lines import Reader
from campaign.time.clock import DAY
from health.outlook.forecast.party import Outlook
from health.outlook.needs.advice import advice_for
from health.outlook.needs.tasks import tasks_for
from health.outlook.projection import MORE_POINTS
from herbarium.models import Area
from tests.outlook.looking import read, sicken


def test_the_most_urgent_comes_first_and_each_button_opens_its_dialog(gm, ann, bo):
    gm.do("injure", who=ann, penalty=10, name="ankle")
    gm.do("injure", who=bo, penalty=30, name="arm")
    gm.do("bleed", who=bo, rate=2)
    sicken(gm, ann, "adder", dying="5 minutes")
    tasks = tasks_for(gm.party, gm.member)
    assert [(task.need.slug, task.need.text) for task in tasks] == [
        ("cure", "Dying of Deathly Adder Venom"),
        ("treat_bleeding", "Bleeding 2 a round"),
        ("treat_injury", "arm (−30)"),
        ("treat_injury", "ankle (−10)"),
        ("remedy", "a remedy would give another save against Deathly Adder Venom"),
    ]
    assert tasks[0].url in gm.page()
    assert "Ann’s ankle is treated" in gm.client.get(tasks[3].url).text


def test_where_it_is_not_safe_bleeding_is_stanched(gm, ann, bo):
    gm.do("bleed", who=ann, rate=2)
    gm.do("scene", scene="unsafe")
    assert [task.need.slug for task in tasks_for(gm.party, gm.member)] == ["stanch"]


def test_a_remedy_shows_what_it_buys(gm, ann, bo):
    gm.do("injure", who=ann, penalty=30, name="arm", treated=True)
    gm.do("add_dose", who=bo, kind="mending", count=4)
    gm.do("injure", who=bo, penalty=10, name="ankle")
    text = read(gm, "outlook/needs/")
    assert "could mend faster Fit 4 days sooner." in text
    assert "Bo: 46% chance of success (21% with no complication). At best: Fully healed 1 day 12" in text


def test_a_remedy_shows_what_it_buys_for_one_who_needs_another_too(gm, ann, bo):
    gm.do("critical", who=ann, hp=12, rate=2, penalty=30, injury="arm")
    gm.do("stanch", who=ann, by=bo, **{"with": "bandage"})
    text = read(gm, "outlook/needs/")
    assert "Ann’s HP are back after 2 hours of rest." in text
    assert "Ann’s arm eases after 10 days of rest." in text


def test_the_table_has_no_button_for_what_a_fight_or_an_empty_pack_rules_out(gm, ann):
    gm.do("bleed", who=ann, rate=2)
    assert "Bleeding 2 a round, nothing to hand More" in read(gm)
    gm.do("add_item", who=ann, supply="bandage", count=1)
    gm.do("scene", scene="fight")
    assert "Stanch" not in read(gm)
    gm.do("scene", scene="unsafe")
    assert "Bleeding 2 a round Stanch" in read(gm)


def test_the_chance_of_a_cure_counts_the_save_that_follows_it(gm, ann, bo):
    sicken(gm, ann, "bog_fever")
    assert "Bo: 16% chance of success. If it works: Fit to travel after 8 hours" in read(gm, "outlook/needs/")


def test_a_missing_supply_is_named_with_where_a_known_herb_grows(gm, player, ann):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="abundant", here=True)
    gm.do("forage", by=ann, area=gm.party.all(Area)[0], kind="clotting", name="Redleaf", dice="90")
    gm.do("rest", time="8 days", scene="safe", activity="rest")
    gm.do("bleed", who=ann, rate=1)
    assert "nothing to hand" in read(player)
    text = read(player, "outlook/needs/")
    assert "Nobody here carries what this takes: Tourniquet, Bandage" in text
    assert "Redleaf grows in Marsh, in spring. Forage" in text


def test_a_player_is_told_when_the_supply_is_in_anothers_pack(gm, player, ann, bo):
    gm.do("injure", who=ann, penalty=30)
    assert "Others carry some. Healer’s Kit use: Bo 3." in read(player, "outlook/needs/")


def test_the_table_shows_nothing_of_it_when_nobody_needs_anything(gm, ann):
    assert "What needs doing" not in read(gm)
    gm.do("injure", who=ann, penalty=30, treated=True)
    assert "What needs doing" not in read(gm)
    assert "could mend faster" in read(gm, "outlook/")


def test_more_needs_cost_no_more_queries(gm, ann, bo):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for path in ("", "outlook/estimate/", "do/rest/"):
                read(gm, path)
        return len(made)

    gm.do("injure", who=ann, penalty=30)
    sicken(gm, ann, "bog_fever")
    few = queries()
    gm.do("injure", who=[ann, bo], penalty=40)
    sicken(gm, bo, "bog_fever")
    assert queries() == few


def test_what_only_the_gm_can_end_is_listed_for_the_gm_and_explained_to_all(gm, player, ann):
    party = gm.party
    patient = party.characters[0].patient
    patient.hold()
    patient.doom(5)
    found = [(task.need.text, task.need.button) for task in tasks_for(party, gm.member)]
    assert found == [("Dying of a Critical Strike", "End the count"), ("Held", "Free")]
    assert advice_for(party, gm.member)[0].gain == "That saves Ann’s life."
    assert not tasks_for(party, player.member)
    (forecast,) = Outlook(party, player.member).forecasts
    assert (forecast.time_to_live, forecast.hindrances) == ("5 rounds", ["Held until the GM ends it"])


def test_the_outlook_says_that_hunger_holds_healing_up_until_the_next_meal(gm, ann):
    party = gm.party
    party.characters[0].patient.go_hungry(NoDice())
    (forecast,) = Outlook(party, gm.member).forecasts
    assert forecast.hindrances == ["Weary while hungry, so nothing heals before a meal"]
    # The meal is at midnight, and then come eight hours of sleep.
    assert forecast.projection.fit_at == party.now + DAY


def test_an_effect_that_is_only_named_like_a_critical_strikes_is_not_taken_for_one(gm, ann):
    gm.do("effect", who=ann, label="Being out cold", condition="incapacitated", time="5")
    patient = gm.patient("Ann")
    assert not patient.strikes_left
    patient.knock_out(9)
    assert [effect.left for effect in patient.character.effects] == [5, 9]
    assert list(patient.strikes_left) == ["out"]


def test_hp_below_nothing_have_a_minus_sign():
    told = Reader().say(MORE_POINTS(points=-3, name="HP", was=-5, wait=1))
    assert told.startswith("−3 HP, not −5,")
