"""What is timed. A scene sets itself up, gives a function that takes one sample, and tidies up.

Each sample follows a change of state, so that nothing that the change touches can come from a cache.
"""

import itertools
import re
from contextlib import contextmanager

from campaign.time.clock import DAY
from tests.bench.tab import Tab

REST = {"scene": "safe", "activity": "rest"}
EVERYONE = range(6)
ARROWS = itertools.count(1)


@contextmanager
def meanwhile(tab, *actions):
    undos = [tab.act(slug, **fields) for slug, fields in actions]
    yield undos
    for undo in reversed(undos):
        tab.post(undo)


def renewed(tab, *places):
    """A hit that is dealt again would find its hero already drawn, so their arrows differ each time."""
    heroes, counters, by = tab.campaign["heroes"], tab.campaign["counters"], next(ARROWS)
    return meanwhile(tab, *(("count", {"who": heroes[n], "counter": counters[n], "by": by}) for n in places))


def after_a_hit(tab, path):
    with renewed(tab, 0), meanwhile(tab, ("damage", {"who": tab.campaign["heroes"][0], "hp": 1})):
        return tab.timed(tab.get, path)


def page(path):
    @contextmanager
    def scene(tab):
        yield lambda: after_a_hit(tab, path.format(hero=tab.campaign["heroes"][0]))[0]

    return scene


def undone(tab, touched, slug, **fields):
    with renewed(tab, *touched):
        seconds, undo = tab.timed(tab.act, slug, **fields)
        tab.post(undo)
    return seconds


def rest(time):
    @contextmanager
    def scene(tab):
        yield lambda: undone(tab, EVERYONE, "rest", time=time, **REST)

    return scene


@contextmanager
def action(tab):
    yield lambda: undone(tab, [0], "damage", who=tab.campaign["heroes"][0], hp=1)


@contextmanager
def poll(tab):
    def sample():
        # The yardstick has just woken the first server, and waking one takes as long as a poll.
        for _ in range(7):
            tab.get("/bare/")
        seconds, was_stale = tab.timed(tab.refresh)
        assert not was_stale
        return seconds

    yield sample


@contextmanager
def refresh(tab):
    """A player's Table, after the GM has entered a hit."""
    other = Tab(tab.site, tab.campaign, seat=1)

    def sample():
        with renewed(tab, 0):
            other.refresh()
            with meanwhile(tab, ("damage", {"who": tab.campaign["heroes"][0], "hp": 1})):
                seconds, was_stale = other.timed(other.refresh)
        assert was_stale
        return seconds

    yield sample


@contextmanager
def fighting(tab):
    foes = ("add_foes", {"creature": "Orc Soldier", "count": 10})
    with meanwhile(tab, foes, ("scene", {"scene": "fight"})):
        attackers = map(int, re.findall(r"do/attack/\?by=(\d+)", tab.get("").text))
        yield next(pk for pk in attackers if pk not in tab.campaign["heroes"])


@contextmanager
def fight(tab):
    with fighting(tab):
        yield lambda: after_a_hit(tab, "")[0]


@contextmanager
def attack(tab):
    """The dice are typed, so that every blow is the same Critical Strike."""
    with fighting(tab) as foe:
        yield lambda: undone(tab, [5], "attack", by=foe, who=tab.campaign["heroes"][5], dice="60 16")


@contextmanager
def travel(tab):
    """One hero looks for herbs and one for food. A way that a bad night cuts short is not counted."""
    first, second = tab.campaign["heroes"][:2]
    way = {"start": "ready", "km": 5000, "through": tab.campaign["place"], "camping": "normal"}
    searches = {f"doing_{first}": "mending", f"doing_{second}": "nature"}

    def sample():
        for _ in range(50):
            start = tab.clock
            with renewed(tab, *EVERYONE):
                seconds, undo = tab.timed(tab.act, "go_on", days=30)
                is_whole = tab.clock - start == 30 * DAY
                tab.post(undo)
            if is_whole:
                return seconds
        raise AssertionError("The party never went on for 30 days.")

    with meanwhile(tab, ("travel", way | searches)):
        yield sample


def sick(tab):
    """Two cases of each disease."""
    heroes, diseases = tab.campaign["heroes"], tab.campaign["diseases"]
    return meanwhile(tab, *(("afflict", {"who": who, "to": diseases[n % 3]}) for n, who in enumerate(heroes)))


@contextmanager
def outlook(tab):
    def sample():
        seconds, estimate = after_a_hit(tab, "outlook/estimate/?span=30d")
        assert "400" in estimate.text
        return seconds

    with sick(tab):
        yield sample


@contextmanager
def table_after_year(tab):
    """The rest goes on whenever a sickness stops it."""
    with sick(tab) as undos:
        end = tab.clock + 360 * DAY
        while (days := (end - tab.clock) // DAY) > 0:
            undos.append(tab.act("rest", time=f"{days}d", confirmed="on", **REST))

        def sample():
            # The Table does not list so slight a change, and so the year stays among its latest events.
            with renewed(tab, 0):
                return tab.timed(tab.get, "")[0]

        yield sample


SCENES = {
    "poll": poll,
    "refresh": refresh,
    "table": page(""),
    "sheet": page("characters/{hero}/"),
    "herbarium": page("herbs/"),
    "journal": page("journal/"),
    "common_word": page("search/?q=damage"),
    "absent_word": page("search/?q=wyvern"),
    "recap": page("journal/recap/"),
    "timeline": page("journal/timeline/"),
    "forage": page("do/forage/"),
    "action": action,
    "rest_hour": rest("1h"),
    "rest_year": rest("360d"),
    "fight": fight,
    "attack": attack,
    "travel": travel,
    "outlook": outlook,
    "table_after_year": table_after_year,
}
