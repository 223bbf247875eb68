"""Against the production server with three workers. STRESS=full runs these at full size."""

import os

import pytest
from django.db import connection

from tests.hosting.crowd import Crowd

pytestmark = [pytest.mark.server, pytest.mark.stress]
ACTIONS, KILLS = (2000, 20) if os.environ.get("STRESS") == "full" else (100, 2)


def test_twenty_people_acting_at_once_lose_and_double_nothing(site):
    crowd = Crowd(site.port)
    with site.serving():
        crowd.play(ACTIONS // len(crowd.people))
    crowd.check()
    print(f"\n{connection.vendor}, {ACTIONS} actions: {dict(crowd.tally)}")
    assert crowd.tally["done"] + crowd.tally["refused"] == ACTIONS
    assert crowd.tally["sent twice"] and not crowd.tally["cut off"]
    assert "Traceback" not in site.log


def test_a_killed_server_loses_no_acknowledged_action_and_leaves_no_half(site):
    crowd = Crowd(site.port)
    caught_sending = 0

    def kill_in_mid_play():
        enough = crowd.tally["done"] + 30
        try:
            site.wait_until(lambda: crowd.tally["done"] >= enough)
        finally:
            site.kill()

    for _ in range(KILLS):
        # With no connection left open, the next one has to recover the database.
        connection.close()
        with site.serving():
            crowd.play(ACTIONS, meanwhile=kill_in_mid_play)
        crowd.check()
        caught_sending += sum(bool(person.unanswered) for person in crowd.people)
    with site.serving():
        crowd.play(1)
    crowd.check()
    print(f"\n{connection.vendor}, {KILLS} kills, {caught_sending} forms in flight: {dict(crowd.tally)}")
    assert caught_sending and not any(person.unanswered for person in crowd.people)
    assert "Traceback" not in site.log
