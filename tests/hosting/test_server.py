import os
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.hosting.installation import MANAGE, ROOT, Visitor
from tests.hosting.test_backup import query
from tests.postgresql import POSTGRESQL

pytestmark = pytest.mark.server
ON_WIFI = f"""
import ifaddr, runpy, sys
ifaddr.get_adapters = lambda: [ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.5", 24, "wlan0")])]
sys.path.insert(0, {str(ROOT)!r})
import campaign.config.network as network
addresses = network.lan_addresses
# The tests listen on loopback alone.
network.lan_addresses = lambda bind: addresses("0.0.0.0")
runpy.run_module("manage", run_name="__main__")
"""
# A shell starts a background job with Ctrl+C ignored, nohup with hang-ups ignored, and children inherit both.
IN_A_TERMINAL = """
import os, signal, sys
for one in (signal.SIGINT, signal.SIGHUP):
    signal.signal(one, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""


@pytest.fixture(scope="module")
def served(install, sampled):
    """One server under nohup, for the tests that leave it running. Ann is signed in."""
    site = install(like=sampled, command=["nohup", *MANAGE], BIND="localhost", WORKERS=1, DAILY_BACKUPS=7)
    with site.serving():
        site.ann = Visitor(site.port)
        site.ann.set_password(sampled.for_ann)
        yield site


def connect(site):
    return closing(HTTPConnection("127.0.0.1", site.port, timeout=20))


def test_commands_that_start_together_on_an_empty_installation_take_turns(sampled):
    assert {sampled.for_ann.split()[-1], sampled.for_bo.split()[-1]} == {"1", "2"}


def test_a_first_visit_to_the_sample_is_small_and_its_files_are_kept(served, sampled):
    table = served.ann.get(sampled.anns_campaign)
    assets = served.ann.assets(table)
    assert (table.status, table.headers["Cache-Control"]) == (200, "no-store")
    assert {(one.status, "immutable" in one.headers["Cache-Control"]) for one in assets} == {(200, True)}
    assert table.size + sum(asset.size for asset in assets) < 120_000


def test_it_makes_the_days_backup_as_it_starts(served):
    served.wait_until(lambda: list(served.data_dir.glob("backups/daily-*")))
    (backup,) = served.data_dir.glob("backups/daily-*")
    assert len(query(backup, "SELECT * FROM campaign_campaign")) == 2


def test_stalled_uploads_keep_nobody_waiting(served):
    headers = {"Cookie": served.ann.cookie_header, "Content-Length": "1000000"}
    headers["Content-Type"] = "multipart/form-data; boundary=x"
    with ExitStack() as stack:
        *stalled, other = (stack.enter_context(connect(served)) for _ in range(21))
        for upload in stalled:
            upload.request("POST", "/new/", b"--x\r\n", headers)
        other.request("GET", "/health/")
        assert other.getresponse().status == 200


def test_a_chunked_form_is_read(served):
    form = f"ruleset=darkmaster&csrfmiddlewaretoken={served.ann.cookies[served.ann.csrf_cookie]}"
    headers = {"Cookie": served.ann.cookie_header, "Content-Type": "application/x-www-form-urlencoded"}
    with connect(served) as browser:
        browser.request("POST", "/sample/", iter([form[:9].encode(), form[9:].encode()]), headers)
        assert browser.getresponse().headers["Location"].startswith("/c/")


def test_a_port_in_use_is_refused_and_not_shared(served):
    assert "set PORT to another number" in served.run(fails=True)


def test_a_refused_request_is_logged_without_the_key_of_its_link(served, sampled):
    link, key = re.search(r"/\w+/\?key=(\S+)", sampled.for_bo).group(0, 1)
    assert Visitor(served.port, headers={"Origin": "null"}).post(link).status == 403
    assert Visitor(served.port, headers={"Host": "192.168.1.5"}).get(link).status == 400
    assert "Origin checking failed" in served.log and "192.168.1.5" in served.log
    assert key not in served.log and "Traceback" not in served.log


def test_under_nohup_it_outlives_its_terminal(served):
    os.killpg(served.process.pid, signal.SIGHUP)
    assert all(served.answers() for _ in range(30))


def test_a_public_url_is_all_that_a_new_installation_behind_https_needs(install):
    site = install(PUBLIC_URL="https://Game.example.org/", SECRET_KEY="")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")
    proxied = {"Host": "game.example.org", "X-Forwarded-Proto": "https", "Origin": "https://game.example.org"}
    with site.serving(), ThreadPoolExecutor(2) as pool:
        link = re.search(r"https://game.example.org(/welcome/\?key=\S+)", site.log)[1]
        assert Visitor(site.port).get("/").headers["Location"] == "https://game.example.org/"
        page = Visitor(site.port, headers=proxied).get("/sign-in/")
        assert (
            "Secure" in page.headers["Set-Cookie"] and "max-age" in page.headers["Strict-Transport-Security"]
        )

        def enrol(name):
            fields = {"username": name, "new_password": "yarrow and salt", "again": "yarrow and salt"}
            return Visitor(site.port, headers=proxied).post(link, **fields).status

        assert sorted(pool.map(enrol, ["Ann", "Bo"])) == [302, 404], "the link makes one account"
    assert "Making a new installation" in site.log
    private = [site.data_dir / "secret_key", *site.data_dir.glob("woundwort.sqlite3*")]
    assert {file.stat().st_mode & 0o777 for file in private} == {0o600}


def test_with_lan_it_invites_by_the_machines_address_and_no_worker_outlives_it(install, sampled, served):
    site = install(like=sampled, command=[sys.executable, "-c", ON_WIFI])
    host = f"192.168.1.5:{site.port}"
    phone = Visitor(site.port, headers={"Host": host})
    with site.serving("--lan"):
        assert f"On the local network: http://{host}/" in site.log
        phone.set_password(link := site.run("reset_link", "Ann"))
        phone.post(f"{sampled.anns_campaign}members/invite/")
        assert link.startswith(f"http://{host}/")
        assert f"http://{host}/join/" in phone.get(f"{sampled.anns_campaign}members/").text
        assert not phone.cookies.keys() & served.ann.cookies.keys() - {"messages"}, "each has its own cookies"
        site.process.kill()
        site.wait_until(site.port_is_free)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", site.port))


def test_ctrl_c_or_a_closed_terminal_stops_it_quietly_with_all_in_one_file(install, sampled):
    site = install(like=sampled, command=[sys.executable, "-c", IN_A_TERMINAL, *MANAGE])
    ann = Visitor(site.port)
    for stop, ruleset, campaigns in [(signal.SIGINT, "darkmaster", 3), (signal.SIGHUP, "battleaxe", 4)]:
        with site.serving(), connect(site) as open_tab:
            # A sign-in outlasts a restart.
            if not ann.cookies:
                ann.set_password(sampled.for_ann)
            assert ann.post("/sample/", ruleset=ruleset).headers["Location"].startswith("/c/")
            open_tab.connect()
            os.killpg(site.process.pid, stop)
            assert site.process.wait(60) == 0
        assert site.log.endswith("Stop with Ctrl+C.\n") and "refused to" not in site.log
        if not POSTGRESQL:
            (copy := site.data_dir / stop.name).write_bytes(
                (site.data_dir / "woundwort.sqlite3").read_bytes()
            )
            assert len(query(copy, "SELECT * FROM campaign_campaign")) == campaigns
