import random
from contextlib import contextmanager, suppress
from unittest.mock import patch

import pytest
from django.db import connection, transaction
from django.http import Http404
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.dice import ServerDice
from campaign.models import Event
from campaign.play.action import actions_of
from campaign.play.script import Script, as_posted
from campaign.refusal import Refusal
from campaign.time.clock import DAY, HOUR, until_midnight
from health.passing_time import pass_time
from tests.darkmaster.random_play import ACTIVITIES, OPENINGS, draw_action, set_the_table
from tests.seat import state_of


@pytest.fixture
def table(gm):
    set_the_table(gm)
    return gm


@contextmanager
def a_game(data):
    """Seeded dice, and a database put back as it was afterwards."""
    chance = random.Random(data.draw(st.integers(0, 999)))
    with transaction.atomic(), patch("random.SystemRandom", lambda: chance):
        yield
        transaction.set_rollback(True)


def play_one(data, gm):
    slug, fields = draw_action(data.draw, gm.party)
    with suppress(Refusal, Http404):
        return Script(gm.member).do(slug, **fields)
    return None


@pytest.mark.parametrize("opening", OPENINGS)
@settings(max_examples=20)
@given(data=st.data())
def test_a_span_equals_its_pieces(table, opening, data):
    with a_game(data):
        opening(table, *table.party.characters)
        for _ in range(data.draw(st.integers(0, 8))):
            play_one(data, table)
        party = table.party
        state_of(party)
    activities = {one.name: data.draw(st.sampled_from(ACTIVITIES)) for one in party.characters}
    near_midnight = until_midnight(party.now) - 2
    pieces = data.draw(
        st.lists(
            st.sampled_from([1, 1, 5, HOUR - 1, HOUR, max(1, near_midnight), DAY + 7, 6 * DAY]), min_size=2
        )
    )

    def outcome(spans):
        fork, dice = party.fork(), ServerDice(random.Random(7))
        for rounds in spans:
            if pass_time(fork, rounds, lambda one: activities[one.name], dice).stopped:
                break
        return state_of(fork), dice.faces

    assert outcome(pieces) == outcome([sum(pieces)])
    assert outcome([HOUR] * 60) == outcome([60 * HOUR])
    assert outcome([1] * 40) == outcome([40])


@settings(max_examples=15)
@given(data=st.data())
def test_undo_restores_all_game_state_and_redo_brings_it_back(table, data):
    with a_game(data):
        history = []
        for _ in range(12):
            before = table.state()
            if event := play_one(data, table):
                history.append((event, before, table.state()))
            else:
                assert table.state() == before
        for event, before, _ in reversed(history):
            table.undo(event)
            assert table.state() == before
        for event, _, after in history:
            table.redo(event)
            assert table.state() == after
        assert not Event.objects.exclude(undone_at=None).exists()


@settings(max_examples=25)
@given(data=st.data())
def test_every_rule_runs_on_a_fork_with_no_query_and_leaves_the_original_alone(table, data):
    def no_query(execute, sql, *arguments):
        pytest.fail(f"A rule ran a query: {sql}")

    party = table.party
    before = state_of(party)
    for _ in range(15):
        slug, fields = draw_action(data.draw, party)
        with suppress(Refusal, Http404):
            action = actions_of("darkmaster")[slug](party, table.member, as_posted(fields))
            if action.is_valid():
                with connection.execute_wrapper(no_query):
                    action.rehearse(ServerDice(random.Random(7)))
    assert state_of(party) == before
