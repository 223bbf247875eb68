"""The dates of the Outlook and the month, where the food is short or the place is infected."""

import pytest

from campaign.time.clock import DAY
from health.outlook.forecast.party import Outlook
from health.road.mess import Mess
from tests.health.test_month import due
from tests.outlook.looking import foresee, preview, read, sicken
from tests.outlook.test_odds import reaching
from tests.road.conftest import place
from tests.seat import Seat


@pytest.fixture
def on_packs(gm, ann, bo):
    """Ann is fit after ten days in camp, and Bo carries food for two and a half."""
    gm.do("injure", who=ann, penalty=30, name="arm", treated=True)
    gm.do("add_item", who=bo, supply="ration", count=5)
    gm.do("provisions", living="packs")


def test_a_date_beyond_the_food_says_how_much_more_it_takes(gm, player, on_packs, bo):
    text = read(player, "outlook/")
    assert "the first missed meal is on 4 Thaw 1, 00:00. The party carries 5 rations and eats 2 a day" in text
    assert "resting in camp Only with 15 more rations On 11 Thaw 1, 08:00" in text
    assert "resting in a Safe Haven On 6 Thaw 1" in text
    assert "Fit in camp Only with 15 more rations 11 Thaw" in text
    assert "Fully healed 14 Thaw 1, 08:00, given more food" in text
    assert "No ration is left for Ann. All that follows needs more food. 5 Thaw 1, 00:00" in text
    gm.do("add_loot", name="Rations", count=14)
    assert "resting in camp Only with 1 more ration On" in read(player, "outlook/")
    gm.do("add_loot", name="Rations", count=1)
    assert "Only with" not in read(player, "outlook/")
    gm.rest("10d")
    assert "resting in camp Now" in read(player, "outlook/")
    assert Mess.of_party(gm.party, "safe").rations == 0


@pytest.mark.parametrize("foraged", [False, True])
def test_each_goes_hungry_on_the_night_that_resting_brings_it(gm, on_packs, ann, bo, foraged):
    if foraged:
        gm.do("find_food", **gm.filled("find_food", by=ann) | {"dice": "90"})
    foretold = {one.name: Mess.of(one, "safe").hinders_at(one) for one in gm.party.characters}
    month = [(day, text) for day, text in due(gm) if "eat" in text]
    assert month[:2] == [(4 + foraged, "Bo has nothing to eat."), (5 + foraged, "Ann has nothing to eat.")]
    for name in ("Bo", "Ann"):
        gm.rest("9d", dice="90" * (name == "Ann"))
        assert (gm.campaign.clock, gm.patient(name).hungry) == (foretold[name], 1)


def test_one_who_is_apart_has_only_their_own_rations(gm, on_packs, ann):
    gm.edit("place", who=ann, place="apart", scene="safe")
    text = read(gm, "outlook/")
    assert "Fit as they are Only with 10 more rations" in text
    assert "The food runs out" not in text


def test_what_a_treatment_buys_says_so_too(gm, on_packs, bo):
    gm.do("injure", who=bo, penalty=30)
    assert "after 10 days of rest, given more food." in read(gm, "outlook/needs/")


def test_hunger_holds_nobody_up_in_battleaxe(db):
    gm = Seat.as_gm("battleaxe")
    gm.do("new_character", name="Cy", height="66 in")
    gm.edit("correct", who=gm.character("Cy"), wound=3)
    gm.do("provisions", living="packs")
    assert "Only with" not in read(gm, "outlook/")


def test_only_the_gm_is_told_what_staying_in_an_infected_place_risks(gm, player, ann, bo):
    gm.do("injure", who=ann, penalty=30, name="arm", treated=True)
    fen = place(gm, "Mirkfen", disease="bog_fever", safety="safe")
    before = read(player, "outlook/estimate/"), due(player)
    gm.do("arrive", area=fen, dice="90 90")
    assert (read(player, "outlook/estimate/"), due(player)) == before
    text = read(gm, "outlook/")
    assert "Mirkfen carries Bog Fever. Each day here brings a save, the next on 2 Thaw 1, 08:00." in text
    assert "Chance of catching it each time: Ann 60%; Bo 60%." in text
    outlook = Outlook(gm.party, gm.member)
    assert 1 - outlook.verdicts["in a Safe Haven"].infection == pytest.approx(reaching(61) ** 10, rel=1e-3)
    assert outlook.contagion.chance_by(gm.campaign.clock + DAY - 1) == 0
    assert [(day, text[:32]) for day, text in due(gm)] == [
        (2, "The dice decide from here: Ann’s"),
        (2, "The dice decide from here: Bo’s "),
    ]
    sicken(gm, bo, "bog_fever")
    assert "each time: Ann 60%. The dates" in read(gm, "outlook/")


def test_the_gm_is_asked_before_a_rest_in_which_the_places_disease_could_kill(gm, player, ann):
    gm.edit("house_rules", players_move_clock=True)
    gm.do("arrive", area=place(gm, "Mirkfen", disease="bog_fever", safety="safe"), dice="90")
    camp = {"scene": "safe", "activity": "rest"}
    assert foresee(gm, "rest", time="6d", **camp).death_risks == []
    assert "Ann may die" in gm.refused("rest", time="7d", confirmed=False, **camp)
    assert foresee(player, "rest", time="7d", **camp).death_risks == []


def test_only_the_gm_is_told_that_someone_fit_is_about_to_fall_ill(gm, player, ann):
    gm.do("add_affliction", name="Ague", kind="disease", level=1, onset="2 days")
    before = read(player, "outlook/")
    gm.do("expose", who=ann, to=gm.affliction("Ague"), dice="10")
    assert "Ague will show itself in Ann on 3 Thaw 1, 08:00." in read(gm, "outlook/")
    assert read(player, "outlook/") == before


def test_the_month_and_a_rests_preview_have_the_herbs_of_the_partys_pack(gm, ann):
    gm.do("add_dose", who=ann, kind="mending", count=1)
    gm.do("give_dose", who=ann, dose=gm.character("Ann").doses[0], to="party", count=1)
    assert due(gm) == [(8, "In the party’s pack, 1 × mending herb wilts.")]
    text = preview(gm, "rest", time="7d", scene="safe", activity="rest")
    assert "Herbs that will wilt: 1 × mending herb (the party’s pack)." in text
