import os
import shutil
import threading
from urllib.parse import urljoin

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.utils.cache import patch_cache_control

from tests.browser.profiles import Profiles
from tests.browser.tab import Tab
from tests.seat import Seat

# Playwright keeps an event loop running, in which Django would refuse to query.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
# The shell, which has no windows to draw, takes a third less time.
PROGRAMS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
# Each window would load two pages for its address bar, and each document start afresh.
# This replaces Playwright's list, so its last two lines repeat what keeps Chromium steady and offline.
NEEDLESS = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI PreloadTopChromeWebUI
    SpareRendererForSitePerProcess RenderDocument
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose PaintHolding HttpsUpgrades LensOverlay
    MediaRouter OptimizationHints NetworkTimeServiceQuerying AimEnabled Translate AutofillServerCommunication
"""


@pytest.fixture(scope="session")
def browser_type_launch_args():
    found = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not found:
        message = f"No Chromium on PATH, so the browser tests cannot run. Install {PROGRAMS[0]} or chromium."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(message)
    return {
        "executable_path": found,
        "args": [
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-gpu",
            # A profile's pages share one process, with its fonts, styles and compiled scripts.
            "--process-per-site",
            # No page lives long enough to repay an optimising compiler.
            "--js-flags=--no-opt --no-maglev --no-flush-bytecode --min-semi-space-size=32",
            f"--disable-features={','.join(NEEDLESS.split())}",
        ],
    }


@pytest.fixture
def server(live_server, transactional_db, monkeypatch):
    """The address of a server whose files are fetched once, as in production."""
    serve, call = StaticFilesHandler.serve, StaticFilesHandler.__call__
    unanswered, answered = [], threading.Condition()

    def serve_to_keep(handler, request):
        response = serve(handler, request)
        patch_cache_control(response, max_age=3600)
        return response

    def call_counted(handler, *request):
        unanswered.append(handler)
        try:
            return call(handler, *request)
        finally:
            with answered:
                unanswered.pop()
                answered.notify()

    # What tests/roomy_stack.py does for the main thread.
    call_counted.__code__ = call_counted.__code__.replace(co_stacksize=2**16)
    monkeypatch.setattr(StaticFilesHandler, "serve", serve_to_keep)
    monkeypatch.setattr(StaticFilesHandler, "__call__", call_counted)
    yield live_server.url
    # A request that found the tables emptied would fail, and the next test's client would raise its error.
    with answered:
        assert answered.wait_for(lambda: not unanswered, timeout=60)


@pytest.fixture(scope="package")
def profiles(browser, live_server):
    yield Profiles(browser, live_server.url)
    # Each socket that a profile keeps open has a thread of the server, and a connection to the database.
    for context in browser.contexts:
        context.close()


@pytest.fixture
def open_tab(profiles, server, monkeypatch):
    """Opens a browser of its own, signed in if given a seat. Script and CSP errors fail the test."""
    tabs, send = [], Seat.send

    def poll(but=None):
        for tab in tabs:
            if tab is not but:
                tab.poll()

    def send_and_poll(seat, path, /, **values):
        response = send(seat, path, **values)
        poll()
        return response

    monkeypatch.setattr(Seat, "send", send_and_poll)

    def open_tab(seat=None, path="", **options):
        tabs.append(Tab(profiles, seat, on_change=poll, **options))
        if seat:
            tabs[-1].page.goto(urljoin(seat.url, path))
        return tabs[-1]

    yield open_tab
    profiles.take_back()
    assert [error for tab in tabs for error in tab.errors] == []
