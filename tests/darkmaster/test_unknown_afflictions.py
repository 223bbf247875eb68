"""Until the GM makes an affliction known, players read only what it does now."""

import json
import re

import pytest

from tests.archive.story import exported, imported, tables_in

PAGES = ("", "chronicle/", "calendar/", "outlook/", "journal/recap/", "journal/timeline/")
WORKINGS = ("Nightkiss", "level 17", "Level 17", "8 days", "wears off", "Held", "1d3", "is over")


@pytest.fixture
def poisoned(gm, ann):
    stages = {"time": "8 days", "next_condition": "held", "next_time": "2 days"}
    gm.do(
        "add_affliction", name="Nightkiss", kind="poison", level=17, penalty=7, daily_damage="1d3", **stages
    )
    poison = gm.affliction("Nightkiss")
    gm.do("add_dose", who=ann, kind="antitoxin", poison=poison.key, count=1, conserved=True)
    event = gm.do("expose", who=ann, to=poison, dice="10")
    gm.do("roll", who=ann, skill="nature", difficulty=0, dice="50")
    gm.rest("1d", scene="unsafe", dice="2")
    return event


def everything(seat):
    ann = seat.character("Ann")
    pages = [seat.page(path) for path in (*PAGES, f"characters/{ann.pk}/")]
    pages += [seat.page(f"do/{slug}/", who=ann, bout=ann.patient.bouts[0]) for slug in ("cure", "remedy")]
    return " ".join(pages)


def found(seat, words):
    return "<mark>" in seat.page("search/", q=words)


def test_players_read_what_it_does_now_and_the_gm_reads_it_all(gm, player, poisoned):
    theirs, gms = everything(player), everything(gm)
    assert [word for word in WORKINGS if word in theirs] == []
    assert [word for word in WORKINGS if word not in gms] == ["is over"]
    assert "unknown poison" not in gm.page() + gm.page("chronicle/")
    for words in (
        "An unknown poison costs Ann 2 HP",
        "− an unknown poison 7",
        "antitoxin for an unknown poison",
    ):
        assert words in theirs


def test_a_remedys_odds_do_not_give_its_level_away(gm, player, ann, poisoned):
    asked = {"who": ann, "bout": gm.patient("Ann").bouts[0]}
    assert ["<meter" in seat.page("do/remedy/", **asked) for seat in (gm, player)] == [True, False]


def test_each_finds_only_their_own_telling(gm, player, poisoned):
    assert [found(seat, "nightkiss") for seat in (gm, player)] == [True, False]
    assert [found(seat, "unknown poison") for seat in (gm, player)] == [False, True]


def test_a_players_export_holds_only_their_telling(player, poisoned):
    archive = exported(player)
    tables = tables_in(archive)
    assert re.findall("Nightkiss|Held|1d3|needs(?!_no_food)", json.dumps(tables)) == []
    assert [(bout["level"], bout["left"]) for bout in tables["darkmaster.bout"]] == [(None, None)]
    assert "An unknown poison takes hold of Ann" in imported(archive).page("chronicle/")


def test_once_it_is_known_its_lines_read_with_its_name(gm, player, poisoned):
    reveal = gm.edit("edit_affliction", affliction=gm.affliction("Nightkiss"), known=True)
    assert player.told(poisoned) == gm.told(poisoned)
    assert found(player, "nightkiss") and "unknown poison" not in everything(player)
    gm.undo(reveal)
    assert "Nightkiss" not in everything(player)
