import re

from tests.outlook.looking import read


def test_the_plan_says_what_would_kill_someone_and_what_food_goes_with_them(gm, ann, bo):
    gm.do("add_item", who=ann, supply="ration", count=4)
    gm.do("travel", start="ready", km=125)
    assert "survive" not in read(gm, "travel/plan/")
    gm.do("bleed", who=ann, rate=2)
    plan = read(gm, "travel/plan/")
    assert "Ann may not survive the way. Bleeding 2 a round. Treat" in plan
    assert "4 carried 4 of them stay with the dead" in plan


def test_the_plan_of_a_party_that_is_provided_for_leaves_food_out(gm, ann):
    gm.do("travel", start="ready", km=125, provided=True)
    plan = read(gm, "travel/plan/")
    assert ("Arrival" in plan, "Rations" in plan) == (True, False)


def test_the_plan_tells_two_heroes_of_one_name_apart(gm, ann, bo):
    gm.edit("edit_sheet", who=bo, name="Ann")
    gm.do("travel", start="ready", km=125, provided=True)
    gm.do("bleed", who=ann, rate=2)
    plan = read(gm, "travel/plan/")
    assert re.search(r"Ann( Dead)+ Ann \d", plan)


def test_the_plan_numbers_the_days_as_the_table_does(gm, ann):
    gm.do("travel", start="ready", km=500, provided=True)
    arrival = re.search(r"Arrival .*?day.\d+", read(gm, "travel/plan/"))[0]
    gm.do("go_on", days=3)
    assert arrival in read(gm, "travel/plan/")
