from tests.outlook.looking import preview, read, sicken
from tests.road.conftest import rations


def test_what_needs_doing_warns_before_the_food_runs_out(gm, player, ann, bo):
    gm.do("add_item", who=bo, supply="ration", count=6)
    gm.do("provisions", living="packs")
    assert "food for 3 days" in read(player)
    assert "What needs doing" not in read(player)
    gm.rest("1d")
    assert "Ann : the party has food for 2 days Forage" in read(player)
    assert "the party has food for 2 days" in read(player, "outlook/needs/")
    assert "Ann will be hungry" in preview(gm, "rest", time="5d", scene="safe", activity="rest")


def test_one_who_needs_no_food_leaves_it_to_the_others(gm, ann, bo):
    gm.do("add_item", who=bo, supply="ration", count=2)
    gm.do("provisions", living="packs", need_none=[bo])
    gm.rest("2d")
    assert (rations(gm, "Bo"), gm.patient("Ann").hungry, gm.patient("Bo").hungry) == (0, 0, 0)


def test_the_partys_pack_is_eaten_before_a_companions(gm, ann, bo):
    gm.do("add_item", who=bo, supply="ration", count=5)
    gm.do("add_loot", name="Trail rations", count=1)
    gm.do("provisions", living="packs")
    gm.rest("1d")
    assert rations(gm, "Bo") == 4


def test_rations_are_not_shared_with_one_who_is_apart(gm, ann, bo):
    gm.do("add_item", who=bo, supply="ration", count=5)
    gm.do("provisions", living="packs")
    gm.edit("place", who=bo, place="apart", scene="safe")
    gm.rest("1d")
    assert (rations(gm, "Bo"), gm.patient("Ann").hungry) == (4, 1)


def test_anyone_may_feed_a_hungry_companion(gm, player, ann, bo):
    gm.do("provisions", living="packs")
    gm.rest("1d")
    player.do("add_item", who=ann, name="Rations", count=1)
    assert "Bo : hungry for 1 day" in read(player, "outlook/needs/")
    player.do("eat", who=bo)
    assert (gm.patient("Bo").hungry, rations(gm, "Ann")) == (0, 0)


def test_a_rest_that_could_starve_someone_asks_first(gm, ann):
    gm.do("provisions", living="packs")
    gm.rest("1d")
    assert "Ann may die" in gm.refused("rest", time="9d", scene="safe", activity="rest", confirmed=False)


def test_a_haven_offers_its_healers_first_and_they_need_nothing(gm, player, ann):
    gm.do("critical", who=ann, hp=5, rate=6, penalty=30)
    bout = sicken(gm, ann, "bog_fever")
    gm.do("scene", scene="haven")
    assert "nothing to hand" not in read(player)
    assert "Fit to travel" not in preview(player, "cure", who=ann, bout=bout, by="haven")
    assert "The Haven’s healers" in read(player, "outlook/needs/")
    assert player.filled("treat_bleeding", who=ann)["by"] == "haven"
    player.edit("treat_bleeding", who=ann)
    player.edit("treat_injury", who=ann)
    assert (gm.patient("Ann").wounds, gm.patient("Ann").injuries[0].treated) == ([], True)


def test_a_havens_table_offers_restocking_xp_and_levels(gm, player, ann, bo):
    gm.do("damage", who=ann, hp=36)
    gm.do("scene", scene="haven")
    gm.edit("edit_sheet", who=ann, xp=20)
    assert "All fit in 1 hour Restock Award XP Level up Ann" in read(gm)
    assert "Restock Level up Ann" in read(player)
    gm.edit("restock", bandage=3)
    assert [(rations(gm, name), gm.character(name).carries("bandage")) for name in ("Ann", "Bo")] == [
        (7, 3)
    ] * 2
    assert "already hold" in player.refused("restock", packs=[ann], ration=7)
    assert "not yours" in player.refused("restock", packs=[bo], ration=9)


def test_nobody_is_urged_to_eat_in_a_fight(gm, ann):
    gm.do("provisions", living="packs")
    gm.rest("1d")
    gm.do("add_item", who=ann, supply="ration", count=1)
    assert "do/eat/" in gm.page()
    gm.do("scene", scene="fight")
    assert "do/eat/" not in gm.page()


def test_a_player_sees_what_each_search_for_food_would_add(gm, player, ann):
    gm.do("critical", who=ann, penalty=20)
    gm.do("travel", start="ready", km=100)
    assert all(choice in player.page() for choice in ("Hunt −20<", "Gather food +30<"))
