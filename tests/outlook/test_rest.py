import re

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.dice import ServerDice
from campaign.models import Event, Line
from campaign.time.clock import DAY, HOUR, spell
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.outlook import PROGNOSIS
from health.outlook.dice import LUCKS, Loaded
from health.outlook.preview.span import shortcuts, standing
from health.outlook.projection import Solo
from health.outlook.until import everyone_is_fit
from tests.outlook.looking import foresee, form, preview, read, sicken
from tests.road.conftest import place
from tests.seat import complaints

CAMP = {"scene": "safe", "activity": "rest"}

hurts = st.lists(
    st.tuples(
        st.sampled_from(["Ann", "Bo"]),
        st.one_of(
            st.tuples(st.just("damage"), st.fixed_dictionaries({"hp": st.integers(1, 45)})),
            st.tuples(st.just("weary"), st.just({})),
            st.tuples(
                st.just("injure"),
                st.fixed_dictionaries(
                    {"penalty": st.integers(5, 70), "treated": st.just(True), "lingering": st.booleans()}
                ),
            ),
            st.tuples(st.just("critical"), st.just({"condition": "stunned", "time": "7"})),
        ),
    ),
    min_size=1,
    max_size=4,
)


def suffer(gm, story):
    for name, (slug, values) in story:
        gm.do(slug, who=gm.character(name), **values)


def unconfirmed(seat, slug="rest", **values):
    """The question that the server asks, or "" if it just went ahead."""
    response = seat.post(slug, confirmed=None, **values)
    return complaints(response) if response.status_code == 200 else ""


@settings(max_examples=20)
@given(
    story=hurts,
    bleeding=st.integers(0, 3),
    rounds=st.integers(1, 40 * DAY),
    scene=st.sampled_from(["unsafe", "safe", "haven"]),
    activity=st.sampled_from(["rest", "light", "strenuous"]),
)
def test_without_dice_the_preview_is_what_then_happens(gm, ann, bo, story, bleeding, rounds, scene, activity):
    with transaction.atomic():
        suffer(gm, story + [("Bo", ("bleed", {"rate": bleeding}))] * (bleeding == 1))
        values = {"time": spell(rounds), "scene": scene, "activity": activity}
        span = foresee(gm, "rest", **values).span
        gm.do("rest", **values)
        shown = {one.character.name: one.after for one in span.changes}
        shown |= {one.name: standing(one) for one in span.unchanged}
        assert span.is_certain
        assert span.ends_at == gm.campaign.clock
        assert shown == {one.name: standing(one) for one in gm.party.characters}
        assert bool(span.stop) == ("Time stops here" in gm.told())
        assert {p.character.name for p in span.death_risks} == {c.name for c in gm.party.characters if c.dead}
        transaction.set_rollback(True)


@settings(max_examples=20)
@given(story=hurts, scene=st.sampled_from(["safe", "haven"]))
def test_until_everyone_is_fit_ends_on_the_first_round_in_which_they_are(gm, ann, bo, story, scene):
    with transaction.atomic():
        suffer(gm, [("Ann", ("damage", {"hp": 31})), *story])
        if any(one.patient.dying_counts for one in gm.party.characters):
            assert "never be fit" in gm.refused("rest", time="until fit", scene=scene, activity="rest")
        else:
            start = gm.campaign.clock
            rest = gm.do("rest", time="until everyone is fit", scene=scene, activity="rest")
            rounds = gm.campaign.clock - start
            assert everyone_is_fit(gm.party)
            gm.undo(rest)
            gm.do("rest", time=spell(rounds - 1), scene=scene, activity="rest")
            assert not everyone_is_fit(gm.party)
        transaction.set_rollback(True)


def test_where_dice_decide_until_everyone_is_fit_still_ends_when_they_are(gm, ann):
    sicken(gm, ann, "bog_fever")
    start = gm.campaign.clock
    gm.do("rest", time="until everyone is fit", dice="10 90", **CAMP)
    # Two midnights to shake it off, and then a day for the Exhaustion of the first.
    assert gm.campaign.clock - start == 16 * HOUR + 2 * DAY
    assert "Time stops" not in gm.told()
    rest, state = gm.latest, gm.state()
    gm.undo(rest)
    gm.redo(rest)
    assert gm.state() == state


def test_until_everyone_is_fit_is_refused_when_that_would_never_be_or_already_is(gm, ann):
    assert "fit already" in gm.refused("rest", time="until fit", **CAMP)
    gm.do("injure", who=ann, penalty=30)
    reason = gm.refused("rest", time="until fit", **CAMP)
    assert "Ann will never be fit this way. Ann: Serious Injury will not heal until treated." in reason


def test_until_everyone_is_fit_does_not_wait_for_a_hidden_character(gm, ann):
    gm.do("new_character", name="Shade", body=40, hidden=True)
    gm.do("injure", who=gm.character("Shade"), penalty=30, treated=True)
    gm.do("weary", who=ann)
    assert foresee(gm, "rest", time="until fit", **CAMP).span.rounds == 8 * HOUR


def test_the_shortcuts_are_morning_the_easing_of_an_injury_and_fitness(gm, ann):
    gm.do("injure", who=ann, penalty=30, name="arm", treated=True)
    gm.do("rest", time="5h", **CAMP)
    found = shortcuts(form(gm, "rest", time="", scene="haven", activity="rest"))
    assert list(found) == ["until morning", "until everyone is fit", "until Ann’s arm eases"]
    assert found["until Ann’s arm eases"] == "4 days 21 hours 30 minutes"
    assert foresee(gm, "rest", time="Until Morning", **CAMP).span.rounds == 19 * HOUR


def test_the_preview_says_who_will_not_recover_and_why(gm, ann, bo):
    gm.do("critical", who=ann, hp=20, rate=2, penalty=30, injury="broken arm")
    gm.do("stanch", who=ann, by=bo, **{"with": "bandage"})
    gm.do("damage", who=bo, hp=30)
    text = read(gm, "do/rest/")
    assert "Ann 40 of 60 HP, −30: no change The Bleeding is stanched, not treated" in text
    assert "Broken arm will not heal until treated" in text
    assert foresee(gm, "rest", time="8h", **CAMP).span.warning.need.slug == "treat_bleeding"
    assert "Bo 20 of 50 HP, −20, Bruised → becomes 50 of 50 HP" in text
    assert "where it is not safe" in preview(gm, "rest", time="8h", scene="unsafe", activity="rest")


def test_a_hindrance_that_ends_in_the_span_is_not_warned_of(gm, ann):
    gm.do("damage", who=ann, hp=12)
    gm.do("weary", who=ann)
    assert "No HP come back while Weary" in preview(gm, "rest", time="8h", **CAMP)
    assert "No HP" not in preview(gm, "rest", time="9h", **CAMP)


def test_the_preview_says_which_herbs_will_wilt(gm, ann):
    gm.do("add_dose", who=ann, kind="mending", count=2)
    assert "wilt" not in preview(gm, "rest", time="6 days", **CAMP)
    assert "Herbs that will wilt: 2 × mending herb (Ann)." in preview(gm, "rest", time="7 days", **CAMP)


def test_the_preview_says_where_a_forgotten_wound_will_stop_the_span(gm, ann):
    gm.do("bleed", who=ann, rate=4)
    text = preview(gm, "rest", time="8h", **CAMP)
    assert "Ann: Bleeding 4 a round." in text
    assert "Time will stop after 15 rounds" in text
    assert "Ann will be Incapacitated." in text


def test_where_dice_decide_the_preview_gives_the_best_and_the_worst(gm, ann):
    sicken(gm, ann, "dark_plague")
    text = preview(gm, "rest", time="3 days", **CAMP)
    assert "After 3 days, with luck" in text
    assert ", at best" in text
    assert "At worst: 60 of 60 HP, Dying, Incapacitated, Weary after 16 hours, which stops the clock." in text


def test_a_certain_death_is_not_called_luck_for_a_die_that_changes_nothing(gm, ann):
    gm.do("soul_damage", who=ann, hp=60)
    text = preview(gm, "rest", time="1d", **CAMP)
    assert "Ann will die in 6 rounds" in text
    assert not re.search("luck|worst|best", text)


def test_a_span_in_which_someone_will_die_needs_confirming(gm, ann):
    sicken(gm, ann, "adder", dying="5 minutes")
    assert "Ann will die in 5 minutes." in unconfirmed(gm, time="8h", **CAMP)
    assert not gm.character("Ann").dead
    assert unconfirmed(gm, time="4 minutes", **CAMP) == ""
    gm.do("rest", time="8h", **CAMP)
    assert gm.character("Ann").dead


def test_a_span_in_which_someone_may_die_needs_confirming_however_small_the_chance(gm, bo):
    gm.do("new_character", name="Ox", body=60, tsr=150)
    sicken(gm, gm.character("Ox"), "bog_fever")
    # With bad luck Bo would stop the clock on the first night, but he may well not.
    sicken(gm, bo, "dark_plague")
    assert foresee(gm, "rest", time="4 days", **CAMP).death_risks == []
    assert "Ox may die in this time, at the earliest in 4 days 16 hours." in unconfirmed(
        gm, time="5d", **CAMP
    )


def test_a_death_that_takes_one_save_passed_and_another_failed_needs_confirming(gm, ann):
    sicken(gm, ann, "dark_plague")
    sicken(gm, ann, "bog_fever")
    assert "Ann may die" in unconfirmed(gm, time="5d", **CAMP)


def test_a_death_that_takes_two_saves_passed_and_two_failed_needs_confirming(gm, ann):
    for key in ("dark_plague", "bog_fever"):
        sicken(gm, ann, key)
        Affliction.objects.create(
            **gm.affliction(key).course | {"key": key[:3], "name": key}, campaign=gm.campaign
        )
        sicken(gm, ann, key[:3])
    assert foresee(gm, "rest", time="2d", **CAMP).death_risks == []
    assert "Ann may die in this time, at the earliest in 2 days 16" in unconfirmed(gm, time="3d", **CAMP)
    gm.do("rest", time="3d", dice="90 90 10 10 " * 2 + "90 90 10", **CAMP)
    assert gm.character("Ann").dead


def sicken_with(gm, character, name, **parts):
    gm.do("add_affliction", name=name, kind="disease", level=1, first_save=1, **parts)
    sicken(gm, character, name)


def test_a_death_that_only_comes_after_a_stop_needs_no_confirming(gm, ann):
    sicken(gm, ann, "dark_plague")
    sicken_with(gm, ann, "Ague", fail_exhaustion=8, holds_exhaustion=True)
    sicken_with(gm, ann, "Rot", fail_damage="1d4")
    # The plague kills within 11 days, but stops the clock first. The ague takes 13.
    assert foresee(gm, "rest", time="12d", **CAMP).death_risks == []
    assert "at the earliest in 12 days 16 hours" in unconfirmed(gm, time="13d", **CAMP)


def test_a_disease_that_must_fell_before_it_kills_needs_no_confirming(gm, ann):
    sicken_with(gm, ann, "Rot", fail_exhaustion=20, fail_damage="15")
    assert foresee(gm, "rest", time="9d", scene="unsafe", activity="light").death_risks == []


def test_a_death_that_takes_one_save_failed_on_some_nights_only_needs_confirming(gm, ann):
    sicken_with(gm, ann, "Rot", fail_exhaustion=25, fail_damage="40")
    sicken_with(gm, ann, "Ague", fail_exhaustion=20)
    # Two bad nights of the rot fell her, so the second must be her last. The ague alone takes five.
    assert "at the earliest in 2 days 16 hours" in unconfirmed(
        gm, time="4d", scene="unsafe", activity="light"
    )


def test_a_death_that_takes_mixed_luck_and_the_places_disease_needs_confirming(gm, ann):
    sicken_with(gm, ann, "Rot", fail_exhaustion=25, fail_damage="40")
    gm.do("add_affliction", name="Ague", kind="disease", level=1, first_save=1, fail_exhaustion=40)
    gm.do("arrive", area=place(gm, "Mirkfen", disease=Affliction.objects.get(name="Ague").key), dice="90")
    # Two bad nights of the rot fell her, and the ague alone is too slow.
    rest = {"time": "3d", "scene": "unsafe", "activity": "light"}
    assert "Ann may die in this time, at the earliest in 2 days 16 hours" in unconfirmed(gm, **rest)
    gm.do("rest", dice="10 10 90 10 90 10", **rest)
    assert gm.character("Ann").dead


def test_a_death_beyond_a_certain_stop_needs_no_confirming(gm, ann, bo):
    sicken(gm, ann, "adder", dying="10 minutes")
    gm.do("bleed", who=bo, rate=5)
    assert unconfirmed(gm, time="8h", **CAMP) == ""
    assert not gm.character("Ann").dead


def test_the_question_is_the_same_whatever_dice_were_typed_and_rolls_none(gm, ann, monkeypatch):
    sicken(gm, ann, "bog_fever")
    monkeypatch.delattr(ServerDice, "draw")
    assert unconfirmed(gm, time="9d", dice="90", **CAMP) == unconfirmed(gm, time="9d", **CAMP) != ""


def test_next_round_stays_one_tap_but_many_rounds_ask(gm, ann, bo):
    gm.do("critical", who=ann, dies_in="1")
    gm.do("critical", who=bo, dies_in="4")
    assert unconfirmed(gm, "next_round", count=1) == ""
    assert "Bo will die in 3 rounds." in unconfirmed(gm, "next_round", count=5)


def test_a_journey_is_previewed_and_confirmed_too(gm, ann):
    sicken(gm, ann, "bog_fever")
    values = gm.filled("journey", days=9) | {"first_time": "8h"}
    assert "After 9 days, with luck" in preview(gm, "journey", **values)
    assert "Ann may die" in unconfirmed(gm, "journey", **values)


def test_a_player_learns_nothing_of_the_hidden_of_foes_or_of_reminders(gm, player, ann):
    gm.edit("house_rules", players_move_clock=True)
    gm.do("damage", who=ann, hp=20)
    paths = ["outlook/estimate/", "outlook/needs/", "do/rest/"]
    before = [read(player, path) for path in paths]
    gm.do("new_character", name="Shade", body=40, hidden=True)
    gm.do("add_foes", name="Orc", hp=40, count=1)
    for name in ("Shade", "Orc"):
        gm.do("critical", who=gm.character(name), rate=3, dies_in="5")
    gm.do("remind", **gm.filled("remind", text="Wolves", after="2 rounds"))
    assert [read(player, path) for path in paths] == before
    assert "Shade" not in read(player)
    assert "Reminder: Wolves" in read(gm, "do/rest/")
    assert unconfirmed(player, time="8h", activity="rest") == ""


def test_a_player_cannot_read_the_course_of_a_secret_disease_from_the_outlook(gm, player, ann):
    gm.edit("house_rules", players_move_clock=True)
    sicken(gm, ann, "bog_fever")
    Affliction.objects.update(known=False)
    secret = "There is no telling what an unknown disease will do to Ann."
    for text in (read(player, "outlook/estimate/"), preview(player, "rest", time="9d", activity="rest")):
        assert secret in text
        assert not re.search("Chance|may die|At worst|nothing heals", text)
    assert secret in unconfirmed(player, time="1h", activity="rest")
    assert secret in player.refused("rest", time="until fit", activity="rest")
    assert "Chance of death" in read(gm, "outlook/estimate/")


@pytest.mark.parametrize("key", ["adder", "mandrake", "barrow_rot", "bog_fever", "dark_plague"])
@pytest.mark.parametrize("cared_for", [False, True])
def test_whoever_is_called_stuck_never_gets_fit_under_the_rules(gm, ann, key, cared_for):
    course = gm.affliction(key)
    times = {"left": "5 minutes" if course.time else None, "dying": "2 days" if course.dying_time else None}
    sicken(gm, ann, key, cared_for=cared_for, **times)
    solo = Solo(gm.character("Ann"), "haven")
    is_stuck, end = PROGNOSIS.is_stuck(solo.patient), solo.party.now + 70 * DAY
    next((now for now in solo.moments(Loaded(LUCKS[0])) if solo.is_fit or now > end), None)
    assert is_stuck == (not solo.is_fit)


def test_looking_changes_nothing_takes_no_lock_and_throws_no_die(
    gm, ann, bo, monkeypatch, django_assert_max_num_queries
):
    bout = sicken(gm, ann, "barrow_rot")
    gm.do("critical", who=bo, hp=9, rate=1, penalty=25)
    before = gm.state(), gm.campaign.revision, Event.objects.count()
    monkeypatch.delattr(ServerDice, "draw")
    with django_assert_max_num_queries(200) as queries:
        for path in ("", "outlook/estimate/", "outlook/needs/", "do/rest/"):
            read(gm, path)
        preview(gm, "rest", time="30d", **CAMP)
        preview(gm, "cure", who=ann, by=bo, bout=bout)
    assert [q["sql"] for q in queries if not q["sql"].startswith("SELECT") or "FOR UPDATE" in q["sql"]] == []
    assert (gm.state(), gm.campaign.revision, Event.objects.count()) == before


def test_a_herb_that_wilts_in_a_span_is_told_at_the_moment_that_it_did(gm, ann):
    gm.do("add_dose", who=ann, kind="mending", count=1)
    rest = gm.do("rest", time="10d", **CAMP)
    assert Line.objects.get(event=rest, kind="wilted").at == rest.at + 7 * DAY
