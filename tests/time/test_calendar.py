import pytest

from campaign.time.calendar import Calendar, Date, Month
from campaign.time.clock import DAY, HOUR, NEVER, read_span, spell

ODD = Calendar(
    (
        Month("Yule", 1, "winter"),
        Month("Long", 97, "spring"),
        Month("Mid", 3, "summer"),
        Month("Dark", 40, "winter"),
    ),
    first_year=-2,
    first_day=77,
)


@pytest.mark.parametrize("calendar", [ODD, Calendar((Month("Only", 1, "summer"),))])
def test_moments_and_dates_agree_for_eight_years(calendar):
    moments = [day * DAY for day in range(-calendar.year_days, 8 * calendar.year_days)]
    assert [calendar.moment(calendar.date(moment + HOUR)) for moment in moments] == moments


def test_a_season_may_span_new_year():
    assert ODD.date(ODD.season_ends(ODD.moment(Date(5, 4, 10)))) == Date(6, 2, 1)


def test_the_only_season_never_ends():
    assert Calendar((Month("Only", 10, "summer"),)).season_ends(0) == NEVER


def test_a_month_of_no_days_is_refused(gm):
    assert "from 1 to" in gm.refused("calendar", **gm.filled("calendar", days_3=0))


def test_a_day_beyond_its_month_is_refused(gm):
    assert "Thaw has 30 days" in gm.refused("calendar", **gm.filled("calendar", day=31))


def test_editing_the_calendar_renames_dates_and_moves_no_timer(gm, ann):
    gm.do("injure", who=ann, penalty=10)
    gm.do("add_dose", who=ann, kind="mending", count=1)
    gm.do("rest", time="1d", scene="safe", activity="rest")
    gm.edit("calendar", name_0="Narwain", days_0=5, name_1="", name_12="Extra", days_12=2, year=3019)
    assert "2 Narwain 3019" in gm.page()
    assert gm.campaign.calendar.year_days == 5 + 300 + 2
    assert gm.patient("Ann").injuries[0].eases_in == 2 * DAY
    assert gm.character("Ann").doses[0].wilts_in == 6 * DAY


def test_a_campaign_starts_on_the_date_given(stranger):
    form = {"name": "Fens", "ruleset": "darkmaster", "day": " 14", "month": 7, "year": "3,018"}
    assert "14 Harvest 3018" in stranger.post("/new/", form, follow=True).text


@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        ("3r", 3),
        ("8h", 2880),
        (" 8 Hours ", 2880),
        ("1d 12h", 12960),
        ("1.5 days", 12960),
        ("1,5 h", 540),
        ("1 day and 2 hours", 9360),
        ("2 weeks", 120960),
        ("1h30m", 540),
    ],
)
def test_times_are_read_as_people_write_them(text, rounds):
    assert read_span(text) == rounds
    assert read_span(spell(rounds)) == rounds


@pytest.mark.parametrize(
    "text", ["8", "soon", "0h", "-3h", "9" * 30 + "d", "0.01m", "2 months", "1,000 days"]
)
def test_an_unclear_time_is_refused(text):
    with pytest.raises(ValueError, match=r"\.$"):
        read_span(text)
