"""Medians for the main pages and actions, in bare pages."""

import re
from collections import defaultdict
from statistics import median

from tests.bench.site import Tab, serving

ROUNDS, OUTLOOK_ROUNDS, WARM_UP = 40, 7, 4
TARGETS = {
    "poll": 2,
    "table": 15,
    "sheet": 15,
    "herbarium": 15,
    "journal": 15,
    "search": 10,
    "fight": 15,
    "action": 20,
    "attack": 20,
    "rest_hour": 30,
    "rest_year": 60,
    "outlook": 1000,
    "growth": 1.3,
    "search_large": 40,
}


def one_round(tab):
    """Each page follows a change of state, so that nothing can come from a cache."""
    hero = tab.campaign["heroes"][0]
    pages = {
        "table": "",
        "sheet": f"characters/{hero}/",
        "herbarium": "herbs/",
        "journal": "journal/",
        "common": "search/?q=damage",
        "absent": "search/?q=wyvern",
    }
    for key, path in pages.items():
        seconds, undo = tab.timed(tab.act, "damage", who=hero, hp=1)
        yield "action", seconds
        yield key, tab.timed(tab.get, path)[0]
        tab.post(undo)
    seconds, stale = tab.timed(tab.poll)
    assert not stale
    yield "poll", seconds
    # Back to back it is at its quickest, which makes it the strictest yardstick.
    for _ in range(10):
        yield "bare", tab.timed(tab.get, "/bare/")[0]
    for key, time in {"rest_hour": "1h", "rest_year": "360d"}.items():
        seconds, undo = tab.timed(tab.act, "rest", time=time, scene="safe", activity="rest")
        yield key, seconds
        tab.post(undo)


def fight_round(tab):
    """The dice are typed, so that every blow is the same Critical Strike."""
    by, who = tab.campaign["foes"][0], tab.campaign["heroes"][5]
    seconds, undo = tab.timed(tab.act, "attack", by=by, who=who, dice="40 16")
    yield "attack", seconds
    yield "fight", tab.timed(tab.get, "")[0]
    tab.post(undo)


def outlook_round(tab):
    undo = tab.act("damage", who=tab.campaign["heroes"][0], hp=1)
    seconds, page = tab.timed(tab.get, "outlook/estimate/?span=30d")
    assert "400" in page.text
    yield "outlook", seconds
    tab.post(undo)


def sample(tabs, take, rounds, samples):
    """The campaigns take turns, so that a busy moment of the machine falls on both."""
    for _ in range(rounds):
        for tab, kept in zip(tabs, samples, strict=True):
            for key, seconds in take(tab):
                kept[key].append(seconds)


def measure():
    with serving(scale=1) as (small, usual), serving(scale=10) as (big, large):
        tabs, samples = [Tab(small, usual), Tab(big, large)], [defaultdict(list), defaultdict(list)]
        sample(tabs, one_round, WARM_UP, [defaultdict(list)] * 2)
        sample(tabs, one_round, ROUNDS, samples)
        for tab in tabs:
            for number, hero in enumerate(tab.campaign["heroes"]):
                tab.act("afflict", who=hero, to=tab.campaign["diseases"][number % 3])
        sample(tabs, outlook_round, OUTLOOK_ROUNDS, samples)
        for tab in tabs:
            tab.act("add_foes", creature="Orc Soldier", count=10)
            tab.act("scene", scene="fight")
            attackers = re.findall(r"do/attack/\?by=(\d+)", tab.get("").text)
            tab.campaign["foes"] = [pk for pk in map(int, attackers) if pk not in tab.campaign["heroes"]]
        sample(tabs, fight_round, ROUNDS, samples)
    usual, large = ({key: median(times) for key, times in kept.items()} for kept in samples)
    bare = usual.pop("bare")
    searches = [max(times.pop("common"), times.pop("absent")) for times in (usual, large)]
    figures = {key: seconds / bare for key, seconds in usual.items()}
    figures["search"], figures["search_large"] = (seconds / bare for seconds in searches)
    figures["growth"] = max(large[key] / seconds for key, seconds in usual.items())
    return {key: round(figures[key], 2) for key in TARGETS} | {"bare_ms": round(1000 * bare, 2)}
