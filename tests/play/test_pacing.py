from types import SimpleNamespace

from campaign.models import pacing


def test_a_long_loop_pauses_after_each_turn_and_a_short_one_never(monkeypatch):
    clock, pauses = SimpleNamespace(now=0), []
    still = SimpleNamespace(monotonic=lambda: clock.now, sleep=lambda seconds: pauses.append(clock.now))
    monkeypatch.setattr(pacing, "time", still)
    for _ in pacing.giving_way(range(7)):
        clock.now += 0.5
    assert pauses == [1.5, 3]
