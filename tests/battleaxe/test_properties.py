"""Seeded random games."""

import random
from contextlib import contextmanager, suppress

import pytest

from campaign.dice import ServerDice
from campaign.models import Event
from campaign.play.party import Party
from campaign.play.script import Script
from campaign.refusal import Refusal
from campaign.time.clock import DAY, HOUR, Activity
from health.battleaxe.columns import COLUMNS, LIFE, STAMINA, WOUND
from health.battleaxe.models import Chase
from health.battleaxe.models.recovery import GOALS
from health.passing_time import pass_time
from tests.battleaxe.random_play import SPANS, draw_action, set_a_random_table
from tests.random_play import RandomPlay
from tests.seat import state_of


@pytest.fixture
def play(gm, request):
    return RandomPlay(gm, draw_action, seed=request.node.name)


@contextmanager
def a_game(play):
    with play.game():
        set_a_random_table(Script(play.gm.member), play.chance)
        yield


def snapshot(party):
    return [(type(row), [row.__dict__[n] for n in row.tracked()]) for _, rows in party.walk() for row in rows]


def check_spans(party, chance):
    for span in SPANS:
        plan = {one.name: chance.choice(Activity.values) for one in party.characters}
        whole, pieces = party.fork(), party.fork()
        passed = pass_time(
            whole, span, lambda one, plan=plan: plan[one.name], ServerDice(random.Random(span))
        )
        dice = ServerDice(random.Random(span))
        while (left := party.now + passed.rounds - pieces.now) > 0:
            piece = 1 if span <= HOUR else min(left, chance.choice([1, 29, chance.randint(1, span // 4)]))
            pass_time(pieces, piece, lambda one, plan=plan: plan[one.name], dice)
        assert snapshot(pieces) == snapshot(whole)
    assert snapshot(whole) != snapshot(party)


def test_a_span_equals_its_pieces(gm, play):
    for _ in range(8):
        with a_game(play):
            for _ in range(14):
                play.turn()
            # Someone must be hurt badly enough to meet the monthly check.
            gm.do("new_character", name="Di", height="7 ft", con=play.chance.randint(2, 9))
            gm.do("hit", who=gm.character("Di"), damage=sum(gm.patient("Di").size[:LIFE]))
            check_spans(gm.party, play.chance)
    play.check_it_played(kinds=9)


def test_no_column_leaves_its_bounds(gm, play):
    for _ in range(10):
        with a_game(play):
            party = gm.party
            for _ in range(30):
                if play.take(*play.draw(party)):
                    party = gm.party
                for patient in (one.patient for one in party.characters):
                    assert all(patient.locked[c] <= patient.lost[c] <= patient.size[c] for c in COLUMNS)
                    assert all(0 <= patient.timers[c] < GOALS[c] for c in COLUMNS)
                    assert patient.left[LIFE] or patient.character.dead
                    lost = sum(hurt.wound + hurt.life for hurt in patient.hurts)
                    assert patient.character.dead or lost == sum(patient.lost[WOUND:])
    play.check_it_played(kinds=12)


def test_a_locked_point_never_returns(gm, play):
    chance, healed_while_locked = play.chance, 0
    for _ in range(8):
        with a_game(play):
            for one in gm.party.characters:
                gm.do("hit", who=one, damage=sum(one.patient.size[:LIFE]) + chance.randint(-1, 1))
            party = gm.party
            for _ in range(40):
                pass_time(party, chance.choice(SPANS[:-1]), lambda _: "rest", ServerDice())
                for patient in (one.patient for one in party.characters):
                    with suppress(Refusal):
                        patient.exert(chance.randint(1, 3))
                    with suppress(Refusal):
                        patient.heal(stamina=chance.randint(0, 20))
                        healed_while_locked += bool(patient.lost[WOUND])
                    size, left = patient.size, patient.left
                    assert sum(left[:WOUND]) <= max(0, sum(size[:WOUND]) - patient.lost[WOUND])
                    assert all(left[c] <= max(0, size[c] - patient.lost[LIFE]) for c in STAMINA)
    assert healed_while_locked > 8


def test_undo_restores_all_game_state(gm, play):
    for _ in range(8):
        with a_game(play):
            history, state = [], gm.state()
            for _ in range(22):
                if event := play.turn():
                    if event.offers:
                        gm.choose(event, event.offers[0][0])
                    history.append((event, state))
                    state = gm.state()
                else:
                    assert gm.state() == state
            for event, before in reversed(history):
                gm.undo(event)
                assert gm.state() == before
            assert not Event.objects.filter(pk__gte=history[0][0].pk).standing()
    play.check_it_played(kinds=10)


def test_rules_run_on_a_fork_without_the_database(gm, frank, ida, chase, django_assert_num_queries):
    chase()
    party = Party(gm.campaign)
    before, dice = state_of(party), ServerDice(random.Random(1))
    with django_assert_num_queries(0):
        fork = party.fork()
        patient, healer = (one.patient for one in fork.characters)
        Chase.latest(fork).change_ground(False)
        patient.hit(19, "piercing", "ribs")
        patient.first_aid(healer, dice)
        patient.tend(WOUND, healer, dice)
        healer.fall(20, dice)
        patient.run([patient, healer], 3, 2, dice)
        pass_time(fork, 60 * DAY, lambda _: "rest", dice)
    assert state_of(party) == before != state_of(fork)
