import random
from collections import defaultdict
from contextlib import contextmanager
from itertools import cycle, islice, product
from unittest.mock import patch

import pytest

from campaign.dice import ServerDice
from campaign.dice.sources import Face
from campaign.models import Event, State
from campaign.time.clock import DAY, HOUR, spell
from health.models import Unfinished
from tests.battleaxe import random_play as battleaxe
from tests.chronicle.correction import correct
from tests.darkmaster import random_play as darkmaster
from tests.random_play import RandomPlay, gm_at_a_set_table, put_back

RULESETS = {"darkmaster": darkmaster, "battleaxe": battleaxe}
ACTIVITIES, SCENES = ["rest", "light", "strenuous"], ["unsafe", "safe", "haven"]
REST = ("rest", "time", ["3h", "8h", "2d"], {"scene": "safe", "activity": "rest"})
MISTAKES = {
    "darkmaster": [
        ("bleed", "rate", [1, 2, 3], {}),
        ("damage", "hp", [1, 9, 25], {}),
        ("injure", "penalty", [10, 30, 70], {}),
        REST,
    ],
    "battleaxe": [("hit", "damage", [2, 9, 16], {}), ("fall", "feet", [10, 20], {}), REST],
}


@pytest.fixture(params=RULESETS)
def play(request, db):
    return RandomPlay(gm_at_a_set_table(request.param), RULESETS[request.param].draw_action)


@contextmanager
def fated(step):
    """A die depends on the step and the roll, so that two tellings of a story throw the same dice."""

    def draw(dice, sides, label, secret):
        nth = sum(face.key == label.key for face in dice.faces) if step else 0
        margin = sides // 20 + 1 if sides > 2 else 0
        return Face(
            label.key,
            sides,
            random.Random(f"{step} {label.key} {nth}").randint(1 + margin, sides - margin),
            False,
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


def enter_rightly(play, story):
    ids = {}
    for step, (slug, fields, first) in enumerate(story):
        rows = {name: (row._meta.label, row.pk) for name, row in fields.items() if isinstance(row, State)}
        with fated(step):
            event = play.take(slug, fields | {name: ids.get(row, row[1]) for name, row in rows.items()})
        assert event, slug
        for label, pks in made_by(event).items():
            ids.update({(label, old): new for old, new in zip(made_by(first)[label], pks, strict=False)})


def correct_a_story(play, slug, field, values, others):
    """Returns whether the story could also be compared with one that was entered rightly."""
    gm, (wrong, right) = play.gm, play.chance.sample(values, 2)
    fields, start = others | {"who": play.chance.choice(gm.party.characters)}, gm.state()
    with put_back():
        with fated(0):
            mistake = gm.do(slug, **fields | {field: wrong})
        story = [(slug, fields | {field: right}, gm.latest)]
        for _ in range(10):
            later = play.draw()
            with fated(len(story)):
                if event := play.take(*later):
                    story.append((*later, event))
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
    if fits:
        with put_back():
            enter_rightly(RandomPlay(gm, None), story)
            assert story_state(gm) == told
    return fits


def test_correcting_an_action_gives_the_state_of_entering_it_rightly(play):
    mistakes = islice(cycle(MISTAKES[play.gm.campaign.ruleset_key]), 12)
    assert sum(correct_a_story(play, *mistake) for mistake in mistakes) >= 6
    play.check_it_played(kinds=10)


def test_a_journey_equals_its_pieces(play):
    gm, pick, start = play.gm, play.chance.choice, play.gm.campaign.clock
    for days, parts in product([1, 2, 5], [1, 2, 3]):
        lengths = play.chance.choices([1, HOUR, 5 * HOUR + 7, 8 * HOUR], k=parts)
        day = [(rounds, pick(ACTIVITIES), pick(SCENES)) for rounds in [*lengths, DAY - sum(lengths)]]
        form, names = {"days": days}, [*["first", "second", "third"][:parts], "last"]
        for name, (rounds, activity, scene) in zip(names, day, strict=True):
            form |= {f"{name}_time": spell(rounds), f"{name}_activity": activity, f"{name}_scene": scene}
        with put_back(), patch("random.SystemRandom", return_value=random.Random(7)):
            gm.do("journey", **form)
            whole, end = story_state(gm), gm.campaign.clock
        assert end > start
        with put_back(), patch("random.SystemRandom", return_value=random.Random(7)):
            for rounds, activity, scene in day * days:
                if rounds and gm.campaign.clock < end:
                    gm.do("rest", time=spell(rounds), activity=activity, scene=scene)
            assert story_state(gm) == whole
