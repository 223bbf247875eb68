import pytest

from campaign.dice import Formula, RolledTime
from tests.seat import complaints

ROLL = {"skill": "nature", "difficulty": 0}


@pytest.mark.parametrize(
    ("text", "clean"),
    [("2d10", "2d10"), ("D5", "1d5"), ("1d10 + 2", "1d10 + 2"), ("3 d6−1", "3d6 - 1"), ("7", "7")],
)
def test_dice_are_read_as_people_write_them(text, clean):
    assert str(Formula.read(text)) == clean


@pytest.mark.parametrize("text", ["d", "0d6", "21d6", "1d1", "1d101", "1d6+9999", "2d6*2", "9" * 30])
def test_dice_beyond_the_limits_are_refused(text):
    with pytest.raises(ValueError, match=r"\.$"):
        Formula.read(text)


def test_a_rolled_time_needs_its_unit():
    assert str(RolledTime.read("D5 Hours")) == "1d5 hours"
    with pytest.raises(ValueError, match="unit"):
        RolledTime.read("1d10")


def test_the_chronicle_shows_the_arithmetic_of_an_open_ended_chain(player, ann):
    player.do("damage", who=ann, hp=40)
    player.do("roll", who=ann, skill="nature", difficulty=-20, dice="97, 98, 10")
    assert "d100 97 + 98 + 10 + Nature 50 − Hard 20 − Bruised 20 = 215" in player.told()


def test_the_chronicle_says_whose_dice_they_were(player, ann):
    player.do("roll", who=ann, **ROLL)
    assert "server’s dice" in player.page()
    assert "typed dice" not in player.page()
    player.do("roll", who=ann, dice="50", **ROLL)
    assert "typed dice" in player.page()


def test_too_few_faces_are_refused_with_the_name_of_the_missing_die(player, ann):
    response = player.post("roll", who=ann, dice="97", **ROLL)
    assert "a d100 for Ann’s Nature Roll" in complaints(response)
    assert 'value="97"' in response.text


@pytest.mark.parametrize(
    ("faces", "reason"), [("0", "1 to 100"), ("101", "1 to 100"), ("x", "faces"), ("50 7", "Remove the 7")]
)
def test_impossible_and_spare_faces_are_refused(player, ann, faces, reason):
    assert reason in player.refused("roll", who=ann, dice=faces, **ROLL)


def test_a_face_must_fit_its_die(gm, ann):
    gm.do("add_item", who=ann, supply="salve", count=1)
    gm.do("damage", who=ann, hp=20)
    assert "d10 for the salve cannot show 11" in gm.refused("salve", who=ann, by=ann, dice="11")
