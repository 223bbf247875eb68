import os
import shutil

import pytest

from tests.browser.tab import Tab
from tests.seat import Seat

# Playwright keeps an event loop running, in which Django would refuse to query.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "true")


@pytest.fixture(scope="session")
def browser_type_launch_args():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        message = "No Chromium on PATH, so the browser tests cannot run. Install the package chromium."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(message)
    return {
        "executable_path": found,
        "args": ["--disable-background-networking", "--disable-component-update"],
    }


@pytest.fixture
def open_tab(browser, live_server, transactional_db, monkeypatch):
    """Opens a browser of its own, signed in if given a seat. Script and CSP errors fail the test."""
    tabs, send = [], Seat.send

    def poll():
        for tab in tabs:
            tab.poll()

    def send_and_poll(seat, path, **values):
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
