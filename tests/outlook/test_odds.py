from collections import Counter
from fractions import Fraction

import pytest

from campaign.dice import DieNeeded, TypedDice
from campaign.words import percent
from tests.outlook.looking import foresee, form, preview, read, sicken

# A longer chain comes less than once in a million throws.
LONGEST_CHAIN = 4


def open_ended():
    """Every sequence of faces of D1, by brute force: how likely each value is."""
    values = Counter()

    def chain(value, sign, chance, depth):
        for face in range(1, 101):
            if face < 96:
                values[value + sign * face] += chance / 100
            elif depth < LONGEST_CHAIN:
                chain(value + sign * face, sign, chance / 100, depth + 1)

    for first in range(1, 101):
        if 5 < first < 96:
            values[first] += 0.01
        else:
            chain(first, 1 if first > 5 else -1, 0.01, 1)
    return values


D100 = open_ended()


def reaching(least, below=10_000):
    return sum(chance for value, chance in D100.items() if least <= value < below)


def near(chance):
    return pytest.approx(chance, abs=1e-4)


def bands(odds):
    return {outcome.band.key: outcome.chance for outcome in odds.bands}


def chance_of(odds, text):
    return sum(outcome.chance for outcome in odds.endings if text in " ".join(outcome.meaning))


def test_a_skill_roll_at_no_bonus_reaches_100_in_494_of_10000(player, ann):
    (odds,) = foresee(player, "roll", who=ann, skill="blades", difficulty=0).odds
    assert round(100 * (bands(odds)["success"] + bands(odds)["outstanding"]), 2) == 4.94


@pytest.mark.parametrize("bonus", [-500, -110, -35, 0, 4, 70, 99, 180])
def test_each_band_of_a_skill_roll_matches_brute_force(player, ann, bonus):
    (odds,) = foresee(player, "roll", who=ann, skill="blades", difficulty=0, modifier=bonus).odds
    edges = {"critical_failure": (-10_000, 5), "failure": (5, 75), "partial": (75, 100)}
    edges |= {"success": (100, 175), "outstanding": (175, 10_000)}
    for key, (least, below) in edges.items():
        assert bands(odds).get(key, 0) == near(reaching(least - bonus, below - bonus))


def test_a_cure_is_a_healer_roll_and_then_a_save(gm, ann, bo):
    bout = sicken(gm, ann, "bog_fever")
    (odds,) = foresee(gm, "cure", who=ann, by=bo, bout=bout).odds
    success, partial = reaching(80), reaching(55, 80)
    cured = success * reaching(61) + partial * reaching(71)
    assert chance_of(odds, "is cured of Bog Fever") == near(cured)
    assert chance_of(odds, "under care") == near(success + partial - cured)
    assert chance_of(odds, "does nothing") == near(1 - success - partial)


def test_the_odds_of_a_salve_are_those_of_playing_every_face(gm, ann):
    gm.do("damage", who=ann, hp=4)
    gm.do("add_item", who=ann, supply="salve", count=1)
    action, played = form(gm, "salve", who=ann, by=ann), Counter()
    assert action.is_valid()
    with pytest.raises(DieNeeded):
        action.rehearse(TypedDice([]))
    for face in range(1, 11):
        played[action.rehearse(TypedDice([face])).log.lines[0].text] += Fraction(1, 10)
    (odds,) = foresee(gm, "salve", who=ann, by=ann).odds
    assert {one.meaning[0]: one.chance for one in odds.endings} == pytest.approx(played)


def test_each_outcome_says_what_it_would_mean_and_buy(gm, ann, bo):
    gm.do("injure", who=ann, penalty=30, name="arm")
    text = read(gm, "do/treat_injury/", who=ann)
    assert "Ann’s arm is treated, and starts to heal. Fit to travel after 10 days of rest." in text
    assert "but is Lingering. Fit to travel after 15 days of rest." in text
    assert "46% chance that it works" in text
    assert "Bo may not try Ann’s arm again." in text
    assert "Whatever the roll: 1 × Healer’s Kit use from Bo’s pack: 2 left." in text


def test_the_odds_follow_the_healer_and_the_modifier(gm, ann, bo):
    gm.do("bleed", who=ann, rate=2)
    gm.do("add_item", who=ann, supply="bandage", count=1)

    def failure(**values):
        return bands(foresee(gm, "treat_bleeding", who=ann, **{"with": "bandage"}, **values).odds[0])[
            "failure"
        ]

    assert failure(by=ann) == near(reaching(5, 75))
    assert failure(by=bo) == failure(by=ann, modifier=40) == near(reaching(-35, 35))


def test_dialogs_open_on_the_best_healer_and_forager(gm, ann, bo):
    gm.do("bleed", who=ann, rate=2)
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="abundant", here=True)
    assert "Bo’s Healer Roll + Healer 40" in read(gm, "do/treat_bleeding/", who=ann)
    assert "Ann’s Nature Roll + Nature 50" in read(gm, "do/forage/")


def test_several_who_are_exposed_each_have_their_odds_and_rolled_times_read_as_a_range(gm, ann, bo):
    found = foresee(gm, "expose", who=[ann, bo], to=gm.affliction("mandrake")).odds
    assert [bands(odds)["success"] for odds in found] == [near(reaching(86))] * 2
    assert "Deepwood Mandrake: Hallucinating for 3 minutes to 30 minutes." in found[0].bands[1].meaning


def test_a_player_is_not_shown_what_only_the_gm_would_be_told(gm, player, ann):
    gm.do("effect", who=ann, condition="hallucinating", time=5)
    values = {"who": ann, "skill": "nature", "difficulty": 0}
    assert "false perception" in preview(gm, "roll", **values)
    assert "false perception" not in preview(player, "roll", **values)


def test_typed_faces_do_not_bear_on_the_odds(player, ann):
    shown = {
        preview(player, "roll", who=ann, skill="blades", difficulty=0, dice=d) for d in ("", "97 3", "x")
    }
    assert len(shown) == 1


def test_a_dialog_says_beforehand_why_it_would_be_refused(gm, ann, bo):
    gm.do("bleed", who=ann, rate=2)
    assert "there is none in Ann’s pack" in preview(gm, "treat_bleeding", who=ann, by=ann, **{"with": "kit"})
    assert "Bo has only 2." in preview(
        gm, "give_item", who=bo, item=gm.character("Bo").items[1], to=ann, count=5
    )
    assert "Enter a whole number" in preview(gm, "damage", who=ann, hp="lots")


def test_a_form_that_is_not_filled_in_says_nothing(gm, ann):
    assert preview(gm, "damage", who=ann) == ""
    assert preview(gm, "add_item", who=ann, count=1) == ""
    assert preview(gm, "edit_sheet", **gm.filled("edit_sheet", who=ann)) == ""


def test_without_javascript_a_button_redraws_the_odds_and_does_nothing(player, ann):
    before = player.latest
    response = player.post("roll", who=ann, skill="blades", difficulty=-20, preview="")
    assert "− Hard 20" in response.text
    assert player.latest == before


def test_a_chance_is_a_whole_percent_and_never_a_false_certainty():
    chances = [0, 1e-12, 0.007, 0.01 - 1e-12, 0.404, 0.99, 0.993, 1 - 1e-12]
    told = ["0%", "under 1%", "under 1%", "1%", "40%", "99%", "over 99%", "100%"]
    assert [percent(chance) for chance in chances] == told
