"""An affliction with an onset shows nothing until then."""

import json
import re

import pytest

from campaign.dice import TypedDice
from campaign.time.clock import DAY, HOUR
from health.passing_time import pass_time
from herbarium.models import Area
from tests.archive.story import exported, imported, tables_in


@pytest.fixture
def pox(gm):
    parts = {"onset": "1d3 days", "penalty": 10, "daily_damage": "2", "dying_time": "1d6 days", "known": True}
    gm.do("add_affliction", name="Slowpox", kind="disease", level=5, **parts)
    return gm.affliction("Slowpox")


def catch(gm, ann, pox):
    return gm.do("expose", who=ann, to=pox, dice="10 2")


def seen(player, ann):
    paths = ("", "chronicle/", "calendar/", "outlook/", "journal/recap/", f"characters/{ann.pk}/")
    pages = [player.page(path) for path in paths]
    pages.append(player.send("outlook/preview/rest/", time="5d", scene="safe", activity="rest").text)
    tables = tables_in(exported(player))
    text = re.sub(r"<[^>]*>", "", " ".join(pages))
    return text, json.dumps({name: rows for name, rows in tables.items() if name.startswith("darkmaster")})


def test_players_see_just_what_they_saw_before(gm, player, ann, pox):
    gm.edit("house_rules", players_move_clock=True)
    gm.do("damage", who=ann, hp=40)
    gm.do("injure", who=ann, penalty=10)
    before = seen(player, ann)
    catch(gm, ann, pox)
    gm.do("expose", who=ann, to=pox)
    gm.do("correct_onset", who=ann, incubation=gm.patient("Ann").incubations[0], left="1d")
    assert seen(player, ann) == before
    assert "takes hold in 1 day" in gm.page(f"characters/{ann.pk}/")


def test_it_takes_hold_on_time_and_undo_puts_it_back(gm, player, ann, pox):
    catch(gm, ann, pox)
    gm.rest("47h")
    assert (gm.patient("Ann").bouts, gm.patient("Ann").penalty) == ([], 0)
    event = gm.rest("1h", dice="4")
    assert "Slowpox takes hold of Ann" in player.told()
    assert (gm.patient("Ann").incubations, gm.patient("Ann").bouts[0].dying) == ([], 4 * DAY)
    gm.undo(event)
    assert imported(exported(gm)).patient("Ann").incubations[0].left == HOUR


@pytest.mark.parametrize("pieces", [[96], [48, 48], [47, 2, 47], [7] * 13 + [5]])
def test_a_span_equals_its_pieces(gm, ann, pox, pieces):
    catch(gm, ann, pox)
    party, dice = gm.party, TypedDice([6])
    for hours in pieces:
        end = party.now + hours * HOUR
        while party.now < end:
            pass_time(party, end - party.now, lambda _: "light", dice)
    patient = party.characters[0].patient
    assert (patient.damage, patient.bouts[0].dying) == (4, 4 * DAY)


def test_a_players_typed_dice_are_not_asked_for_what_they_cannot_know_of(gm, ann, pox):
    catch(gm, ann, pox)
    party = gm.party
    pass_time(party, 2 * DAY, lambda _: "light", TypedDice([], by_gm=False))
    assert party.characters[0].patient.bouts


def test_a_places_disease_waits_for_its_onset_too(gm, player, ann, pox):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush", disease=pox.key)
    gm.do("arrive", area=gm.party.all(Area)[0], dice="10 1")
    assert player.told() == "The party comes to Fen."
    assert gm.patient("Ann").incubations[0].left == DAY


@pytest.mark.parametrize("hidden", [False, True])
def test_a_player_can_undo_a_rest_unless_it_showed_them_a_secret(gm, player, ann, pox, hidden):
    gm.edit("house_rules", players_move_clock=True)
    gm.do("new_character", name="Cy", body=50, hidden=hidden)
    catch(gm, gm.character("Cy"), pox)
    player.undo(player.rest("49h"))
    assert gm.latest.stands != hidden
