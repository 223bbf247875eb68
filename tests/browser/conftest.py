import os
import shutil

import pytest
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.utils.cache import patch_cache_control

from tests.browser.tab import Tab
from tests.seat import Seat

# Playwright keeps an event loop running, in which Django would refuse to query.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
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
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        message = "No Chromium on PATH, so the browser tests cannot run. Install the package chromium."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(message)
    return {
        "executable_path": found,
        "args": [
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-gpu",
            f"--disable-features={','.join(NEEDLESS.split())}",
        ],
    }


@pytest.fixture
def cached_files(monkeypatch):
    """As in production, a browser fetches each script and style once."""
    serve = StaticFilesHandler.serve

    def serve_to_keep(handler, request):
        response = serve(handler, request)
        patch_cache_control(response, max_age=3600)
        return response

    monkeypatch.setattr(StaticFilesHandler, "serve", serve_to_keep)


@pytest.fixture
def open_tab(browser, live_server, transactional_db, cached_files, monkeypatch):
    """Opens a browser of its own, signed in if given a seat. Script and CSP errors fail the test."""
    tabs, send = [], Seat.send

    def poll():
        for tab in tabs:
            tab.poll()

    def send_and_poll(seat, path, /, **values):
        response = send(seat, path, **values)
        poll()
        return response

    monkeypatch.setattr(Seat, "send", send_and_poll)

    def open_tab(seat=None, path="", **options):
        tabs.append(Tab(browser, live_server.url, seat, on_change=poll, **options))
        if seat:
            tabs[-1].page.goto(seat.url + path)
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
