"""Open tabs that poll and redraw as real ones do, while actions arrive. It stops by itself."""

import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from statistics import median, quantiles

from tests.bench.site import Tab, serving
from tests.hosting.installation import Visitor

TABS, ACTIONS_A_SECOND, POLL_SECONDS, SECONDS = 200, 10, 2, 30
TARGETS = {"errors": 0, "p95": 100, "memory_mb": 200, "first_visit_kb": 120}


def repeat(work, start, every, end):
    """Returns how often it failed."""
    failures = 0
    while start < end and time.monotonic() < end:
        time.sleep(max(0, start - time.monotonic()))
        try:
            work()
        except (AssertionError, HTTPException, OSError):
            failures += 1
        start += every
    return failures


def watching(tab):
    return lambda: tab.poll() and tab.redraw()


def acting(tab):
    def act():
        tab.acted += 1
        slug, hero = ("damage", "heal")[tab.acted % 2], tab.campaign["heroes"][0]
        tab.act(slug, who=hero, hp=1)

    tab.acted = 0
    return act


def measure():
    """Every tab is at the one table, so each action makes them all redraw."""
    with serving(scale=1, players=TABS - 1) as (site, campaign):
        watchers = [Tab(site, campaign, seat) for seat in range(TABS)]
        actors = [Tab(site, campaign) for _ in range(ACTIONS_A_SECOND)]
        bare = median(actors[0].timed(actors[0].get, "/bare/")[0] for _ in range(300))
        for tab in watchers + actors:
            tab.took.clear()
        start = time.monotonic() + 1
        jobs = [(watching(t), start + n * POLL_SECONDS / TABS, POLL_SECONDS) for n, t in enumerate(watchers)]
        jobs += [(acting(tab), start + n / ACTIONS_A_SECOND, 1) for n, tab in enumerate(actors)]
        with ThreadPoolExecutor(len(jobs)) as pool:
            errors = sum(pool.map(lambda job: repeat(*job, start + SECONDS), jobs))
        took = [seconds for tab in watchers + actors for seconds in tab.took]
        visitor = Visitor(site.port, campaign["sessions"][0])
        table = visitor.get(campaign["url"])
        return {
            "requests": len(took),
            "actions": sum(tab.acted for tab in actors),
            "errors": errors,
            "p95": round(quantiles(took, n=20)[-1] / bare, 1),
            "memory_mb": round(site.megabytes()),
            "first_visit_kb": round(sum(one.size for one in [table, *visitor.assets(table)]) / 1000),
            "bare_ms": round(1000 * bare, 2),
        }
