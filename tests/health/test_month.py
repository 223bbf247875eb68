import pytest

from health.darkmaster.afflictions.models.affliction import Affliction
from health.month import days_of
from tests.seat import Seat


def due(seat, month=1):
    return [(day.date.day, one.text) for day in days_of(seat.party, seat.member, 1, month) for one in day.due]


def test_the_month_shows_each_stage_on_the_day_that_resting_brings_it(gm, ann):
    gm.do("injure", who=ann, penalty=60, name="leg", treated=True)
    before = gm.state()
    assert due(gm) == [(21, "Ann’s leg eases to Serious, at −50.")]
    assert due(gm, month=2) == [(1, "Ann’s leg eases to Minor, at −20."), (4, "Ann’s leg has healed.")]
    assert "leg has healed" in gm.page("calendar/", year=1, month=2)
    assert gm.state() == before


def test_the_month_never_foretells_dice(gm, ann, bo):
    fever = next(one for one in gm.party.all(Affliction) if one.key == "bog_fever")
    gm.do("injure", who=[ann, bo], penalty=10, name="toe")
    gm.do("afflict", who=ann, to=fever)
    gm.do("add_dose", who=ann, kind="mending", count=2)
    assert due(gm) == [
        (2, f"The dice decide from here: Ann’s save against {fever}."),
        (4, "Bo’s toe has healed."),
        (1 + gm.campaign.rule("fresh_days"), "In Ann’s pack, 2 × mending herb wilts."),
    ]


def test_a_player_sees_nothing_of_the_hidden_the_foes_or_the_undead(gm, player, ann):
    gm.do("new_character", name="Spy", body=30, hidden=True)
    gm.do("add_foes", name="Orc", hp=30, count=1)
    gm.do("injure", who=[gm.character("Spy"), gm.character("Orc")], penalty=10)
    gm.do("add_dose", who=gm.character("Spy"), kind="mending", count=1)
    gm.do("soul_damage", who=ann, hp=60)
    assert due(player) == [(1, "Ann dies of Soul Damage.")]
    assert all(word in str(due(gm)) for word in ("Spy", "rises"))


def test_nothing_falls_due_for_one_offstage(gm, ann):
    gm.do("injure", who=ann, penalty=10)
    gm.edit("place", who=ann, place="offstage")
    assert due(gm) == []


@pytest.mark.parametrize("query", [{"month": 13}, {"year": "x"}, {"year": "9" * 30}, {"month": "\0"}])
def test_a_month_that_does_not_exist_gets_a_message_and_this_month(gm, query):
    page = gm.page("calendar/", **query)
    assert "<h1>Thaw, year 1 " in page
    assert 'class="error"' in page


def test_the_months_turn_at_the_years_end_and_far_years_open(gm, ann):
    assert "?year=0&month=12" in gm.page("calendar/")
    assert "?year=99999&month=1" in gm.page("calendar/", year=99_998, month=12)


def test_a_battleaxe_month_shows_points_returning(db):
    gm = Seat.as_gm("battleaxe")
    gm.do("new_character", name="Ann", height="5'10\"", con=2)
    gm.edit("correct", who=gm.character("Ann"), wound=1, wound_in="2d")
    assert [day for day, text in due(gm) if "Wound" in text] == [3]


def test_each_wound_point_returns_on_its_own_day(db):
    gm = Seat.as_gm("battleaxe")
    gm.do("new_character", name="Cy", height="66 in")
    gm.edit("correct", who=gm.character("Cy"), wound=3)
    assert [day for day, text in due(gm) if text == "Cy regains 1 Wound point."] == [8, 15, 22]


def test_stamina_is_shown_and_told_on_the_days_that_it_returns(db):
    gm = Seat.as_gm("battleaxe")
    gm.do("new_character", name="Cy", height="66 in", con=2, bought=3)
    gm.do("hit", who=gm.character("Cy"), damage=15)
    days = [(1, "Cy regains 11 stamina."), *((day, "Cy regains 1 stamina.") for day in (2, 3, 4, 5))]
    assert due(gm) == [(1, "Cy is no longer exhausted."), *days]
    lines = gm.rest("10d").lines.filter(folded__contains="regains")
    assert [(gm.campaign.calendar.date(line.at).day, line.sentence) for line in lines] == days
