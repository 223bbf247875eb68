import pytest
from django.core.exceptions import ValidationError

from health.battleaxe.fields import Height


@pytest.mark.parametrize(
    "typed",
    [
        *("5'6\"", "5'6", "5' 6''", "5’6”", "5′6″", "5'-6\"", "５'６\""),
        *(
            "5 ft 6",
            "5ft6in",
            "5 Feet, 6 inches",
            "5 foot 6",
            "5 ft. 6 in.",
            "5.5 ft",
            "5,5ft",
            "5 ½ ft",
            "5½'",
        ),
        *("66 in", '66"', "168 cm", "167.6cm", "1.68 m", "1,68m", "1m68", " 1 m 68 cm "),
    ],
)
def test_a_height_is_read_as_people_type_it(typed):
    assert Height().clean(typed) == 66


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("66", "Is that 66 in or 66 cm?"),
        ("168", "Is that 168 in or 168 cm?"),
        ("5.6", "Is that 5.6 ft or 5.6 m?"),
        ("5.10 ft", "write 5'10\""),
        ("5 ft 14", "Write a height such as"),
        ("tall", "Write a height such as"),
        ("9" * 30, "Write a height such as"),
        ("0", "from 1 inch to 50 feet"),
        ("66 ft", "from 1 inch to 50 feet"),
    ],
)
def test_a_doubtful_height_is_asked_about(gm, typed, message):
    assert message in gm.refused("new_character", name="Frank", height=typed)


def test_a_negative_height_is_refused():
    with pytest.raises(ValidationError):
        Height().clean("-66 in")


def test_a_grid_that_grows_keeps_its_harm(gm, player, frank):
    gm.do("hit", who=frank, damage=17)
    player.edit("edit_sheet", who=frank, con=4, bought=6)
    assert gm.patient("Frank").size == (5, 4, 5, 5, 7, 8)
    assert gm.patient("Frank").lost == [5, 3, 3, 4, 2, 0]


def test_wounds_that_no_longer_fit_their_column_never_become_life(gm, frank):
    gm.do("hit", who=frank, damage=21)
    gm.edit("edit_sheet", who=frank, con=0)
    assert gm.patient("Frank").lost[4:] == [5, 0]


def test_a_new_formula_moves_no_loss_into_life(gm, frank):
    gm.edit("house_rules", wounds_formula="printed")
    gm.edit("correct", who=frank, wound=7)
    gm.edit("house_rules", wounds_formula="example")
    assert gm.patient("Frank").lost[4:] == [6, 0]


def test_stamina_that_no_longer_fits_never_becomes_wounds(gm, frank):
    gm.do("hit", who=frank, damage=15)
    gm.edit("edit_sheet", who=frank, bought=0)
    assert gm.patient("Frank").left == [0, 0, 0, 0, 6, 7]


def test_an_edit_that_would_kill_asks_first(gm, frank):
    gm.do("hit", who=frank, damage=26)
    edit = gm.filled("edit_sheet", who=frank, con=-1)
    assert "This kills Frank" in gm.refused("edit_sheet", **edit, confirmed=None)


def test_a_new_formula_resizes_the_living_and_the_dead(gm, frank, ida):
    gm.edit("house_rules", wounds_formula="printed")
    gm.do("hit", who=frank, damage=99)
    gm.edit("house_rules", wounds_formula="example")
    assert gm.patient("Frank").left == [0] * 6


def test_a_player_cannot_set_their_wounds_directly(player, frank):
    player.edit("edit_sheet", who=frank, bought=4, given_wounds=99)
    assert player.patient("Frank").wounds == 13


def test_any_skill_can_be_added_rolled_and_removed(player, frank):
    player.do("set_skill", who=frank, name="Épée", figure=6)
    player.do("check", who=frank, skill="epee", difficulty=11, dice="4 4")
    assert "Success, level 2. 2d8 (4 + 4) + Épée 6 = 14, needs 11" in player.told()
    player.do("set_skill", who=frank, name="épée")
    assert player.refused("check", who=frank, skill="epee", difficulty=11) == "404"


def test_a_skill_that_the_rules_use_is_the_same_in_any_spelling(player, frank):
    player.do("set_skill", who=frank, name="HERBALISM", figure=4)
    assert (player.patient("Frank").herbalism, player.patient("Frank").own_skills) == (4, {})


def test_the_sheet_says_in_words_what_is_locked_and_when_each_point_returns(gm, player, frank):
    gm.do("hit", who=frank, damage=22, part="left arm")
    page = " ".join(player.page(f"characters/{frank.pk}/").split())
    for words in (
        "Locked: 1 by Wound, 1 by both Wound and Life",
        "1 point in 5 minutes",
        "1 point in 30 days",
        "Out of action",
    ):
        assert words in page


def test_the_oldest_hurt_heals_first(gm, frank):
    gm.do("hit", who=frank, damage=2, type="piercing", part="ribs")
    gm.do("hit", who=frank, damage=4, type="piercing", part="head")
    gm.do("heal", who=frank, wound=2)
    assert [(hurt.part, hurt.wound) for hurt in gm.patient("Frank").hurts] == [("head", 1)]


def test_a_player_notes_the_body_part_afterwards(gm, player, frank):
    gm.do("hit", who=frank, damage=16)
    player.edit("note_hurt", who=frank, hurt=gm.patient("Frank").hurts[0], part="left foot", aid_left="1h")
    assert [(hurt.part, hurt.aid_left) for hurt in gm.patient("Frank").hurts] == [("left foot", 0)]


def test_forms_warn_of_a_wounded_character_and_still_let_them_act(gm, frank):
    gm.do("hit", who=frank, damage=22)
    assert "Frank is Wounded." in gm.page("do/check/", who=frank, skill="endurance")
    assert "Frank is Wounded." in gm.page("do/run/")
    gm.do("exert", who=frank, cost=1)


@pytest.mark.parametrize("typed", ["20", "20 ft", "20 Feet", "20'"])
def test_a_distance_may_be_typed_with_its_unit(gm, frank, typed):
    assert "falls 20 feet" in gm.told(gm.do("fall", who=frank, feet=typed))
