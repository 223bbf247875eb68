import csv
from pathlib import Path

import pytest

from health.body.anatomy import places_in
from health.body.figure import BOTTOM, TOP, BodyFigure, Sign
from health.darkmaster import tables


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("gashed left thigh", [("thigh", "left")]),
        ("ARM (Right)", [("arm", "right")]),
        ("cracked ribs", [("chest", "")]),
        ("back of the left hand", [("hand", "left")]),
        ("right side of the head", [("head", "right")]),
        ("burnt feet", [("foot", "right"), ("foot", "left")]),
        ("left arm and right knee", [("arm", "left"), ("knee", "right")]),
        ("harmless fright", []),
        ("", []),
    ],
)
def test_a_place_is_read_from_a_name(text, places):
    assert places_in(text) == places


def test_every_part_that_a_critical_strike_names_has_a_place():
    rows = csv.DictReader(Path(tables.__file__).with_name("criticals.csv").read_text().splitlines())
    assert {bool(places_in(row["part"])) for row in rows} == {True}


def test_crowded_numbers_stay_apart_and_on_the_plate():
    heights = [pointer.number_y for pointer in BodyFigure([Sign("injury", "left foot", "")] * 10).pointers]
    assert len(set(heights)) == 10
    assert TOP <= min(heights) < max(heights) <= BOTTOM


def test_a_lost_arm_takes_its_hand():
    assert dict(BodyFigure([Sign("lost", "left arm", "")]).halves) == {
        "right": set(),
        "left": {"arm", "forearm", "hand"},
    }


def test_the_sheet_shows_each_harm_and_leads_to_treat(gm, ann):
    assert "anatomy" not in gm.page(f"characters/{ann.pk}/")
    gm.do("bleed", who=ann, rate=1, part="neck")
    gm.do("injure", who=ann, penalty=10)
    figure = gm.page(f"characters/{ann.pk}/").partition('id="body"')[2].partition("</section>")[0]
    placed, _, unplaced = figure.partition("No place given")
    assert 'class="pin bleeding"' in placed
    assert "treat_bleeding" in placed
    assert "treat_injury" in unplaced
