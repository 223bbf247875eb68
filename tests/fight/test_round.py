import re

import pytest

from health.models import Fight, Mark


def marks(gm, name):
    return Mark.keys(gm.character(name))


def heading(seat):
    return " ".join(re.search(r"<h1>([^<]*)", seat.page())[1].split())


def test_the_round_is_counted_and_each_starts_at_its_first_phase(gm, player, ann):
    gm.do("scene", scene="fight")
    gm.do("phase", phase=4)
    assert heading(player) == "Round 1 · Melee"
    passed = gm.do("next_round", count=2)
    assert heading(player) == "Round 3 · Declare"
    gm.undo(passed)
    assert heading(player) == "Round 1 · Melee"
    gm.rest("1h")
    assert not gm.party.all(Fight)
    gm.do("scene", scene="fight")
    assert heading(gm) == "Round 1 · Declare"


def test_a_fight_offers_nothing_that_it_forbids_and_ends_in_the_scene_it_began_in(gm, ann):
    gm.do("scene", scene="unsafe")
    gm.do("next_round", count=1)
    page = gm.page()
    assert not re.search("do/(rest|forage|journey|award)/", page)
    assert re.search(r'name="scene" value="unsafe"><button[^>]*>End the fight', page)


def test_marks_last_a_round_or_a_fight(gm, player, ann):
    gm.do("scene", scene="fight")
    player.do("mark", mark="acted", on=ann)
    player.do("harm", who=ann, harm="surprised engaged frightened")
    assert marks(gm, "Ann") == {"acted", "surprised", "engaged", "frightened"}
    gm.do("next_round", count=1)
    player.do("mark", mark="frightened", off=ann)
    assert marks(gm, "Ann") == {"engaged"}
    gm.do("scene", scene="safe")
    assert not marks(gm, "Ann")


def test_a_player_marks_only_their_own(gm, player, ann, bo):
    assert "not yours" in player.refused("mark", mark="acted", on=bo)


def test_keeping_the_round_is_in_the_way_of_no_other_undo(gm, ann, bo):
    gm.do("scene", scene="fight")
    blow = gm.do("harm", who=ann, harm="9")
    gm.do("phase", phase=5)
    gm.do("mark", mark="acted", on=bo)
    gm.undo(blow)
    assert (gm.patient("Ann").hp, marks(gm, "Bo")) == (60, {"acted"})


def test_fallen_foes_fold_away_and_a_fallen_hero_does_not(gm, ann):
    gm.do("add_foes", name="Orc", hp=10, count=3)
    gm.do("scene", scene="fight")
    gm.do("harm", who=gm.party.characters[:3], harm="60")
    shown, _, folded = gm.page().partition("<summary>2 fallen")
    assert ">Ann<" in shown and ">Orc 3<" in shown
    assert ">Orc 1<" in folded and ">Orc 1<" not in shown


@pytest.mark.parametrize("hidden", [False, True])
def test_a_player_reads_no_figure_of_a_foe_in_a_fight(gm, player, ann, hidden):
    gm.do("add_foes", name="Troll", hp=4321, count=1, hidden=hidden)
    gm.do("scene", scene="fight")
    gm.do("harm", who=gm.character("Troll"), harm="b7 engaged")
    page = player.page()
    for figure in (r"\b4321\b", "−7 a round"):
        assert re.search(figure, gm.page()) and not re.search(figure, page)
    assert "Bleeding 7" not in page
    assert ("Troll" in page, "Engaged" in page) == (not hidden, not hidden)


def test_in_melee_the_longer_weapon_is_first_then_the_higher_cmb_and_equals_share(gm, ann):
    gm.do("wield", who=ann, weapon="Short Spear")
    for creature, count in {"Orc Soldier": 3, "Wolf": 1}.items():
        gm.do("add_foes", creature=creature, count=count)
    gm.do("add_foes", creature="Wight", count=1, hidden=True)
    gm.do("parry", who=gm.character("Orc Soldier 3"), cmb=10)
    gm.do("scene", scene="fight")
    order = dict(re.findall(r'"([\w ]+) has acted; number (\d)', gm.page()))
    assert order == {
        "Ann": "1",
        "Wolf": "2",
        "Orc Soldier 1": "3",
        "Orc Soldier 2": "3",
        "Orc Soldier 3": "4",
    }


def test_attack_is_offered_to_just_those_who_can(gm, player, ann):
    gm.do("add_foes", creature="Wolf", count=1)
    wolf = gm.character("Wolf")
    assert "do/attack/" not in player.page() and f"do/attack/?by={wolf.pk}" in gm.page()
    player.do("wield", who=ann, weapon="Short Spear")
    assert f"do/attack/?who={wolf.pk}" in player.page()
    gm.do("harm", who=[ann, wolf], harm="stun")
    assert "do/attack/" not in player.page() + gm.page()


def test_a_foes_sheet_is_its_stat_block(gm):
    gm.do("add_foes", creature="Wolf", count=1)
    sheet = gm.page(f"characters/{gm.character('Wolf').pk}/")
    assert "Bite +70" in sheet and "Acrobatics" not in sheet
