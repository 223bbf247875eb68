"""Redo of a correction, once play has moved on."""

import pytest

from campaign.models import Event
from tests.chronicle.correction import correct, fingerprint
from tests.seat import complaints


@pytest.fixture
def hit(gm, ann):
    return gm.do("damage", who=ann, hp=10)


def newest_correction():
    return Event.objects.filter(action="correction").latest("pk")


def agree_to_redo(gm, event):
    before, asked = gm.state(), gm.redo(event)
    assert gm.state() == before
    assert gm.send(f"chronicle/{event.pk}/redo/", agreed=fingerprint(asked)).status_code == 302
    return asked.text


def test_it_is_shown_first_and_can_be_undone_again(gm, ann, hit):
    gm.undo(correction := correct(gm, hit, hp=3))
    gm.do("damage", who=ann, hp=1)
    wrong = gm.state()
    assert f"chronicle/{correction.pk}/redo/" in gm.page("chronicle/")
    assert "Redo the correction" in agree_to_redo(gm, correction)
    assert gm.patient("Ann").hp == 56
    again = newest_correction()
    assert "10 → 3" in gm.told(again)
    assert "already stands" in complaints(gm.redo(correction))
    gm.undo(again)
    assert gm.state() == wrong


@pytest.mark.parametrize("tapped", [0, 1])
def test_it_comes_back_with_all_that_the_same_rewind_took(gm, ann, hit, tapped):
    rewound = correct(gm, hit, hp=3), gm.do("damage", who=ann, hp=2)
    gm.undo(rewound[0], through=rewound[1].pk)
    gm.do("damage", who=ann, hp=1)
    assert "Redo the correction and 1 action" in agree_to_redo(gm, rewound[tapped])
    assert gm.patient("Ann").hp == 54


def test_it_keeps_its_corrected_dice(gm, ann):
    roll = gm.do("roll", who=ann, skill="nature", difficulty=0, dice="20")
    correction = correct(gm, roll, dice="80")
    right = gm.told(roll)
    gm.undo(correction)
    gm.do("next_round", count=1)
    assert gm.told(roll) != right
    agree_to_redo(gm, correction)
    assert gm.told(roll) == right


def test_it_waits_for_the_entry_that_it_corrected(gm, hit):
    gm.undo(correction := correct(gm, hit, hp=3))
    gm.undo(hit)
    assert "Redo that first" in complaints(gm.redo(correction))


def test_a_late_redo_that_was_undone_comes_back_too(gm, ann, hit):
    gm.undo(hit)
    gm.do("damage", who=ann, hp=1)
    agree_to_redo(gm, hit)
    gm.undo(late := newest_correction())
    gm.do("damage", who=ann, hp=2)
    agree_to_redo(gm, late)
    assert gm.patient("Ann").hp == 47
