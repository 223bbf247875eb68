"""Seeded random games."""

import random
from contextlib import suppress

import pytest

from campaign.dice import ServerDice
from campaign.models import Event
from campaign.play.party import Party
from campaign.play.script import Script
from campaign.refusal import Refusal
from campaign.time.clock import DAY, HOUR, Activity
from health.battleaxe.columns import COLUMNS, LIFE, STAMINA, WOUND
from health.battleaxe.models import Chase
from health.battleaxe.models.grid import HITS
from health.battleaxe.models.recovery import GOALS
from health.passing_time import pass_time
from tests.seat import state_of

SPANS = (1, 7, 40, HOUR, 5 * HOUR, DAY, 9 * DAY, 45 * DAY)


@pytest.fixture(params=range(12))
def chance(request, monkeypatch):
    chance = random.Random(request.param)
    monkeypatch.setattr("campaign.dice.sources.random.SystemRandom", lambda: chance)
    return chance


@pytest.fixture
def game(gm, chance):
    game = Script(gm.member)
    rules = {"stamina_order": chance.choice(["strict", "across"]), "bleed_out_minutes": chance.randint(1, 20)}
    game.edit("house_rules", **rules)
    for name in ("Ann", "Bo", "Cy"):
        sheet = {"height": f"{chance.randint(30, 84)} in", "con": chance.randint(-2, 4), "herbalism": 6}
        game.do("new_character", name=name, hero_points=3, fast_healing=chance.random() < 0.3, **sheet)
        for kind in ("clotting", "mending"):
            game.do("add_dose", who=game.character(name), kind=kind, count=2, conserved=True)
    return game


def take_a_turn(game, chance):
    """One random action, or none if the rules refuse it."""
    who, by = chance.sample(game.party.characters, 2)
    pick, upto = chance.choice, lambda most: chance.randint(1, most)
    runners = {"quarry_who": who, "quarry_gait": 3, "chaser_who": by, "chaser_gait": 2}
    to_the_door = max(1, sum(who.patient.left) - 1)
    slug, values = pick(
        [
            *[("hit", {"damage": upto(14), "type": pick(list(HITS))})] * 4,
            ("hit", {"damage": to_the_door}),
            *[("collapse", {"how": pick(["bleeding", "unconscious"])})] * 2,
            ("exert", {"cost": upto(9)}),
            ("fall", {"feet": 9 + upto(25), "tumble": True}),
            ("run", {"pace": 1 + upto(4), "minutes": upto(3)}),
            ("heal", {"life": upto(2), "wound": upto(3), "stamina": upto(6)}),
            ("first_aid", {"by": by}),
            ("stanch", {"by": by}),
            ("tend", {"by": by, "column": pick(["wound", "life"])}),
            ("rest", {"time": f"{pick(SPANS)}r", "scene": "safe", "activity": pick(Activity.values)}),
            ("chase", runners | {"gap": 60, "ground": "obstacles"}),
            ("chase_round", {"escape": pick([True, False]), "hero": pick([True, False])}),
            ("revive", {}),
            ("edit_sheet", game.filled("edit_sheet", who=who, con=upto(7) - 3)),
        ]
    )
    with suppress(Refusal):
        return game.do(slug, **{"who": who} | values)


def play(game, chance, turns):
    for _ in range(turns):
        take_a_turn(game, chance)


def snapshot(party):
    return [(type(row), [row.__dict__[n] for n in row.tracked()]) for _, rows in party.walk() for row in rows]


def test_a_span_equals_its_pieces(game, chance):
    play(game, chance, 14)
    # Someone must be hurt badly enough to meet the monthly check.
    game.do("new_character", name="Di", height="7 ft", con=chance.randint(2, 9))
    game.do("hit", who=game.character("Di"), damage=sum(game.character("Di").patient.size[:LIFE]))
    party = game.party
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


def test_no_column_leaves_its_bounds(game, chance):
    for _ in range(30):
        take_a_turn(game, chance)
        for patient in (one.patient for one in game.party.characters):
            assert all(patient.locked[c] <= patient.lost[c] <= patient.size[c] for c in COLUMNS)
            assert all(0 <= patient.timers[c] < GOALS[c] for c in COLUMNS)
            assert patient.left[LIFE] or patient.character.dead
            if not patient.character.dead:
                assert sum(hurt.wound + hurt.life for hurt in patient.hurts) == sum(patient.lost[WOUND:])


def test_a_locked_point_never_returns(game, chance):
    for one in game.party.characters:
        game.do("hit", who=one, damage=sum(one.patient.size[:LIFE]) + chance.randint(-1, 1))
    party = game.party
    for _ in range(40):
        pass_time(party, chance.choice(SPANS[:-1]), lambda _: "rest", ServerDice())
        for patient in (one.patient for one in party.characters):
            with suppress(Refusal):
                patient.heal(stamina=chance.randint(0, 20))
            size, left = patient.size, patient.left
            assert sum(left[:WOUND]) <= max(0, sum(size[:WOUND]) - patient.lost[WOUND])
            assert all(left[c] <= max(0, size[c] - patient.lost[LIFE]) for c in STAMINA)


def test_undo_restores_all_game_state(gm, game, chance):
    history = []
    for _ in range(22):
        before = gm.state()
        if event := take_a_turn(game, chance):
            history.append((event, before))
            if event.offers:
                gm.choose(event, event.offers[0][0])
        else:
            assert gm.state() == before
    for event, before in reversed(history):
        gm.undo(event)
        assert gm.state() == before
    assert not Event.objects.filter(pk__gte=history[0][0].pk).standing()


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
