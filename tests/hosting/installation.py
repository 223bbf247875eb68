"""The production server and its commands as real processes, for tests and the benchmark.

with Installation(folder, settings="some.module", WORKERS=3).serving() as site:
    Visitor(site.port).get("/health/")
"""

import gzip
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PATIENCE = 120
TOKEN = "x" * 32


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Installation:
    def __init__(self, data_dir, port=None, settings="campaign.settings", command=MANAGE, **environment):
        self.data_dir, self.port, self.command = Path(data_dir), port or free_port(), command
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        own = {"DATA_DIR": data_dir, "PORT": self.port, "DJANGO_SETTINGS_MODULE": settings}
        own |= {"DATABASE_URL": "", "PUBLIC_URL": "", "BIND": "127.0.0.1", "DAILY_BACKUPS": 0} | environment
        self.environment = os.environ | {name: str(value) for name, value in own.items()}
        # The browser tests set this for their own process.
        self.environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)
        # Or each process would compile all that it imports.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.process = None

    @property
    def log(self):
        """What the server has printed, over all its starts."""
        return (self.data_dir / "server.log").read_text()

    def _launch(self, arguments, **options):
        command = [*self.command, *map(str, arguments)]
        return subprocess.Popen(command, env=self.environment, cwd=self.data_dir, text=True, **options)

    def run(self, *arguments, fails=False, patience=PATIENCE):
        """Run a command to its end. Returns what it printed or, if it is meant to fail, its complaint."""
        process = self._launch(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        try:
            printed, complaint = process.communicate(timeout=patience)
        finally:
            process.kill()
        assert bool(process.returncode) == fails and "Traceback" not in complaint, printed + complaint
        return complaint if fails else printed

    def start(self, *arguments):
        with (self.data_dir / "server.log").open("a") as log:
            self.process = self._launch(arguments, stdout=log, stderr=log, start_new_session=True)
        self.wait_until(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, self.log

    def answers(self):
        try:
            return Visitor(self.port).get("/health/").status == 200
        except ConnectionError:
            return False

    def wait_until(self, happened):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            assert time.monotonic() < deadline, self.log
            time.sleep(0.05)

    def kill(self):
        """End the server and its workers at once, with no chance to tidy up."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.wait_until(self.port_is_free)
        self.process = None

    def port_is_free(self):
        with suppress(OSError), socket.create_server(("127.0.0.1", self.port)):
            return True
        return False

    @contextmanager
    def serving(self, *arguments):
        try:
            self.start(*arguments)
            yield self
        finally:
            if self.process:
                self.kill()

    def megabytes(self):
        """The proportional set size of the server and its workers, on Linux."""
        pid = self.process.pid
        family = [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
        sizes = (re.search(r"Pss: +(\d+)", Path(f"/proc/{one}/smaps_rollup").read_text()) for one in family)
        return sum(int(size[1]) for size in sizes) * 1024 / 1e6


class Visitor:
    """Keeps cookies, and follows no redirect. A response gains `text`, and `size` as it was sent."""

    def __init__(self, port, session=None, headers=None):
        self.port, self.headers = port, {"Accept-Encoding": "gzip"} | (headers or {})
        self.session, self.cookies = session, {}

    @cached_property
    def csrf_cookie(self):
        """Each installation has its own names for its cookies, which the sign-in page shows."""
        page = Visitor(self.port, headers=self.headers).get("/sign-in/")
        (name,) = SimpleCookie(page.headers["Set-Cookie"])
        self.cookies.setdefault(name, TOKEN)
        return name

    @property
    def cookie_header(self):
        signed_in = self.session and {self.csrf_cookie.replace("csrftoken", "sessionid"): self.session}
        return "; ".join(f"{name}={value}" for name, value in ((signed_in or {}) | self.cookies).items())

    def get(self, path):
        return self._send("GET", path, None, {})

    def post(self, path, /, **fields):
        body = urlencode(fields | {"csrfmiddlewaretoken": self.cookies[self.csrf_cookie]}, doseq=True)
        return self._send("POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"})

    def _send(self, method, path, body, headers):
        cookies = self.cookie_header
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, path, body, self.headers | headers | {"Cookie": cookies})
            response = connection.getresponse()
            sent = response.read()
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        plain = gzip.decompress(sent) if response.headers["Content-Encoding"] == "gzip" else sent
        response.size, response.text = len(sent), plain.decode(errors="replace")
        return response

    def set_password(self, printed, **fields):
        """Use the last one-time link that a command printed."""
        path = re.findall(r"/\w+/\?key=\S+", printed)[-1]
        response = self.post(path, new_password="yarrow and salt", again="yarrow and salt", **fields)
        assert response.status == 302, response.text

    def assets(self, page):
        return [self.get(path) for path in set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text))]
