import pytest

from campaign.models import Line


def test_a_note_is_a_line_of_the_story_that_everyone_reads(gm, player):
    event = player.do("note", text="  We spare the <b>ferryman</b>. ")
    assert gm.told() == "We spare the <b>ferryman</b>."
    assert Line.objects.get(event=event).story == "note"
    assert "<b>ferryman" not in gm.get().text


def test_a_gm_only_note_or_roll_does_not_exist_for_a_player(gm, player):
    gm.do("note", text="The ferryman lies", secret=True)
    gm.do("free_roll", formula="7d13", secret=True)
    for path in ("", "chronicle/"):
        assert all(word in gm.page(path) and word not in player.page(path) for word in ("ferryman", "7d13"))


def test_a_player_cannot_make_a_note_secret(player):
    player.do("note", text="Hello", secret=True)
    assert player.told() == "Hello"


@pytest.mark.parametrize("text", ["", "   ", "a\0b", "x" * 501])
def test_a_bad_note_is_refused(gm, text):
    assert gm.refused("note", text=text)


def test_a_note_stays_when_play_is_rewound_past_it(gm, ann):
    hit = gm.do("damage", who=ann, hp=5)
    note = gm.do("note", text="Rain")
    gm.undo(hit, through=gm.do("next_round", count=1).pk)
    note.refresh_from_db()
    assert note.stands
    assert gm.patient("Ann").hp == 60


@pytest.mark.parametrize(
    ("formula", "signs", "added"),
    [("2d10+5", [1, 1], 5), ("D%", [1], 0), ("２d6 − d4 – 1", [1, 1, -1], -1), ("-3 + d8", [1], -3)],
)
def test_free_dice_add_up(player, formula, signs, added):
    event = player.do("free_roll", formula=formula)
    faces = [face[2] for face in event.faces]
    assert Line.objects.get(event=event).total == added + sum(map(int.__mul__, signs, faces))
    assert len(faces) == len(signs)


@pytest.mark.parametrize(
    "formula", ["", "5", "2d10+", "++", "abc", "999d6", "d0", "9" * 30, "d6+" * 11 + "1"]
)
def test_bad_free_dice_get_a_message(player, formula):
    assert player.refused("free_roll", formula=formula)


def test_only_the_gm_ends_the_night(gm, player):
    assert player.refused("end_night") == "403"
    event = gm.do("end_night", name="The ford")
    assert player.told() == "The night ends: The ford"
    assert Line.objects.get(event=event).story == "night"


def test_a_night_does_not_end_twice(gm):
    gm.do("end_night")
    assert "nothing has happened since" in gm.refused("end_night")
