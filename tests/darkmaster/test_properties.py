import random
from contextlib import suppress
from functools import partial

import pytest
from django.db import connection
from django.http import Http404

from campaign.dice import ServerDice
from campaign.models import Event
from campaign.play.action import actions_of
from campaign.play.script import as_posted
from campaign.refusal import Refusal
from campaign.time.clock import DAY, HOUR, until_midnight
from health.passing_time import pass_time
from tests.darkmaster.random_play import ACTIVITIES, OPENINGS, draw_action
from tests.random_play import RandomPlay, gm_at_a_set_table
from tests.seat import state_of


@pytest.fixture
def gm(db):
    return gm_at_a_set_table("darkmaster")


@pytest.fixture
def play(gm, request):
    return RandomPlay(gm, draw_action, seed=request.node.name)


def outcome(party, activities, spans):
    fork, dice = party.fork(), ServerDice(random.Random(7))
    for rounds in spans:
        if pass_time(fork, rounds, lambda one: activities[one.name], dice).stopped:
            break
    return state_of(fork), dice.faces


@pytest.mark.parametrize("opening", OPENINGS)
def test_a_span_equals_its_pieces(gm, play, opening):
    chance, changed = play.chance, 0
    with play.game():
        opening(gm, *gm.party.characters)
        for turns in [0, 0, 0, *range(9)]:
            with play.game():
                for _ in range(turns):
                    play.turn()
                party = gm.party
                before = state_of(party)
            after = partial(outcome, party, {one.name: chance.choice(ACTIVITIES) for one in party.characters})
            near_midnight = max(1, until_midnight(party.now) - 2)
            lengths = [1, 1, 5, HOUR - 1, HOUR, near_midnight, DAY + 7, 6 * DAY]
            pieces = chance.choices(lengths, k=chance.randint(2, 8))
            whole = after([sum(pieces)])
            assert after(pieces) == whole
            assert after([HOUR] * 60) == after([60 * HOUR])
            assert after([1] * 40) == after([40])
            changed += whole[0] | {"clock": party.now} != before
    assert changed > 8
    play.check_it_played(kinds=8)


def test_undo_restores_all_game_state_and_redo_brings_it_back(gm, play):
    for _ in range(10):
        with play.game():
            events, states = [], [gm.state()]
            for _ in range(12):
                if event := play.turn():
                    events.append(event)
                    states.append(gm.state())
                else:
                    assert gm.state() == states[-1]
            for event, before in reversed(list(zip(events, states, strict=False))):
                gm.undo(event)
                assert gm.state() == before
            for event, after in zip(events, states[1:], strict=True):
                gm.redo(event)
                assert gm.state() == after
            assert not Event.objects.exclude(undone_at=None).exists()
    play.check_it_played(kinds=16)


def test_every_rule_runs_on_a_fork_with_no_query_and_leaves_the_original_alone(gm, play):
    def no_query(execute, sql, *arguments):
        pytest.fail(f"A rule ran a query: {sql}")

    party = gm.party
    before = state_of(party)
    for _ in range(400):
        slug, fields = play.draw(party)
        with suppress(Refusal, Http404):
            action = actions_of("darkmaster")[slug](party, gm.member, as_posted(fields))
            if action.is_valid():
                with connection.execute_wrapper(no_query):
                    action.rehearse(ServerDice(random.Random(7)))
                play.taken[slug] += 1
    assert state_of(party) == before
    play.check_it_played(kinds=22)
