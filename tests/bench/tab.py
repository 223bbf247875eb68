"""An open Table, which asks for what a browser's would, over a connection that stays open."""

import gzip
import re
import secrets
import time
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.hosting.installation import PATIENCE, TOKEN, Visitor

POSTING = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}


def as_form(fields):
    return urlencode(fields | {"csrfmiddlewaretoken": TOKEN}, doseq=True)


def read(path, response, sent):
    assert response.status in (200, 204), f"{path}: {response.status}"
    response.text = (gzip.decompress(sent) if response.headers.get("content-encoding") else sent).decode()
    return response


class Tab:
    def __init__(self, site, campaign, seat=0):
        self.connection = HTTPConnection("127.0.0.1", site.port, timeout=PATIENCE)
        self.site, self.campaign, self.url = site, campaign, campaign["url"]
        cookie = Visitor(site.port, campaign["sessions"][seat]).cookie_header
        self.headers = {"Cookie": cookie, "Accept-Encoding": "gzip"}
        # Seconds that each request took, from sending it to the last byte.
        self.took, self.stamps = [], {}
        self.note(self.get("").text)

    def send(self, path, body=None, **headers):
        start = time.perf_counter()
        self.connection.request("POST" if body else "GET", path, body, self.headers | headers)
        response = self.connection.getresponse()
        sent = response.read()
        self.took.append(time.perf_counter() - start)
        return read(path, response, sent)

    def get(self, path, **headers):
        return self.send(path if path.startswith("/") else self.url + path, **headers)

    def redraw(self):
        self.note(self.get("", **self.redrawing).text)

    @property
    def redrawing(self):
        return {"X-Redraw": "".join(self.stamps.values()) or "1"}

    @property
    def polling(self):
        return self.redrawing | {"HX-Request": "true"}

    @property
    def action_keys(self):
        return {"key": secrets.token_hex(8), "clock": self.clock}

    def note(self, page):
        self.seen = re.search(r'name="seen" value="(\d+)"', page)[1]
        # A player's redraw may have no form.
        if clock := re.search(r'name="clock" value="(\d+)"', page):
            self.clock = int(clock[1])
        self.stamps |= dict(re.findall(r'id="([\w-]+)"[^>]* data-stamp="(\w*)"', page))

    def refresh(self):
        """Poll. Returns whether there was something new, which then came with the answer."""
        answer = self.get(f"?seen={self.seen}", **self.polling)
        if is_stale := answer.status == 200:
            self.note(answer.text)
        return is_stale

    def post(self, path, **fields):
        """Post as htmx does, and bring the Table up to date as the page then does."""
        response = self.send(self.url + path, as_form(fields), **POSTING)
        assert response.headers["HX-Retarget"] == "#result", response.text
        self.redraw()
        return response

    def act(self, slug, **fields):
        """Returns the address that undoes it."""
        done = self.post(f"do/{slug}/", **self.action_keys, **fields)
        return re.search(r"chronicle/\d+/undo/", done.text)[0]

    def timed(self, work, *arguments, **fields):
        """The seconds that the requests of `work` took, and its result."""
        self.took.clear()
        result = work(*arguments, **fields)
        return sum(self.took), result
