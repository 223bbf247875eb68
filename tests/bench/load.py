"""Open tabs that poll and redraw as real ones do, while actions arrive. It stops by itself."""

import resource
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from itertools import count
from statistics import median, quantiles

from tests.bench.site import serving
from tests.bench.tab import Tab
from tests.hosting.installation import Visitor

ACTIONS_A_SECOND, SECONDS = 10, 30
TARGETS = {
    "errors": 0,
    "p95": 50,
    "memory_mb": 200,
    "first_visit_kb": 120,
    "crowd_errors": 0,
    "crowd_memory_mb": 250,
}


def repeat(work, start, every, end):
    """Returns how often it worked, and how often it failed."""
    done = failures = 0
    while start < end and time.monotonic() < end:
        time.sleep(max(0, start - time.monotonic()))
        try:
            work()
            done += 1
        except (AssertionError, HTTPException, OSError):
            failures += 1
        start += every
    return done, failures


def acting(tab):
    turns = count()
    return lambda: tab.act(("damage", "heal")[next(turns) % 2], who=tab.campaign["heroes"][0], hp=1)


def opened(site, campaign, seat=0):
    """It connects again when it is first used, since the server drops a connection that is long idle."""
    tab = Tab(site, campaign, seat)
    tab.refresh()
    tab.connection.close()
    tab.took.clear()
    return tab


def run(site, campaigns, actors):
    """Every seat has a tab open, and each of `actors` acts in turn."""
    watchers = [opened(site, one, seat) for one in campaigns for seat in range(len(one["sessions"]))]
    yardstick = opened(site, campaigns[0])
    bare = median(yardstick.timed(yardstick.get, "/bare/")[0] for _ in range(300))
    start, turn = time.monotonic() + 2, len(actors) / ACTIONS_A_SECOND
    jobs = [(acting(tab), start + n / ACTIONS_A_SECOND, turn) for n, tab in enumerate(actors)]
    jobs += [
        (tab.refresh, start + tab.every * n / len(watchers), tab.every) for n, tab in enumerate(watchers)
    ]
    with ThreadPoolExecutor(len(jobs)) as pool:
        done, failures = zip(*pool.map(lambda job: repeat(*job, start + SECONDS), jobs), strict=True)
    took = [seconds for tab in watchers + actors for seconds in tab.took]
    return {
        "requests": len(took),
        "actions": sum(done[: len(actors)]),
        "errors": sum(failures),
        "p95": round(quantiles(took, n=20)[-1] / bare, 1),
        "memory_mb": round(site.megabytes()),
        "bare_ms": round(1000 * bare, 2),
    }


def one_table():
    """200 tabs at one table, so each action makes them all redraw."""
    with serving(scale=1, players=199) as (site, campaign):
        figures = run(site, [campaign], [opened(site, campaign) for _ in range(ACTIONS_A_SECOND)])
        visitor = Visitor(site.port, campaign["sessions"][0])
        table = visitor.get(campaign["url"])
        sent = sum(one.size for one in [table, *visitor.assets(table)])
        return figures | {"first_visit_kb": round(sent / 1000)}


def crowd():
    """1,000 tabs over 150 campaigns."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most), most))
    with serving("crowd", campaigns=150, tabs=1000) as (site, campaigns):
        figures = run(site, campaigns, [opened(site, one) for one in campaigns])
        return {f"crowd_{key}": figure for key, figure in figures.items()}


RUNS = {"one_table": one_table, "crowd": crowd}


def measure(keys):
    return {key: figure for name in keys for key, figure in RUNS[name]().items()}
