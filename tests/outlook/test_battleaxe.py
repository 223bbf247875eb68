from collections import Counter
from itertools import product
from math import comb

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.dice import TypedDice
from campaign.time.clock import DAY, spell
from characters.models import Character
from health.battleaxe.models import Chase
from health.outlook.dice import Branching, branches
from health.outlook.forecast.estimate import RUNS
from health.outlook.forecast.party import Outlook
from health.outlook.forecast.verdict import MARGIN
from health.outlook.preview.span import standing
from health.outlook.until import everyone_is_fit
from tests.outlook.looking import foresee, form, preview, read
from tests.outlook.test_odds import chance_of
from tests.outlook.test_rest import CAMP, unconfirmed
from tests.seat import Seat

D8, D10 = range(1, 9), range(1, 11)


@pytest.fixture
def gm(db):
    return Seat.as_gm("battleaxe")


@pytest.fixture
def ann(player):
    """13 wounds, and 15 stamina with Breather."""
    player.do("new_character", name="Ann", height="5'6\"", con=2, bought=3, herbalism=5, hero_points=1)
    return player.character("Ann")


def success(odds):
    return sum(outcome.chance for outcome in odds.bands if outcome.band.succeeded)


def check(seat, who, **values):
    return foresee(seat, "check", who=who, skill="Herbalism", difficulty=13, **values).odds[0]


def test_2d8_and_5_reaches_13_in_43_of_64(player, ann):
    assert success(check(player, ann)) == pytest.approx(43 / 64)


def test_a_hero_point_adds_a_d10_and_rules_out_a_bodge(player, ann):
    ways = sum(sum(faces) + 5 >= 13 for faces in product(D8, D8, D10))
    assert success(check(player, ann, hero=True)) == pytest.approx(ways / 640)
    assert "Bodge 2%" in preview(player, "check", who=ann, skill="Herbalism", difficulty=2)
    assert "Bodge" not in preview(player, "check", who=ann, skill="Herbalism", difficulty=2, hero=True)


def test_one_who_is_exhausted_rolls_one_die(player, ann):
    player.do("exert", who=ann, cost=15)
    assert success(check(player, ann)) == pytest.approx(1 / 8)


class Ample(TypedDice):
    def finish(self):
        """The dead leave faces over."""


def test_the_odds_of_a_fall_are_those_of_playing_every_face(gm, ann):
    values = {"who": ann, "feet": 40}
    action = form(gm, "fall", **values)
    assert action.is_valid()
    dice = [Ample([*faces, 8, 8]) for faces in product(D8, D8)]
    played = Counter(c for one in dice for c in action.rehearse(one).characters[0].patient.conditions)
    (odds,) = foresee(gm, "fall", **values).odds
    assert 0 < played["dead"] < 64
    assert chance_of(odds, "Ann dies") == pytest.approx(played["dead"] / 64)
    assert chance_of(odds, "Wounded") == pytest.approx(played["wounded"] / 64)


def test_where_endings_are_many_each_fact_has_its_own_chance(gm, ann):
    (odds,) = foresee(gm, "fall", who=ann, feet=30, tumble=True).odds
    assert odds.overlap
    # Constitution +2 fails to reach 9 on a total of 6 or less.
    assert chance_of(odds, "Ann is stunned.") == pytest.approx(15 / 64)
    assert chance_of(odds, "fall deals Ann") == chance_of(odds, "Ann is prone.") == pytest.approx(1)


def test_one_time_in_ten_bleeding_is_beyond_magic(gm, ann):
    gm.do("hit", who=ann, damage=27)
    (odds,) = foresee(gm, "collapse", who=ann, how="bleeding").odds
    assert chance_of(odds, "beyond magic") == pytest.approx(0.1)


def start_chase(gm, ann, **values):
    gm.do("chase", **gm.filled("chase", quarry_who=ann, chaser_speed=99, chaser_skill=0, **values))


def test_the_odds_of_slipping_away_take_three_opposed_checks(gm, ann):
    start_chase(gm, ann)
    totals = Counter(map(sum, product(D8, D8)))
    beats = {total: sum(ways for own, ways in totals.items() if own - 3 > total) / 64 for total in totals}
    (odds,) = foresee(gm, "chase_round", escape=True).odds
    assert chance_of(odds, "slips away") == pytest.approx(sum(totals[t] / 64 * beats[t] ** 2 for t in totals))


def test_slipping_away_keeps_its_odds_in_a_round_that_costs_stamina(gm, ann):
    start_chase(gm, ann, gap=500)
    usual = chance_of(foresee(gm, "chase_round", escape=True).odds[0], "slips away")
    Chase.objects.update(rounds=5)
    assert chance_of(foresee(gm, "chase_round", escape=True).odds[0], "slips away") == pytest.approx(usual)


def test_the_minutes_of_a_run_are_said_once(gm, ann):
    (odds,) = foresee(gm, "run", who=ann, pace=4, minutes=4).odds
    # Four failures in a row, at 4 stamina each.
    assert chance_of(odds, "costs Ann 4 stamina (4 times). Ann is exhausted.") == pytest.approx(
        (43 / 64) ** 4
    )


def test_asking_about_a_death_in_a_chase_leaves_the_runners_untouched(gm, player, ann):
    player.do("new_character", name="Bo", height="5'6\"", con=2)
    gm.do("hit", who=gm.character("Bo"), damage=24)
    gm.do("collapse", who=gm.character("Bo"), how="bleeding", dice="50")
    start_chase(gm, ann)
    assert unconfirmed(gm, "chase_round", dice="4 4 4 4") == ""
    assert gm.told().count("Ann’s Manoeuvre check") == gm.party.all(Chase)[0].rounds == 1


def test_a_player_gets_no_odds_against_a_foe(gm, player, ann):
    gm.edit("house_rules", players_move_clock=True)
    gm.do("add_foes", name="Wolf", wounds=8, count=1)
    start_chase(gm, ann, chaser_who=gm.character("Wolf"))
    assert "gap" in preview(gm, "chase_round")
    assert preview(player, "chase_round") == ""


@settings(max_examples=20)
@given(
    damage=st.integers(1, 27),
    rounds=st.integers(1, 29 * DAY),
    activity=st.sampled_from(["rest", "light", "strenuous"]),
)
def test_without_dice_the_preview_is_what_then_happens(gm, ann, damage, rounds, activity):
    with transaction.atomic():
        gm.do("hit", who=ann, damage=damage)
        values = {"time": spell(rounds), "scene": "safe", "activity": activity}
        span = foresee(gm, "rest", **values).span
        gm.do("rest", **values)
        assert (span.changes[0].after, span.ends_at) == (standing(gm.character("Ann")), gm.campaign.clock)
        transaction.set_rollback(True)


@pytest.mark.parametrize("damage", [15, 16, 18, 19, 21])
def test_until_everyone_is_fit_ends_on_the_first_round_in_which_they_are(gm, ann, damage):
    gm.do("hit", who=ann, damage=damage)
    named = Outlook(gm.party, gm.member).verdicts["anywhere"]
    rest = gm.do("rest", time="until fit", **CAMP)
    assert everyone_is_fit(gm.party)
    assert gm.campaign.clock == named.at
    gm.undo(rest)
    if named.within > 1:
        gm.do("rest", time=spell(named.within - 1), **CAMP)
    assert not everyone_is_fit(gm.party)


def test_the_estimate_follows_the_monthly_constitution_check(gm, ann):
    gm.do("hit", who=ann, damage=23)
    (forecast,) = Outlook(gm.party, gm.member, "30d").forecasts
    # Four of six Wound points are back by then, with one of two Life. Each success level returns another.
    by_penalty = Counter(-2 - (2 if sum(f) < 8 else 1 if sum(f) < 10 else 0) for f in product(D8, D8))
    last = forecast.estimate("safe").figures[-1]
    for penalty, ways in by_penalty.items():
        runs = sum(number for (_, at), number in last.items() if at == penalty)
        assert runs / RUNS == pytest.approx(ways / 64, abs=MARGIN)
    assert "Likely by 1 Blossom 1" in read(gm, "outlook/estimate/")


def test_bleeding_to_death_comes_first_and_a_rest_through_it_needs_confirming(gm, ann):
    gm.do("hit", who=ann, damage=27)
    gm.do("collapse", who=ann, how="bleeding", dice="50")
    assert "What needs doing Ann : bleeding to death, nothing to hand" in read(gm)
    assert "Ann will die in 30 minutes." in unconfirmed(gm, time="8h", **CAMP)


def test_tending_shows_what_it_buys_and_the_preview_what_activity_costs(gm, ann):
    gm.do("hit", who=ann, damage=19)
    gm.do("add_dose", who=ann, kind="mending", count=1)
    gm.do("rest", time="1h", **CAMP)
    assert (
        "4 Wound points lost, not tended Ann: 23% chance of success. If it works: Fit 7 days sooner."
        in read(gm, "outlook/needs/")
    )
    assert "come back at half speed" in preview(gm, "rest", time="1d", scene="safe", activity="light")


@pytest.mark.parametrize("away", ["offstage", "retired"])
def test_a_treatment_for_one_who_waits_buys_what_it_would_once_they_are_back(gm, ann, away):
    gm.do("hit", who=ann, damage=19)
    gm.do("add_dose", who=ann, kind="mending", count=1)
    Character.objects.update(**{away: True})
    gm.do("new_character", name="Bo", height="5'6\"", con=2, herbalism=5)
    bo = gm.character("Bo")
    assert "Fit 7 days sooner." in preview(gm, "tend", who=ann, by=bo, column="wound", modifier=9)


def facts(odds):
    return {outcome.meaning[0]: outcome.chance for outcome in odds.endings}


def test_the_odds_of_a_long_run_are_those_of_its_own_length(gm, ann):
    # At pace 2 a failure, 15 throws in 64, costs one of her 15 points.
    for minutes in (14, 40, 240):
        (odds,) = foresee(gm, "run", who=ann, pace=2, minutes=minutes).odds
        spent = sum(comb(minutes, n) * 15**n * 49 ** (minutes - n) for n in range(15, minutes + 1))
        assert facts(odds).get("Ann is exhausted.", 0) == pytest.approx(spent / 64**minutes)
        assert success(odds) == pytest.approx(49 / 64)


@pytest.mark.parametrize("extra", [{}, {"hero": True}, {"modifier": 4}])
def test_a_long_runs_odds_agree_with_playing_out_every_way(gm, player, ann, extra):
    player.do("new_character", name="Bo", height="5 ft", endurance=4)
    run = {"who": [ann, gm.character("Bo")], "pace": 5, "minutes": 3} | extra
    action, played = form(gm, "run", **run), Counter()
    assert action.is_valid()
    for dice in branches(Branching):
        fork = action.rehearse(dice)
        played["The run lasts the full 3 minutes."] += dice.chance * (fork.now - action.party.now == 18)
        for one in fork.characters:
            played[f"{one} is exhausted."] += dice.chance * one.patient.is_exhausted
            played[f"{one} loses a Wound point."] += dice.chance * one.patient.lost[4]
    found = facts(foresee(gm, "run", **run).odds[0])
    assert {fact: found.get(fact, 0) for fact in played} == pytest.approx(dict(played))


def test_a_players_odds_of_a_long_run_betray_no_reminder(gm, player, ann):
    gm.edit("house_rules", players_move_clock=True)
    gm.edit("remind", text="Wolves", after="7 minutes")
    run = {"who": ann, "pace": 2, "minutes": 10}
    assert "The run lasts the full 10 minutes." in preview(player, "run", **run)


def test_the_outlook_does_not_suppose_that_one_apart_rests(gm, ann):
    gm.do("hit", who=ann, damage=15)
    gm.edit("place", who=ann, place="apart", scene="unsafe", activity="strenuous")
    page = read(gm, "outlook/")
    assert "Now Not counting Ann, apart from the party." in page
    assert "Fit as they are Not unless something changes" in page
    assert "everyone rests" not in page
