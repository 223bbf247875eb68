"""Open tabs that poll and redraw as real ones do, while actions arrive. It stops by itself."""

import asyncio
import resource
from itertools import count
from math import inf
from statistics import median, quantiles
from time import monotonic

from tests.bench.busy_tab import BusyTab
from tests.bench.site import serving
from tests.hosting.installation import Visitor

SECONDS, STEADY_POLL = 30, 2
TARGETS = {
    "errors": 0,
    "p95": 50,
    "memory_mb": 200,
    "first_visit_kb": 120,
    "crowd_errors": 0,
    "crowd_memory_mb": 250,
    "fight_errors": 0,
    "fight_shown_p95_ms": 1000,
    "fight_shown_worst_ms": 1000,
}


async def watch(tab, tick, end):
    """As live.js does: at a steady beat, and sooner after an answer that asks for that."""
    due = tick
    while max(due, monotonic()) < end:
        await asyncio.sleep(due - monotonic())
        tick += STEADY_POLL * (due == tick)
        again = await tab.counting_errors(tab.poll())
        due = min(tick, monotonic() + (again or inf))


async def act(tab, hero, start, every, end):
    """Each hit or cure is a point more than the last, so the hero is never in the same state twice."""
    for turn in count():
        if max(due := start + turn * every, monotonic()) >= end:
            return
        await asyncio.sleep(due - monotonic())
        await tab.counting_errors(tab.take(("damage", "heal")[turn % 2], who=hero, hp=turn + 1))


async def play(yardstick, watchers, actors, rate):
    for _ in range(300):
        await yardstick.ask("/bare/")
    start, turn = monotonic() + STEADY_POLL, len(actors) / rate
    end = start + SECONDS
    # The tabs go on for long enough to show the last action.
    await asyncio.gather(
        *(act(tab, hero, start + n / rate, turn, end) for n, (tab, hero) in enumerate(actors.items())),
        *(
            watch(tab, start + STEADY_POLL * (n / len(watchers) - 1), end + STEADY_POLL)
            for n, tab in enumerate(watchers)
        ),
    )
    for tab in [yardstick, *watchers, *actors]:
        tab.hang_up()


def p95(seconds):
    return quantiles(seconds, n=20)[-1]


def run(site, campaigns, *, targets, rate):
    """Every seat has a tab open. `rate` actions a second fall in turn on `targets` heroes of each campaign.

    Returns the figures, the tabs that watched and those that acted.
    """
    watchers = [BusyTab(site, one, seat) for one in campaigns for seat in range(len(one["sessions"]))]
    actors = {BusyTab(site, one): hero for one in campaigns for hero in one["heroes"][:targets]}
    yardstick, tabs = BusyTab(site, campaigns[0]), [*watchers, *actors]
    asyncio.run(play(yardstick, watchers, actors, rate))
    took, bare = [seconds for tab in tabs for seconds in tab.took], median(yardstick.took)
    figures = {
        "requests": len(took),
        "actions": sum(len(tab.posted) for tab in actors),
        "errors": sum(tab.errors for tab in tabs),
        "p95": round(p95(took) / bare, 1),
        "memory_mb": round(site.megabytes()),
        "bare_ms": round(1000 * bare, 2),
    }
    return figures, watchers, actors


def one_table():
    """200 tabs at one table, so each action makes them all redraw."""
    with serving(scale=1, players=199) as (site, campaign):
        figures, *_ = run(site, [campaign], targets=6, rate=10)
        visitor = Visitor(site.port, campaign["sessions"][0])
        table = visitor.get(campaign["url"])
        sent = sum(one.size for one in [table, *visitor.assets(table)])
        return figures | {"first_visit_kb": round(sent / 1000)}


def crowd():
    """1,000 tabs over 150 campaigns."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most), most))
    with serving("crowd", campaigns=150, tabs=1000) as (site, campaigns):
        figures, *_ = run(site, campaigns, targets=1, rate=10)
        return {f"crowd_{key}": figure for key, figure in figures.items()}


def delays(watchers, actors):
    """The seconds from each action's post until each tab had it."""
    return [
        next((moment for revision, moment in watcher.shown if revision >= made), monotonic()) - posted
        for actor in actors
        for made, posted in actor.posted
        for watcher in watchers
    ]


def fight():
    """A GM and six players against ten foes. The rate keeps the actions out of step with the polls."""
    with serving("crowd", campaigns=1, tabs=7) as (site, campaigns):
        figures, *tabs = run(site, campaigns, targets=6, rate=1.1)
    waits = delays(*tabs)
    return {
        "fight_actions": figures["actions"],
        "fight_errors": figures["errors"],
        "fight_shown_p95_ms": round(1000 * p95(waits)),
        "fight_shown_worst_ms": round(1000 * max(waits)),
    }


RUNS = {"one_table": one_table, "crowd": crowd, "fight": fight}


def measure(keys):
    return {key: figure for name in keys for key, figure in RUNS[name]().items()}
