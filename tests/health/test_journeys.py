from urllib.parse import parse_qsl, urlsplit

import pytest

from campaign.dice import ServerDice
from campaign.play.action import actions_of
from campaign.play.script import as_posted
from campaign.time.calendar import Date
from campaign.time.clock import DAY, HOUR
from health.darkmaster.afflictions.models.affliction import Affliction
from health.models import Reminder
from tests.chronicle.correction import correct
from tests.seat import Seat

ROAD = {
    "first_time": "8h",
    "first_activity": "light",
    "first_scene": "unsafe",
    "last_activity": "rest",
    "last_scene": "safe",
}
REST = {"scene": "safe", "activity": "rest"}


def go_on(seat, action):
    """Follow the Table's link, and send the form as it opens."""
    (span,) = [one for one in seat.party.unfinished if one.action == action]
    assert span.get_absolute_url() in seat.page()
    asked = dict(parse_qsl(urlsplit(span.get_absolute_url()).query, keep_blank_values=True))
    return seat.do(action, **seat.filled(action, **asked))


def test_a_journey_reads_as_a_short_summary(gm, ann):
    gm.do("critical", who=ann, hp=50, penalty=10)
    start = gm.campaign.clock
    event = gm.do("journey", days=21, **ROAD | {"first_activity": "strenuous", "first_time": "4h"})
    assert gm.campaign.clock == start + 21 * DAY
    assert gm.told().startswith("21 days on the road, until 22 Thaw 1, 08:00. Each day: 4 hours of strenuous")
    assert event.lines.count() <= 5


def test_what_happens_every_day_is_told_once_with_its_arithmetic(gm, ann):
    gm.edit("edit_sheet", who=ann, body=500)
    fever = next(one for one in gm.party.all(Affliction) if one.key == "bog_fever")
    gm.do("afflict", who=ann, to=fever, cared_for=True)
    event = gm.do("journey", days=3, dice="11 12 13 14 15 16", **ROAD)
    (saves,) = event.lines.filter(folded__contains="save against")
    assert "(6 times)" in saves.sentence
    assert all(str(face) in saves.arithmetic for face in range(11, 17))


def test_a_journey_stops_at_a_reminder_and_ends_as_if_it_had_not(gm, ann):
    gm.do("critical", who=ann, hp=50, penalty=30)
    whole = gm.do("journey", days=21, **ROAD)
    unbroken = gm.state()
    gm.undo(whole)
    start = gm.campaign.clock
    gm.do("remind", **gm.filled("remind", text="Ambush", after="8d 3h"))
    gm.do("journey", days=21, **ROAD)
    assert (gm.campaign.clock, gm.campaign.scene) == (start + 8 * DAY + 3 * HOUR, "unsafe")
    gm.do("drop_reminder", reminder=gm.party.reminders[0])
    go_on(gm, "journey")
    assert gm.state() == unbroken


def test_a_journey_stops_for_danger_and_waits_through_a_fight_and_a_rest(gm, ann):
    gm.do("bleed", who=ann, rate=10)
    start = gm.campaign.clock
    gm.do("journey", days=2, **ROAD)
    assert gm.campaign.clock == start + 6
    gm.edit("correct_wound", who=ann, wound=gm.patient("Ann").wounds[0], rate=0)
    gm.do("next_round", count=3)
    gm.do("rest", time="1h", **REST)
    go_on(gm, "journey")
    assert (gm.campaign.clock, gm.party.unfinished) == (start + 2 * DAY + 3 + HOUR, [])


def test_danger_in_the_last_round_of_a_piece_stops_the_journey(gm, ann):
    gm.do("bleed", who=ann, rate=10)
    start = gm.campaign.clock
    gm.do("journey", days=1, **ROAD | {"first_time": "1 minute"})
    assert gm.campaign.clock == start + 6


def test_one_who_is_carried_heals_on_a_hard_march(gm, ann, bo):
    gm.do("injure", who=[ann, bo], penalty=10)
    gm.do("journey", days=4, **ROAD | {"first_activity": "strenuous", f"activity_{ann.pk}": "rest"})
    assert (len(gm.patient("Ann").injuries), len(gm.patient("Bo").injuries)) == (0, 1)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"days": 0}, "from 1 to 366"),
        ({"days": "three"}, "whole number"),
        ({"first_time": "25h"}, "more than a day"),
        ({"second_time": "17", "second_activity": "rest", "second_scene": "safe"}, "more than a day"),
        ({"second_time": "2h"}, "what the party does"),
        ({"done": "1 day"}, "less than a day"),
        ({"first_scene": "fight"}, "valid choice"),
    ],
)
def test_a_bad_journey_gets_a_message(gm, fields, reason):
    assert reason in gm.refused("journey", **ROAD | {"days": 3} | fields)


def test_a_stopped_rest_is_taken_up_with_everyones_activity(gm, ann):
    start = gm.campaign.clock
    gm.do("remind", **gm.filled("remind", text="Wolves", after="3h"))
    gm.do("rest", time="8h", scene="haven", activity="rest", **{f"activity_{ann.pk}": "light"})
    gm.do("next_round", count=2)
    assert "The rest stopped, with 5 hours still to go." in gm.page()
    go_on(gm, "rest")
    assert (gm.campaign.clock, gm.campaign.scene) == (start + 8 * HOUR + 2, "haven")
    assert "For Ann: light activity." in gm.told()
    assert "Go on" not in gm.page()


def test_a_rest_until_everyone_is_fit_is_taken_up_as_such(gm, ann):
    gm.do("damage", who=ann, hp=55)
    gm.do("remind", **gm.filled("remind", text="Wolves", after="3h"))
    gm.do("rest", time="until everyone is fit", **REST)
    assert "The rest stopped, before everyone is fit." in gm.page()
    go_on(gm, "rest")
    assert (gm.patient("Ann").conditions, gm.party.unfinished) == (set(), [])


def test_a_stopped_span_can_be_left_unfinished(gm):
    gm.do("remind", **gm.filled("remind", text="Wolves", after="3h"))
    gm.do("journey", days=2, **ROAD)
    gm.do("give_up", what="journey")
    assert gm.party.unfinished == []
    assert gm.refused("give_up", what="journey")


def test_players_are_given_no_reason_for_a_stop_at_a_reminder(gm, player, ann):
    gm.edit("house_rules", players_move_clock=True)
    gm.do("remind", **gm.filled("remind", text="Wolves", after="3h"))
    player.do("rest", time="8h", activity="rest")
    assert "Time stops here, with 5 hours still to go" in player.told()
    assert "Reminder:</strong> Wolves" in gm.page()
    for path in ("", "chronicle/", "calendar/"):
        assert not any(word in player.page(path).lower() for word in ("wolves", "reminder"))
    go_on(player, "rest")


def test_a_players_preview_runs_through_a_reminder_and_the_gms_stops(gm, player):
    gm.do("remind", **gm.filled("remind", text="Wolves", after="3h"))
    data, start = as_posted({"time": "8h", **REST}), gm.campaign.clock
    for seat, hours in ((player, 8), (gm, 3)):
        rest = actions_of("darkmaster")["rest"](seat.party, seat.member, data)
        assert rest.is_valid()
        assert rest.rehearse(ServerDice()).now == start + hours * HOUR


def test_a_reminder_stops_fight_rounds_once_and_stays_until_it_is_dealt_with(gm):
    start = gm.campaign.clock
    gm.do("remind", **gm.filled("remind", text="The roof falls", after="3 rounds"))
    gm.do("next_round", count=5)
    gm.do("next_round", count=5)
    assert gm.campaign.clock == start + 8
    assert "Dealt with" in gm.page()
    gm.do("drop_reminder", reminder=gm.party.reminders[0])
    assert "Dealt with" not in gm.page()
    assert "The roof falls" in gm.page("calendar/").partition('class="month"')[2]


@pytest.mark.parametrize("time", ["21:30", "21.30", "2130", "9:30 pm", "9.30PM", "21h30", "２１:３０"])
def test_a_reminder_is_pinned_to_a_time_as_people_write_it(gm, time):
    gm.do("remind", text="Ambush", day=9, month=1, year=1, time=time)
    assert gm.campaign.calendar.moment_name(Reminder.objects.get().at) == "9 Thaw 1, 21:30"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"day": 1}, "has passed"),
        ({"day": 31}, "Thaw has 30 days"),
        ({"year": 99}, "at most"),
        ({"time": "24:00"}, "time of day"),
        ({"time": "13 pm"}, "time of day"),
        ({"text": ""}, "Fill this in"),
    ],
)
def test_a_bad_reminder_gets_a_message(gm, fields, reason):
    assert reason in gm.refused("remind", **gm.filled("remind", **{"text": "Ambush"} | fields))


def test_a_reminder_is_moved_and_only_by_the_gm(gm, player):
    gm.do("remind", **gm.filled("remind", text="Ambush", after="1d"))
    (reminder,) = gm.party.reminders
    gm.edit("move_reminder", reminder=reminder, day=5)
    assert Reminder.objects.get().at == reminder.at + 3 * DAY
    for slug in ("remind", "move_reminder", "drop_reminder", "journey", "today"):
        assert player.refused(slug, reminder=reminder) == "403"


def test_today_is_relabels_the_date_and_moves_no_timer(gm, ann):
    gm.do("injure", who=ann, penalty=10)
    gm.do("remind", **gm.filled("remind", text="Ambush", after="2d"))
    now = gm.campaign.clock
    gm.do("today", day=17, month=10, year=3018)
    assert (gm.campaign.clock, gm.campaign.calendar.date(now)) == (now, Date(3018, 10, 17))
    assert (gm.patient("Ann").injuries[0].eases_in, gm.party.reminders[0].at) == (3 * DAY, now + 2 * DAY)
    assert "already" in gm.refused("today", day=17, month=10, year=3018)
    assert "30 days" in gm.refused("today", day=31, month=10, year=3018)


def test_a_battleaxe_run_stops_at_a_reminder(db):
    gm = Seat.as_gm("battleaxe")
    gm.do("new_character", name="Ann", height="5'10\"", con=2, endurance=30)
    start = gm.campaign.clock
    gm.do("remind", **gm.filled("remind", text="The gate shuts", after="8 rounds"))
    gm.do("run", who=gm.character("Ann"), pace=2, minutes=3)
    assert gm.campaign.clock == start + 8
    assert "Reminder: The gate shuts" in gm.told()


def test_the_rest_dialogs_preview_is_the_same_for_a_player_with_or_without_a_reminder(gm, player, ann):
    def previews():
        return [seat.send("outlook/preview/rest/", time="8h", **REST).text for seat in (player, gm)]

    gm.edit("house_rules", players_move_clock=True)
    gm.do("damage", who=ann, hp=50)
    before = previews()
    gm.do("remind", **gm.filled("remind", text="Wolves", after="3h"))
    after = previews()
    assert "Ann" in before[0]
    assert (after[0] == before[0], after[1] == before[1]) == (True, False)


def test_a_plan_made_while_the_rest_form_is_open_holds(gm, player, ann):
    assert f'name="initial-activity_{ann.ref}"' in gm.page("do/rest/")
    player.do("plan", who=ann, activity="strenuous")
    untouched = {f"activity_{ann.ref}": "", f"initial-activity_{ann.ref}": ""}
    gm.do("rest", time="1h", scene="safe", activity="rest", **untouched)
    assert "For Ann: strenuous" in gm.told()


def test_a_stopped_span_says_why_before_anything_else_and_tells_of_foes_last(gm):
    gm.do("add_foes", name="Orc", hp=30, count=1)
    gm.do("new_character", name="Cy", body=50)
    gm.do("damage", who=gm.party.characters, hp=5)
    gm.edit("remind", text="Ambush", after="2 days")
    gm.do("rest", time="3d", scene="safe", activity="rest")
    places = [gm.told().index(words) for words in ("2 days of rest", "Ambush", "Time stops", "Cy", "Orc")]
    assert places == sorted(places)


def test_a_journey_may_be_given_in_weeks_but_not_in_hours(gm):
    assert gm.told(gm.edit("journey", days="3 weeks")).startswith("21 days on the road")
    assert "whole days" in gm.refused("journey", **gm.filled("journey", days="36h"))


def test_who_is_carried_is_remembered_through_a_rest_and_no_further(gm, ann, bo):
    gm.do("injure", who=[ann, bo], penalty=10)
    gm.edit("remind", text="Wolves", after="3h")
    gm.edit("journey", days=4, first_activity="strenuous", **{f"activity_{ann.pk}": "rest"})
    gm.rest("1h")
    go_on(gm, "journey")
    assert (len(gm.patient("Ann").injuries), len(gm.patient("Bo").injuries)) == (0, 1)
    assert gm.filled("journey")[f"activity_{ann.pk}"] == ""


def test_a_scout_rests_with_the_party_while_the_journey_waits(gm, ann):
    gm.edit("remind", text="Wolves", after="3h")
    gm.edit("journey", days=4, **{f"activity_{ann.pk}": "strenuous"})
    assert [gm.filled(slug)[f"activity_{ann.pk}"] for slug in ("rest", "journey")] == ["", "strenuous"]
    gm.do("give_up", what="journey")
    assert gm.filled("journey")[f"activity_{ann.pk}"] == ""


def test_nobody_rests_in_a_fight(gm, ann):
    assert "valid choice" in gm.refused("rest", time="1h", scene="fight", activity="rest")


def test_a_stored_rest_in_a_fight_still_plays_again(gm, ann):
    hit, rest = gm.do("damage", who=ann, hp=5), gm.rest("1h")
    rest.inputs["scene"] = ["fight"]
    rest.save()
    assert "0 undone" in gm.told(correct(gm, hit, hp=6))


@pytest.mark.parametrize("is_old", [False, True])
def test_the_recap_tells_a_journey_and_a_halt_as_one_sentence(gm, ann, is_old):
    journey = gm.edit("journey", days="2")
    told = "The party spends 2 days on the road, and halts for 3 days."
    if is_old:
        journey.lines.filter(kind="travelled").update(kind="", values={}, text="2 days on the road.")
        told = "2 days on the road, and the party halts for 3 days."
    gm.rest("3d")
    assert told in gm.page("journal/recap/")
