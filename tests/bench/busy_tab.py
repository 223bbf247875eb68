"""One of many tabs on one thread. A thread and `http.client` for each would take a core from the server."""

import asyncio
import time
from types import SimpleNamespace

from tests.bench.tab import POSTING, Tab, as_form, read
from tests.hosting.installation import PATIENCE


class BusyTab(Tab):
    def __init__(self, site, campaign, seat=0):
        super().__init__(site, campaign, seat)
        # It connects again when it is first used, since the server drops a connection that is long idle.
        self.connection.close()
        self.took.clear()
        self.streams, self.errors = None, 0
        # When it came to show each revision, and when it posted the action that made each.
        self.shown, self.posted = [], []

    async def ask(self, path, body="", **headers):
        start = time.perf_counter()
        headers |= self.headers | {"Host": "127.0.0.1"} | ({"Content-Length": len(body)} if body else {})
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        async with asyncio.timeout(PATIENCE):
            self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.site.port)
            reader, writer = self.streams
            writer.write(f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\n{head}\r\n{body}".encode())
            status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            answered = {name.lower(): value for name, _, value in (one.partition(": ") for one in lines)}
            sent = await reader.readexactly(int(answered.get("content-length", 0)))
        self.took.append(time.perf_counter() - start)
        return read(path, SimpleNamespace(status=int(status.split()[1]), headers=answered), sent)

    def hang_up(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None

    async def counting_errors(self, work):
        try:
            return await work
        except (AssertionError, EOFError, OSError):
            self.errors += 1
            self.hang_up()

    async def poll(self):
        """Returns the seconds after which the server asks to be polled again, if it does."""
        answer = await self.ask(f"{self.url}?seen={self.seen}", **self.polling)
        if answer.status == 200:
            self.note(answer.text)
            self.shown.append((int(self.seen), time.monotonic()))
        return int(answer.headers.get("x-poll-again", 0)) / 1000

    async def take(self, slug, **fields):
        start = time.monotonic()
        done = await self.ask(f"{self.url}do/{slug}/", as_form(self.action_keys | fields), **POSTING)
        assert done.headers.get("hx-retarget") == "#result", done.text
        self.note((await self.ask(self.url, **self.redrawing)).text)
        self.posted.append((int(self.seen), start))
