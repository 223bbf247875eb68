"""Seeded random play. Each ruleset's `random_play.py` sets a table and draws actions for it."""

import random
from collections import Counter
from contextlib import contextmanager
from importlib import import_module
from unittest.mock import patch

from django.db import transaction
from django.http import Http404

from campaign.play.script import Script
from campaign.refusal import Refusal
from tests.built_once import built_once
from tests.seat import Seat


@built_once
def gm_at_a_set_table(ruleset):
    gm = Seat.as_gm(ruleset)
    import_module(f"tests.{ruleset}.random_play").set_the_table(gm)
    return gm


@contextmanager
def put_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class RandomPlay:
    """Counts what the rules accept, since most properties would hold if they refused everything."""

    def __init__(self, gm, draw_action, seed=0):
        self.gm, self.draw_action, self.chance = gm, draw_action, random.Random(seed)
        self.tried, self.taken = 0, Counter()

    @contextmanager
    def game(self):
        """Seeded dice, and a database put back as it was afterwards."""
        with put_back(), patch("random.SystemRandom", lambda: self.chance):
            yield

    def draw(self, party=None):
        self.tried += 1
        return self.draw_action(self.chance, party or self.gm.party)

    def take(self, slug, fields):
        """The action's event, or None if the rules refuse it."""
        script = Script(self.gm.member)
        try:
            event = (script.edit if slug.startswith("edit_") else script.do)(slug, **fields)
        except (Refusal, Http404):
            return None
        self.taken[slug] += 1
        return event

    def turn(self):
        return self.take(*self.draw())

    def check_it_played(self, kinds):
        assert self.taken.total() > self.tried / 3 and len(self.taken) >= kinds, (self.tried, self.taken)
