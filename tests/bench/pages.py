"""Medians for the main pages and actions, in bare pages."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import median

from tests.bench.scenes import SCENES
from tests.bench.site import serving
from tests.bench.tab import Tab

TARGETS = {
    "poll": 1.5,
    "refresh": 6,
    "table": 10,
    "sheet": 10,
    "fight": 15,
    "herbarium": 7,
    "journal": 7,
    "search": 7,
    "action": 15,
    "attack": 20,
    "rest_hour": 20,
    "rest_year": 28,
    "travel": 60,
    "outlook": 150,
    "search_large": 10,
    "growth": 1.3,
}
SEARCHES = ["common_word", "absent_word"]
GROWING = [name for name in SCENES if name not in SEARCHES]
SCENES_OF = {"search": SEARCHES, "search_large": SEARCHES, "growth": GROWING}
ROUNDS, WARM_UP = 21, 6
FEWER_ROUNDS = {"outlook": 7, "travel": 15}


def medians(tabs, name):
    """A scene's seconds on each campaign, and a bare page's. By turns, so a busy moment falls on all."""
    with ExitStack() as stack:
        samplers = [stack.enter_context(SCENES[name](tab)) for tab in tabs]
        # Back to back it is at its quickest, which makes it the strictest yardstick.
        samplers.append(lambda: median(tabs[0].timed(tabs[0].get, "/bare/")[0] for _ in range(7)))
        warm_up = 1 if name in FEWER_ROUNDS else WARM_UP
        rounds = [[sample() for sample in samplers] for _ in range(warm_up + FEWER_ROUNDS.get(name, ROUNDS))]
    return [median(times) for times in zip(*rounds[warm_up:], strict=True)]


def measure(keys):
    names = dict.fromkeys(name for key in keys for name in SCENES_OF.get(key, [key]))
    sizes = [{"scale": 1}] + [{"scale": 10, "neighbours": 50}] * bool({"growth", "search_large"} & {*keys})
    usual, large, bares = {}, {}, []
    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:
            sites = list(pool.map(stack.enter_context, [serving(players=1, **size) for size in sizes]))
        tabs = [Tab(*site) for site in sites]
        for name in names:
            for tab in tabs:
                # The server drops a connection that has been idle for long.
                tab.connection.close()
            *seconds, bare = medians(tabs, name)
            usual[name], large[name] = seconds[0] / bare, seconds[-1] / bare
            bares.append(bare)
    figures, details = dict(usual), {}
    if SEARCHES[0] in names:
        figures["search"], figures["search_large"] = (max(one[n] for n in SEARCHES) for one in (usual, large))
    if "growth" in keys:
        details = {f"growth_{name}": large[name] / usual[name] for name in GROWING}
        details["growth_by_a_year"] = usual["table_after_year"] / usual["table"]
        figures["growth"] = max(details.values())
    shown = {key: figures[key] for key in keys} | details | {"bare_ms": 1000 * median(bares)}
    return {key: round(figure, 2) for key, figure in shown.items()}
