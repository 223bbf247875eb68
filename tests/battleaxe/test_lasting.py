"""Resting the hurt part, marks and training (B19-B21)."""

import re

import pytest

from campaign.time.clock import DAY
from health.battleaxe.outlook import PROGNOSIS
from tests.outlook.looking import read
from tests.seat import complaints


def pass_days(gm, days, activity="light"):
    gm.do("rest", time=f"{days}d", scene="safe", activity=activity)


def hurts(gm):
    return gm.patient("Frank").hurts


@pytest.fixture
def maimed(gm, frank):
    """Frank has lost one Life point, in the left arm, and nothing else of his wounds."""
    gm.do("hit", who=frank, damage=22, part="left arm")
    gm.do("heal", who=frank, wound=6)
    return frank


def test_rest_it_opens_ticked_and_needs_only_saving(gm, player, maimed):
    link = re.search(r'href="/c/\d+/([^"]*)"[^>]*>Rest it', player.page(f"characters/{maimed.pk}/"))[1]
    form = player.page(link)
    assert "Rest Frank’s left arm" in form and re.search(r'name="rested"[^>]* checked', form)
    drawn = re.search(r'name="initial-rested" value="(\w+)"', form)[1]
    player.edit("note_hurt", who=maimed, hurt=hurts(gm)[0], rested=True, **{"initial-rested": drawn})
    assert hurts(gm)[0].rested


def test_a_rested_limb_heals_in_light_activity_as_at_rest(gm, player, maimed):
    pass_days(gm, 30)
    assert gm.patient("Frank").lost[5] == 1
    assert "hurt part" in str(PROGNOSIS.hindrances(gm.patient("Frank"), "light"))
    player.edit("note_hurt", who=maimed, hurt=hurts(gm)[0], rested=True)
    assert "hurt part" not in str(PROGNOSIS.hindrances(gm.patient("Frank"), "light"))
    pass_days(gm, 29)
    assert gm.patient("Frank").lost[5] == 1
    pass_days(gm, 1)
    assert gm.patient("Frank").lost[5] == 0


@pytest.mark.parametrize("pieces", [[22], [5, 9, 1, 7], [14, 7, 1]])
def test_the_pace_rises_once_the_unrested_hurt_has_healed(gm, frank, pieces):
    gm.do("hit", who=frank, damage=16, part="ribs")
    gm.do("hit", who=frank, damage=2, part="right leg")
    gm.edit("note_hurt", who=frank, hurt=hurts(gm)[1], rested=True)
    for days in pieces:
        pass_days(gm, days)
    # The ribs take 14 days, and the leg's first point 7 more.
    assert [(hurt.part, hurt.wound) for hurt in hurts(gm)] == [("right leg", 1)]
    assert gm.patient("Frank").returns_in(4) == 6 * DAY


@pytest.mark.parametrize("part", ["cracked Ribs", "head", "arm and back", ""])
def test_only_a_noted_limb_can_be_rested(gm, frank, part):
    gm.do("hit", who=frank, damage=16, part=part)
    response = gm.post("note_hurt", **gm.filled("note_hurt", who=frank, hurt=hurts(gm)[0], rested=True))
    assert ("head or trunk" if part else "Say which part") in complaints(response)
    assert not hurts(gm)[0].rested


def test_scars_are_offered_when_the_last_life_point_returns(gm, player, maimed):
    gm.do("hit", who=maimed, damage=sum(gm.patient("Frank").left[:5]) + 1, part="brow")
    gm.do("heal", who=maimed, life=1)
    assert gm.patient("Frank").marks == []
    gm.do("heal", who=maimed, life=1)
    arm, brow = gm.patient("Frank").marks
    assert [hurt.part for hurt in hurts(gm) if hurt.is_open] == ["brow"]
    assert "Keep a scar?" in player.page(f"characters/{maimed.pk}/")
    player.do("scar", who=maimed, mark=arm, words="A white seam")
    player.do("scar", who=maimed, mark=brow, drop=True)
    pass_days(gm, 1)
    assert [(m.part, m.words) for m in gm.patient("Frank").marks] == [("left arm", "A white seam")]


def test_a_scar_is_dated_from_the_healing_and_not_from_the_end_of_the_span(gm, maimed):
    start = gm.campaign.clock
    pass_days(gm, 45, "rest")
    assert [mark.at for mark in gm.patient("Frank").marks] == [start + 30 * DAY]


def test_a_missing_part_changes_no_figure(gm, frank):
    gm.do("missing_part", who=frank, part="left hand")
    assert gm.patient("Frank").left == [5, 3, 3, 4, 6, 7]
    assert "Out of action since" in gm.page(f"characters/{frank.pk}/")


def test_training_arrives_unspent_unless_it_is_locked(gm, frank, ida):
    gm.do("hit", who=frank, damage=21)
    gm.do("train", who=[frank, ida], points=3, reason="rowing")
    patient = gm.patient("Frank")
    assert (patient.size[:4], patient.left[:4]) == ((5, 4, 4, 5), [0, 1, 1, 0])
    assert (gm.patient("Ida").bought, gm.patient("Ida").is_hurt) == (3, False)


def test_favourites_are_pinned(gm, player, frank):
    player.do("pin_skills", who=frank, favourites=["Endurance"])
    assert gm.patient("Frank").favourite_skills == [("Endurance", 3)]


def test_a_phone_offers_the_scar_until_it_is_answered(gm, player, maimed):
    assert "Keep a scar?" not in player.page()
    gm.do("heal", who=maimed, life=1)
    assert "Keep a scar?" in player.page()
    player.do("scar", who=maimed, mark=gm.patient("Frank").marks[0], drop=True)
    assert "Keep a scar?" not in player.page()


def test_a_tile_counts_the_penalty(gm, player, maimed):
    player.edit("edit_sheet", who=maimed, endurance=5)
    assert "Endurance +3" in read(player)
