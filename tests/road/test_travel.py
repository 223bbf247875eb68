from campaign.time.clock import DAY, HOUR
from health.road.models.travel import Travel
from tests.chronicle.correction import correct
from tests.journal.desk import add_herb, change, write
from tests.outlook.looking import preview, read, sicken
from tests.road.conftest import place, rations, where
from tests.seat import Seat


def test_a_day_goes_on_over_the_next_leg_and_arriving_sets_the_scene(gm, player, ann, way):
    start = gm.campaign.clock
    gm.do("travel", start="day", provided=True, dice="90", **way)
    # 25 km take 4 hours, and the other 4 make 15 km of the marsh.
    assert (Travel.of(gm.party).made, where(gm)) == (40, ["Mirkfen"])
    assert "Day 1, 40 of 105 km" in read(player)
    assert "save" not in player.told()
    gm.do("go_on", dice="90")
    assert (gm.campaign.clock - start, gm.campaign.scene) == (2 * DAY + 4 * HOUR, "haven")
    assert (Travel.of(gm.party), where(gm)) == (None, ["Eelbank"])
    assert player.told().startswith("The party reaches Eelbank, after 105 km in 3 days.")
    assert player.told().count("Eelbank") == 1


def test_going_on_ends_with_the_day_in_which_someone_falls_ill(gm, player, ann, way):
    gm.do("travel", start="on", provided=True, dice="10", **way)
    assert (Travel.of(gm.party).day, [bout.key for bout in gm.patient("Ann").bouts]) == (1, ["bog_fever"])


def test_a_travel_outlasts_a_searcher_in_the_bin(gm, player, ann, bo):
    gm.do("travel", start="ready", km=99)
    change = gm.filled("change_travel", slow=True)
    player.do("on_the_march", who=ann, doing="hunting")
    gm.do("change_travel", **change)
    assert "12 km a day" in read(gm)
    gm.do("bin_character", who=ann)
    assert "Full pace" in read(gm, "travel/plan/")


def test_a_way_is_remembered_in_both_directions(gm, ann, way):
    ford = place(gm, "Stepping Stones", here=True)
    gm.do("travel", start="ready", **way)
    gm.do("arrive", area=way["to"])
    assert "Stepping Stones (105 km, as before)" in gm.page("do/travel/")
    gm.do("travel", start="ready", to=ford)
    legs = [(leg.km, leg.terrain) for leg in Travel.of(gm.party).legs]
    assert legs == [(50, "normal"), (30, "rough"), (25, "normal")]
    assert "how far" in gm.refused("travel", start="ready", to=way["through_2"])
    assert "how long this leg" in gm.refused("travel", start="ready", km=5, terrain_2="rough")


def test_going_on_equals_its_days(gm, ann, bo):
    gm.do("critical", who=ann, hp=40, penalty=10)
    gm.do("add_item", who=bo, supply="ration", count=9)
    gm.do("travel", start="ready", km=110, slow=True)
    whole = gm.do("go_on")
    at_once = [
        value for value in gm.state().values() if not isinstance(value, dict) or "on_packs" not in value
    ]
    gm.undo(whole)
    for _ in range(5):
        gm.do("go_on", days=1)
    assert [value for value in gm.state().values() if value in at_once] == at_once
    assert rations(gm, "Bo") == 1


def test_a_player_chooses_for_their_own_and_the_table_says_who_slows_the_party(gm, player, ann, bo):
    gm.do("travel", start="ready", km=240)
    assert player.refused("on_the_march", who=bo, doing="hunting") == "404"
    player.do("on_the_march", who=ann, doing="nature")
    gm.do("damage", who=bo, hp=50)
    assert "7 km a day on normal ground: Bo is carried; halved by foraging (Ann)." in read(player)
    event = gm.do("go_on", days=1, dice="50")
    assert "Day 1: 7 km, making 7 of 240. Ann finds food for all." in player.told()
    assert event.lines.filter(kind__in=["march", "rolled"]).count() == 1
    player.do("on_the_march", who=ann, doing="")
    assert "50 km a day on normal ground." in read(gm)


def test_a_herb_that_was_hidden_on_the_way_is_found_without_its_name(gm, player, ann):
    herb = add_herb(gm, "Rue")
    gm.do("travel", start="ready", provided=True, km=99, through=place(gm, "Wood"))
    player.do("on_the_march", who=ann, doing="herb", herb=herb.pk)
    change(gm, herb, name="Zyzzyva", hidden=True)
    gm.do("go_on", days=1, dice="90")
    assert [(dose.kind, dose.name) for dose in gm.character("Ann").doses] == [("clotting", "")]


def test_herbs_are_sought_in_the_place_that_is_crossed(gm, player, ann):
    gm.do("travel", start="ready", provided=True, km=25, km_2=99, through_2=place(gm, "Wood"))
    player.do("on_the_march", who=ann, doing="antitoxin:adder")
    assert "Ann would look for antitoxin herbs, but has nowhere to find herbs" in read(player)
    gm.do("go_on", days=2, dice="60")
    assert [(dose.poison, dose.area.name) for dose in gm.character("Ann").doses] == [("adder", "Wood")]


def test_players_learn_nothing_of_hazards_hidden_places_or_hidden_company(gm, player, ann):
    gm.do("new_character", name="Zyx the spy", body=10, hidden=True)
    gm.do("load", who=gm.character("Zyx the spy"), load="over")
    lair = place(gm, "Zyx’s lair", hidden=True)
    gm.do("add_item", who=ann, supply="ration", count=5)
    gm.do("travel", start="on", to=lair, km=500, through=lair, hazard=37, dice="90 30")
    assert "A hazard, for you to tell. d100 30, at or under 37" in gm.told()
    seen = player.told() + read(player) + read(player, "travel/plan/")
    assert "To an unknown place" in seen
    assert not [secret for secret in ("Zyx", "A hazard", "under 37") if secret in seen]
    assert rations(gm, "Ann") == 4


def test_a_travel_is_corrected_with_its_own_dice(gm, ann):
    event = gm.do("travel", start="on", km=500, hazard=20, provided=True, dice="90 5")
    correct(gm, event, km=400)
    assert Travel.of(gm.party).left == 325


def test_counting_days_replaces_a_way_and_a_way_replaces_it(gm, ann):
    gm.do("travel", start="ready", km=500)
    gm.edit("remind", text="Ambush", after="3h")
    gm.edit("journey", days=2)
    assert (Travel.of(gm.party), len(gm.party.unfinished)) == (None, 1)
    gm.do("travel", start="day", km=500, provided=True)
    assert not gm.party.unfinished
    gm.do("end_travel")
    assert "not on its way" in gm.refused("go_on")


def test_the_plan_sets_three_ways_side_by_side_and_is_what_happens(gm, player, ann, bo):
    gm.do("critical", who=ann, hp=40, penalty=10)
    gm.do("add_item", who=bo, supply="ration", count=4)
    gm.edit("remind", text="Ambush", after="4d")
    assert "Slow pace" in preview(gm, "travel", start="ready", km=125)
    gm.do("travel", start="ready", km=125)
    before, plan = gm.state(), read(player, "travel/plan/")
    assert "Full pace Slow pace Rest here first 1 day Arrival 3 Thaw 1 , day 3" in plan
    assert "4 Thaw 1 , day 4 Rations 4 needed, 4 carried" in plan
    assert "Hungry Nobody Ann, Bo" in plan
    assert "Ann 60 of 60 HP, −10" in plan
    assert "Ambush" in read(gm, "travel/plan/")
    assert ("Ambush" in plan, gm.state()) == (False, before)
    gm.do("go_on")
    assert (gm.campaign.clock // DAY, rations(gm, "Bo"), gm.patient("Ann").penalty) == (2, 0, -10)


def test_a_players_plan_is_the_same_whatever_the_secrets(gm, player, ann, bo, way):
    gm.do("add_affliction", name="Grey Lung", kind="disease", level=1, dying_time="1 day")
    gm.do("travel", start="ready", provided=True, **way)
    sicken(gm, bo, "Grey Lung", dying="1 day")
    plan = read(player, "travel/plan/")
    assert "no telling what an unknown disease will do to Bo" in plan
    assert "Weary" not in plan
    assert "Dead" not in plan
    assert "Dead" in read(gm, "travel/plan/")


def test_going_on_asks_first_if_one_who_is_carried_will_die(gm, ann, bo):
    gm.do("damage", who=bo, hp=120)
    gm.do("travel", start="ready", km=50)
    assert "Bo will die" in gm.refused("go_on", confirmed=False)


def test_battleaxe_goes_at_the_gms_speed_and_rations_only_warn(db):
    gm = Seat.as_gm("battleaxe")
    gm.edit("new_character", name="Frank", height="170 cm")
    gm.do("add_item", who=gm.character("Frank"), name="Rations", count=1)
    gm.edit("travel", km=200, speed=40, start="day")
    assert (Travel.of(gm.party).made, rations(gm, "Frank")) == (40, 1)
    gm.edit("change_travel", provided="False")
    gm.do("go_on", days=1)
    assert "lacks food for tonight" in read(gm)
    assert "Hungry Frank" in read(gm, "travel/plan/")
    gm.do("go_on")
    assert "Frank has nothing to eat" in gm.told()
    assert (Travel.of(gm.party), gm.patient("Frank").conditions) == (None, set())


def test_the_plan_warns_each_reader_of_their_quests_that_fall_due_on_the_way(gm, player, ann):
    for name, visibility, days in (("Rats", "everyone", 1), ("Zyzzyva", "gm", 1), ("Crown", "everyone", 90)):
        page = write(gm, name, kind="quest", visibility=visibility)
        gm.edit("set_deadline", page=page.pk, after=f"{days} days")
    gm.do("travel", start="ready", km=150, provided=True)
    for seat, warned in ((gm, [True, True, False]), (player, [True, False, False])):
        plan = seat.page("travel/plan/")
        assert [f"{name}</a> falls due" in plan for name in ("Rats", "Zyzzyva", "Crown")] == warned


def test_what_happens_every_day_of_a_march_is_told_once(gm, ann):
    gm.do("injure", who=ann, penalty=10)
    gm.do("travel", start="on", provided=True, km=240)
    assert gm.told().count("The effort undoes") == 1
