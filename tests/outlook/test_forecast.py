import re
from collections import Counter

import pytest

from campaign.time.clock import DAY, HOUR, spell
from health.darkmaster.models import Patient
from health.darkmaster.outlook import DarkmasterPrognosis
from health.outlook.forecast.estimate import RUNS, Runs
from health.outlook.forecast.party import Outlook
from health.outlook.forecast.verdict import MARGIN, Share
from tests.outlook.looking import read, sicken
from tests.outlook.test_odds import reaching


def outlook_of(seat, **options):
    return Outlook(seat.party, seat.member, **options)


def test_it_names_the_day_for_camp_and_for_a_haven(gm, ann, bo):
    gm.do("injure", who=ann, penalty=30, name="arm", treated=True)
    text = read(gm, "outlook/")
    assert "resting in camp On 11 Thaw 1, 08:00 After 10 days." in text
    assert "resting in a Safe Haven On 6 Thaw 1, 08:00 After 5 days." in text
    assert "Ann’s arm eases to Minor, at −20. 11 Thaw 1, 08:00" in text
    assert "Fully healed 14 Thaw 1, 08:00" in text
    assert "Fit and whole: Bo." in text
    assert "estimate" not in text


def test_the_charted_figures_are_what_resting_then_gives(gm, ann):
    gm.do("critical", who=ann, hp=50, penalty=15)
    gm.do("weary", who=ann)
    readings = outlook_of(gm, span="3d").forecasts[0].readings[1::3]
    assert readings
    for reading in readings:
        gm.do("rest", time=spell(reading.at - gm.campaign.clock), scene="safe", activity="rest")
        patient = gm.patient("Ann")
        assert (reading.points, reading.penalty) == ((patient.hp,) * 3, (patient.penalty,) * 3)


def test_the_chart_is_drawn_by_the_server_with_the_same_figures_as_a_table(gm, ann):
    gm.do("damage", who=ann, hp=60)
    assert re.search(r'<polyline class="line" points="32,104 .* 328,34"', gm.page("outlook/"))
    assert "1 Thaw 1, 13:00 30 0 Yes" in read(gm, "outlook/")


def test_it_says_who_will_not_be_fit_by_rest_alone_and_who_will_die(gm, ann, bo):
    gm.do("injure", who=ann, penalty=30)
    gm.do("bleed", who=bo, rate=10)
    text = read(gm, "outlook/")
    assert "Not by rest alone More must be done for Bo and Ann." in text
    assert "Without help, Bo will die in 16 rounds. Fit to travel" in text
    assert "Dies on 1 Thaw 1, 08:02:40" in text


@pytest.mark.parametrize("tsr", [-20, 0, 35])
def test_the_estimate_of_bog_fever_agrees_with_its_chain(gm, tsr):
    gm.do("new_character", name="Cy", body=60, tsr=tsr)
    sicken(gm, gm.character("Cy"), "bog_fever")
    (forecast,) = outlook_of(gm).forecasts
    passes = reaching(66 - tsr)
    # Five failed saves kill. After n of them and a success, n days lift the Exhaustion, or 8 hours Weary.
    fit = {(1 + n) * DAY + max(n * DAY, 8 * HOUR): (1 - passes) ** n * passes for n in range(5)}
    estimate, death = forecast.estimate("safe"), (1 - passes) ** 5
    assert {at: runs / RUNS for at, runs in estimate.fit.items()} == pytest.approx(fit, abs=MARGIN)
    assert forecast.death.band[0] <= death <= forecast.death.band[1]
    recovery = forecast.verdicts["in camp"].chance
    assert recovery.band[0] <= 1 - death <= recovery.band[1]


def test_the_estimate_of_barrow_rot_agrees_with_the_sum_of_its_dice(gm, ann):
    sicken(gm, ann, "barrow_rot")
    (forecast,) = outlook_of(gm).forecasts
    lost = Counter({0: 1.0})
    assert forecast.readings[-2].dead
    for reading in forecast.readings[1:-1]:
        # The sixth round of Dying comes after the midnight that starts it.
        assert reading.dead == pytest.approx(1 - sum(lost.values()), abs=MARGIN)
        before, lost = lost, Counter()
        for hp, chance in before.items():
            lost.update({hp + face: chance / 10 for face in range(1, 11) if hp + face < 110})


def test_the_partys_chance_is_that_all_of_them_recover(gm, ann, bo):
    for one in (ann, bo):
        sicken(gm, one, "bog_fever")
    chance = outlook_of(gm).verdicts["in camp"].chance.value
    assert chance == pytest.approx((1 - (1 - reaching(61)) ** 5) ** 2, abs=MARGIN)


def test_the_estimate_comes_after_the_page_and_says_that_it_is_one(gm, ann):
    sicken(gm, ann, "bog_fever")
    assert "An estimate follows" in read(gm, "outlook/")
    assert 'hx-trigger="load' in gm.page("outlook/")
    assert "it is an estimate, from 400 runs" in read(gm, "outlook/estimate/")
    assert '<polygon class="band"' in gm.page("outlook/estimate/")


def test_the_same_state_gives_the_same_outlook(gm, ann):
    sicken(gm, ann, "barrow_rot", cared_for=True)
    assert read(gm, "outlook/estimate/") == read(gm, "outlook/estimate/")


def test_chances_of_death_are_the_gms_until_shared(gm, player, ann):
    sicken(gm, ann, "bog_fever")
    assert "Chance of death" in read(gm, "outlook/estimate/")
    assert not re.search("death|Dead", read(player, "outlook/estimate/"))
    gm.edit("house_rules", players_see_death_chances=True)
    assert re.search("Chance of recovery.*Chance of death", read(player, "outlook/estimate/"))


def test_a_player_cannot_work_the_chance_of_death_out_from_the_other_figures(gm, player):
    gm.do("new_character", name="Cy", body=60, tsr=-40)
    sicken(gm, gm.character("Cy"), "bog_fever")
    (forecast,), (veiled,) = outlook_of(gm).forecasts, outlook_of(player).forecasts
    assert forecast.death.value > 0.5
    assert (veiled.readings[-1].fit, veiled.readings[-1].penalty) == (1, (0, 0, 0))
    text = read(player, "outlook/estimate/")
    assert "If all recover, likely by" in text
    assert not re.search("Chance (of|that)|Unlikely", text)


def test_a_jump_that_was_played_on_one_day_serves_on_the_next(gm, ann, monkeypatch):
    sicken(gm, ann, "barrow_rot")
    gm.do("injure", who=ann, penalty=10)
    gm.do("rest", time="16h", scene="safe", activity="light", dice="1")
    marks = [gm.campaign.clock + day * DAY for day in range(30)]
    remembering, forgetting = (Runs(gm.character("Ann"), "safe", marks, marks[-1]) for _ in range(2))
    estimate = remembering.run(10**6)
    monkeypatch.setattr("health.outlook.forecast.jumps.MOST_REMEMBERED", 0)
    assert forgetting.run(10**6) == estimate
    assert remembering.jumps.played < forgetting.jumps.played


@pytest.mark.parametrize("cared_for", [False, True])
def test_runs_that_share_their_jumps_come_out_as_those_played_at_every_hp(gm, ann, monkeypatch, cared_for):
    sicken(gm, ann, "barrow_rot", cared_for=cared_for)
    gm.do("critical", who=ann, hp=25, penalty=10)
    marks = [gm.campaign.clock + half * DAY // 2 for half in range(24)]
    # So many that the lots hardly count.
    monkeypatch.setattr("health.outlook.forecast.estimate.RUNS", 10**9)
    sharing, plain = (Runs(gm.character("Ann"), "safe", marks, marks[-1]) for _ in range(2))
    shared = sharing.run(10**6)
    monkeypatch.setattr(DarkmasterPrognosis, "set_points", lambda *_: None)
    monkeypatch.setattr(Patient, "hp_alike", lambda self, _: range(self.hp, self.hp + 1))
    played = plain.run(10**6)
    pairs = zip(
        [shared.fit, shared.died, *shared.figures], [played.fit, played.died, *played.figures], strict=True
    )
    assert max(abs(one[key] - other[key]) for one, other in pairs for key in one | other) < 1000
    assert sharing.jumps.played < plain.jumps.played / 2


def test_an_estimate_never_reads_as_a_certainty():
    assert [str(Share(value)) for value in (0, 0.5, 1)] == ["under 1%", "50% (45 to 55%)", "over 99%"]


def test_the_outlook_picks_its_horizon_unless_the_address_names_one(gm, ann):
    gm.do("damage", who=ann, hp=20)
    assert "span=" not in gm.page("outlook/")
    assert (outlook_of(gm).span, outlook_of(gm, span="90d").span) == ("12h", "90d")
    assert "span=90d&amp;scene=haven" in gm.get("outlook/", span="90d").text


def test_milestones_hold_no_running_total_or_wilted_herb_at_a_false_moment(gm, ann, bo):
    gm.do("critical", who=ann, hp=20)
    gm.do("injure", who=ann, penalty=30, treated=True)
    gm.do("add_dose", who=ann, kind="clotting", count=1)
    gm.do("bleed", who=bo, rate=5)
    text = read(gm, "outlook/")
    assert "Ann regains 20 HP by resting, in all." in text
    assert not re.search("wilted|Bo loses", text)


def test_an_estimate_that_runs_out_of_work_ends_early_with_all_its_runs(gm, ann):
    sicken(gm, ann, "barrow_rot")
    gm.do("injure", who=ann, penalty=10)
    marks = [gm.campaign.clock + day * DAY for day in range(30)]
    estimate = Runs(gm.character("Ann"), "safe", marks, marks[-1]).run(most_jumps=30)
    assert estimate.until < 10 * DAY
    assert {figures.total() for figures in estimate.figures} == {RUNS}


@pytest.mark.parametrize("query", [{"span": "9" * 30}, {"scene": "fight"}, {"span": "\0", "scene": "x"}])
def test_an_address_with_nonsense_in_it_gives_the_usual_page(gm, ann, query):
    gm.do("damage", who=ann, hp=20)
    assert read(gm, "outlook/", **query) == read(gm, "outlook/")


def test_an_empty_outlook_says_what_to_do(gm):
    assert "Make a character" in read(gm, "outlook/")


def test_a_stranger_finds_nothing_and_a_player_cannot_preview_the_gms_actions(gm, player, stranger):
    for path in ("outlook/", "outlook/estimate/", "outlook/needs/"):
        assert stranger.get(gm.url + path).status_code == 404
    assert stranger.post(f"{gm.url}outlook/preview/rest/").status_code == 404
    assert player.send("outlook/preview/rest/").status_code == 403
