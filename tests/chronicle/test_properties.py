import random
from collections import Counter, defaultdict
from contextlib import contextmanager, suppress
from unittest.mock import patch

import pytest
from django.db import transaction
from django.http import Http404
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.dice import ServerDice
from campaign.dice.sources import Face
from campaign.models import Event, State
from campaign.play.script import Script
from campaign.refusal import Refusal
from campaign.time.clock import DAY, HOUR, spell
from health.models import Unfinished
from tests.chronicle.correction import correct
from tests.darkmaster import random_play as darkmaster
from tests.seat import Seat

ACTIVITIES, SCENES = ["rest", "light", "strenuous"], ["unsafe", "safe", "haven"]


class Darkmaster:
    set_the_table = staticmethod(darkmaster.set_the_table)
    draw_action = staticmethod(darkmaster.draw_action)
    MISTAKES = [
        ("bleed", "rate", [1, 2, 3], {}),
        ("damage", "hp", [1, 9, 25], {}),
        ("injure", "penalty", [10, 30, 70], {}),
        ("rest", "time", ["3h", "8h", "2d"], {"scene": "safe", "activity": "rest"}),
    ]


class Battleaxe:
    MISTAKES = [("hit", "damage", [2, 9, 16], {}), ("fall", "feet", [10, 20], {}), Darkmaster.MISTAKES[-1]]
    ACTIONS = {
        "hit": {"damage": [1, 6, 14], "type": ["ordinary", "piercing"]},
        "exert": {"cost": [2, 9]},
        "fall": {"feet": [10, 20], "tumble": [True, False]},
        "stand": {},
        "first_aid": {},
        "tend": {"column": ["wound", "life"]},
        "run": {"pace": [2, 3], "minutes": [1, 3]},
        "next_round": {"count": [1, 3]},
        "rest": {"time": darkmaster.TIMES, "scene": SCENES, "activity": ACTIVITIES},
    }

    @staticmethod
    def set_the_table(gm):
        for name, height in {"Ann": "5'6\"", "Bo": "6'2\"", "Cy": "5'0\""}.items():
            gm.do("new_character", name=name, height=height, con=2, herbalism=6, endurance=4)
            gm.do("add_dose", who=gm.character(name), kind="mending", count=3)
        gm.do("hit", who=gm.party.characters[:2], damage=15)

    @classmethod
    def draw_action(cls, draw, party):
        slug, cast = (
            draw(st.sampled_from(list(cls.ACTIONS))),
            {"who": party.characters, "by": party.characters},
        )
        return slug, {
            name: draw(st.sampled_from(values)) for name, values in (cast | cls.ACTIONS[slug]).items()
        }


@pytest.fixture(params=[Darkmaster, Battleaxe])
def table(request, db):
    gm = Seat.as_gm(request.param.__name__.lower())
    request.param.set_the_table(gm)
    return gm, request.param


@contextmanager
def put_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@contextmanager
def fated(step):
    """A die depends on the step and the roll, so that two tellings of a story throw the same dice."""

    def draw(dice, sides, label, secret):
        nth = sum(face.label == label for face in dice.faces) if step else 0
        margin = sides // 20 + 1 if sides > 2 else 0
        return Face(
            label, sides, random.Random(f"{step} {label} {nth}").randint(1 + margin, sides - margin), False
        )

    with patch.object(ServerDice, "draw", draw):
        yield


def story_state(gm):
    """Game state without the ids of rows, which differ between two tellings."""
    state = gm.state()
    rows = [
        (
            key[0],
            [item for item in values.items() if item[0] == "character_id" or not item[0].endswith("_id")],
        )
        for key, values in state.items()
        if isinstance(key, tuple) and key[0] != Unfinished._meta.label
    ]
    return sorted(rows, key=repr), {key: value for key, value in state.items() if isinstance(key, str)}


def made_by(event):
    made = defaultdict(list)
    for label, pk, _, _, created in event.changes:
        made[label] += [pk] * created
    return made


def enter_rightly(gm, story):
    ids = {}
    for step, (slug, fields, first) in enumerate(story):
        rows = {name: (row._meta.label, row.pk) for name, row in fields.items() if isinstance(row, State)}
        with fated(step):
            event = Script(gm.member).do(
                slug, **fields | {name: ids.get(row, row[1]) for name, row in rows.items()}
            )
        for label, pks in made_by(event).items():
            ids.update({(label, old): new for old, new in zip(made_by(first)[label], pks, strict=False)})


def test_correcting_an_action_gives_the_state_of_entering_it_rightly(table):
    gm, game = table
    seen = Counter()

    @settings(max_examples=20)
    @given(data=st.data())
    def holds(data):
        slug, field, values, others = data.draw(st.sampled_from(game.MISTAKES))
        wrong, right = data.draw(st.permutations(values))[:2]
        fields = others | {"who": data.draw(st.sampled_from(gm.party.characters))}
        start = gm.state()
        with put_back():
            with fated(0):
                mistake = gm.do(slug, **fields | {field: wrong})
            story = [(slug, fields | {field: right}, gm.latest)]
            for _ in range(10):
                later = game.draw_action(data.draw, gm.party)
                with suppress(Refusal, Http404), fated(len(story)):
                    story.append((*later, Script(gm.member).do(later[0], **later[1])))
            mistaken = gm.state()
            with fated(0):
                correction = correct(gm, mistake, **{field: right})
            corrected, told = gm.state(), story_state(gm)
            # A die that a later action newly needs falls otherwise in the second telling.
            rolls = {event.pk: [face[:3] for face in event.faces] for *_, event in story[1:]}
            fits = all(
                event.stands
                and all(face[:3] in rolls[event.pk] for face in event.faces)
                and len(event.faces) <= len(rolls[event.pk])
                for event in Event.objects.filter(pk__in=rolls)
            )
            gm.undo(correction)
            assert gm.state() == mistaken
            gm.redo(correction)
            assert gm.state() == corrected
            for *_, event in reversed(story):
                gm.undo(event)
            assert gm.state() == start
        seen[fits] += 1
        if fits:
            with put_back():
                enter_rightly(gm, story)
                assert story_state(gm) == told

    holds()
    assert seen[True] >= 8


@settings(max_examples=20)
@given(
    days=st.integers(1, 5),
    lengths=st.lists(st.sampled_from([1, HOUR, 5 * HOUR + 7, 8 * HOUR]), min_size=1, max_size=3),
    data=st.data(),
)
def test_a_journey_equals_its_pieces(table, days, lengths, data):
    gm, _ = table
    draw = data.draw
    day = [
        (n, draw(st.sampled_from(ACTIVITIES)), draw(st.sampled_from(SCENES)))
        for n in [*lengths, DAY - sum(lengths)]
    ]
    form = {"days": days}
    for name, (rounds, activity, scene) in zip(
        [*["first", "second", "third"][: len(lengths)], "last"], day, strict=True
    ):
        form |= {f"{name}_time": spell(rounds), f"{name}_activity": activity, f"{name}_scene": scene}
    with put_back(), patch("random.SystemRandom", return_value=random.Random(7)):
        gm.do("journey", **form)
        whole, end = story_state(gm), gm.campaign.clock
    with put_back(), patch("random.SystemRandom", return_value=random.Random(7)):
        for rounds, activity, scene in day * days:
            if rounds and gm.campaign.clock < end:
                gm.do("rest", time=spell(rounds), activity=activity, scene=scene)
        assert story_state(gm) == whole
