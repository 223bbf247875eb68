import re

import pytest

from campaign.time.clock import DAY
from herbarium.models import Area, Environment, Herb
from tests.chronicle.correction import correct


@pytest.fixture
def wood(gm):
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant")
    return gm.party.all(Area)[0]


def test_a_find_named_later_keeps_the_season_in_which_it_was_picked(gm, player, ann, wood):
    player.do("forage", by=ann, area=wood, kind="clotting", conserved=True, dice="90")
    gm.rest("100d")
    player.do("name_find", who=ann, dose=gm.character("Ann").doses[0], name="Redleaf")
    herb = Herb.objects.get()
    assert (herb.name, herb.season, herb.environment.name, herb.found_by) == (
        "Redleaf",
        "spring",
        "Forest",
        ann,
    )
    assert gm.character("Ann").doses[0].name == "Redleaf"


def test_a_name_that_is_taken_is_refused_in_any_spelling(gm, ann, bo, wood):
    gm.do("forage", by=ann, area=wood, kind="clotting", name="Šalvěj", dice="90")
    assert "already has Šalvěj" in gm.refused("forage", by=bo, area=wood, kind="mending", name=" SALVEJ ")


def test_undoing_a_named_find_bins_the_herb(gm, ann, wood):
    gm.undo(gm.do("forage", by=ann, area=wood, kind="clotting", name="Redleaf", dice="90"))
    assert (Herb.objects.get().binned, gm.character("Ann").doses) == (True, [])


def test_a_name_that_the_gm_corrects_stays_out_of_the_players_bin(gm, player, ann, wood):
    find = gm.do("forage", by=ann, area=wood, kind="clotting", name="Odo's poison", dice="90")
    correct(gm, find, name="Redleaf")
    correct(gm, find, dice="89")
    Herb.objects.update(binned=True)
    assert [herb.name for herb in Herb.objects.visible_to(player.member, binned=True)] == ["Redleaf"]


def test_a_day_is_for_food_or_for_herbs(gm, ann, wood):
    gm.edit("house_rules", searches_a_day=3)
    gm.do("find_food", by=ann, skill="nature", dice="60")
    assert "Ann finds food for all" in gm.told()
    assert "not both" in gm.refused("forage", by=ann, area=wood, kind="mending")
    gm.rest("1d")
    gm.do("forage", by=ann, area=wood, kind="mending", dice="60")
    assert len(gm.character("Ann").doses) == 1


def test_a_complication_is_noted_for_the_gm_to_tell(gm, player, ann, wood):
    player.do("forage", by=ann, area=wood, kind="clotting", on_the_move=True, dice="30")
    assert "a complication, for the GM to tell" in gm.told()
    assert "halves the day’s travel" in player.told()


def test_a_searched_mark_is_shown_and_can_be_cleared(gm, player, ann, wood):
    player.do("forage", by=ann, area=wood, kind="clotting", dice="10")
    assert "Searched for clotting" in player.page("areas/")
    gm.do("clear_marks", area=wood)
    assert "Searched for" not in player.page("areas/")


def test_a_searched_mark_ends_with_the_season(gm, ann, wood):
    gm.do("forage", by=ann, area=wood, kind="clotting", dice="10")
    gm.rest("89d 15h")
    assert gm.party.all(Area)[0].searched
    gm.rest("1h")
    assert not gm.party.all(Area)[0].searched


def test_an_environment_is_one_however_it_is_typed(gm, wood):
    gm.do("add_area", name="Copse", environment="forest ", vegetation="normal")
    assert Environment.objects.count() == 1


def test_a_year_old_conserved_herb_wilts_only_under_the_house_rule(gm, ann):
    gm.do("add_dose", who=ann, kind="mending", conserved=True, count=1)
    gm.edit("house_rules", conserved_last_a_year=True)
    gm.rest("359d")
    assert gm.character("Ann").doses[0].wilts_in == DAY
    gm.rest("1d")
    assert gm.character("Ann").doses[0].wilted
    gm.edit("house_rules", conserved_last_a_year=False)
    assert not gm.character("Ann").doses[0].wilted


def test_the_table_warns_a_day_before_a_herb_wilts(gm, player, ann):
    gm.do("add_dose", who=ann, kind="mending", count=2)
    gm.rest("5d")
    assert "wilts in" not in player.page()
    gm.rest("1d 12h")
    assert "Mending herb wilts in 12 hours" in player.page()
    gm.rest("1d")
    assert "2 × mending herb wilted" in player.told()


def test_only_the_gm_grants_a_special_herb(gm, player, ann):
    assert "valid choice" in player.refused("add_dose", who=ann, kind="special", count=1)
    gm.do("add_dose", who=ann, kind="special", name="Drowned Lily", effect="Breathe under water.", count=1)
    player.do("use_special", who=ann, dose=gm.character("Ann").doses[0])
    assert "Breathe under water." in player.told()
    assert gm.character("Ann").doses == []


def test_redo_cannot_bring_back_a_name_that_has_been_given_again(gm, ann, bo, wood):
    for who in (ann, bo):
        gm.do("forage", by=who, area=wood, kind="clotting", modifier=99, dice="50")
    naming = gm.do("name_find", who=ann, dose=gm.character("Ann").doses[0], name="Redleaf")
    gm.undo(naming)
    gm.do("name_find", who=bo, dose=gm.character("Bo").doses[0], name="redleaf")
    gm.redo(naming)
    assert Herb.objects.filter(binned=False).count() == 1


def test_a_herb_of_unknown_habitat_is_searched_for_like_any_of_its_kind(gm, ann, wood):
    herb = Herb.objects.create(campaign=gm.campaign, name="Rumour", kind="mending")
    gm.do("forage", by=ann, area=wood, herb=herb, dice="50")
    assert "d100 50 + Nature 50 = 100" in gm.told()


def test_a_search_opens_on_no_place_but_the_one_where_the_party_is(gm, player, ann, wood):
    def chosen(**link):
        where = player.page("do/forage/", **link).partition('<select name="area"')[2].partition("</select")[0]
        return re.findall(r" selected>([^<]+)", where)

    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush", here=True)
    assert chosen() == ["Fen (Marsh, lush)"]
    gm.do("add_area", name="Inn", vegetation="barren", here=True)
    assert chosen() == ["Choose a place"]
    assert player.refused("forage", by=ann, area="", kind="mending") == "Say where they search."
    assert chosen(area=wood) == ["Wood (Forest, abundant)"]
