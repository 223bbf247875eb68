import os
import re
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.installation import ROOT, Visitor

pytestmark = pytest.mark.server
ON_WIFI = """
import ifaddr, runpy, sys
ifaddr.get_adapters = lambda: [ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.5", 24, "wlan0")])]
sys.path.insert(0, {root!r})
runpy.run_module("manage", run_name="__main__")
"""


def test_each_start_prints_a_link_until_it_has_made_the_first_account(install):
    site = install()
    with site.serving():
        pass
    with site.serving():
        earlier, _ = re.findall(r"/welcome/\S+", site.log)
        assert Visitor(site.port).get(earlier).status == 404
        host = Visitor(site.port)
        host.set_password(site.log, username="Ann")
    with site.serving():
        assert site.log.count("/welcome/") == 2
        assert "Your campaigns" in host.get("/").text
    private = [
        file for file in site.data_dir.iterdir() if re.match("secret_key|woundwort.sqlite3", file.name)
    ]
    assert {file.stat().st_mode & 0o777 for file in private} == {0o600}


def test_of_two_people_who_use_the_first_link_at_once_one_gets_an_account(install):
    with install().serving() as site, ThreadPoolExecutor(2) as pool:
        link, password = re.search(r"/welcome/\S+", site.log)[0], "yarrow and salt"

        def enrol(name):
            return Visitor(site.port).post(link, username=name, new_password=password, again=password).status

        assert sorted(pool.map(enrol, ["Ann", "Bo"])) == [302, 404]


def test_a_first_visit_to_the_sample_is_small_and_its_files_are_kept(install):
    site = install()
    printed = site.run("sample", "--user", "Ann")
    with site.serving():
        visitor = Visitor(site.port)
        visitor.set_password(printed)
        table = visitor.get(f"/c/{printed.splitlines()[-1]}/")
        assets = visitor.assets(table)
    assert (table.status, table.headers["Cache-Control"]) == (200, "no-store")
    assert all(asset.status == 200 and "immutable" in asset.headers["Cache-Control"] for asset in assets)
    assert table.size + sum(asset.size for asset in assets) < 120_000


def test_commands_that_start_together_on_an_empty_installation_take_turns(install):
    site = install()
    with ThreadPoolExecutor(3) as pool:
        printed = pool.map(lambda name: site.run("sample", "--user", name), ["Ann", "Bo", "Cy"])
    assert sorted(lines.split()[-1] for lines in printed) == ["1", "2", "3"]


def test_with_lan_it_answers_to_the_machines_address_and_invites_by_it(install):
    site = install(command=[sys.executable, "-c", ON_WIFI.format(root=str(ROOT))])
    campaign, host = site.run("sample", "--user", "Ann").split()[-1], f"192.168.1.5:{site.port}"
    phone = Visitor(site.port, headers={"Host": host})
    with site.serving():
        assert phone.get("/sign-in/").status == 400
    with site.serving("--lan"):
        assert f"On the local network: http://{host}/" in site.log
        phone.set_password(link := site.run("reset_link", "Ann"))
        phone.post(f"/c/{campaign}/members/invite/")
        assert link.startswith(f"http://{host}/")
        assert f"http://{host}/join/" in phone.get(f"/c/{campaign}/members/").text


def test_ctrl_c_stops_it_quietly(install):
    with install(WORKERS=1).serving() as site:
        os.killpg(site.process.pid, signal.SIGINT)
        assert site.process.wait(60) == 0
    assert site.log.endswith("Stop with Ctrl+C.\n")


def test_a_port_in_use_is_refused_and_not_shared(install):
    with install().serving() as site:
        assert "set PORT to another number" in site.run(fails=True)


def test_workers_do_not_outlive_a_killed_server(install):
    with install().serving() as site:
        site.process.kill()
        site.wait_until(site.port_is_free)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", site.port))


def test_a_public_url_is_all_that_https_behind_a_proxy_needs(install):
    site = install(PUBLIC_URL="https://Game.example.org/")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")
    proxied = {"Host": "game.example.org", "X-Forwarded-Proto": "https", "Origin": "https://game.example.org"}
    with site.serving():
        assert "https://game.example.org/welcome/?key=" in site.log
        assert Visitor(site.port).get("/").headers["Location"] == "https://game.example.org/"
        visitor = Visitor(site.port, headers=proxied)
        assert "Secure" in visitor.get("/sign-in/").headers["Set-Cookie"]
        visitor.set_password(site.log, username="Ann")
        assert "max-age" in visitor.get("/").headers["Strict-Transport-Security"]


def test_a_refused_request_is_logged_without_the_key_of_its_link(install):
    with install().serving() as site:
        link = re.search(r"/welcome/\S+", site.log)[0]
        assert Visitor(site.port, headers={"Origin": "null"}).post(link).status == 403
        assert Visitor(site.port, headers={"Host": "other.example"}).get(link).status == 400
    assert "Origin checking failed" in site.log and "other.example" in site.log
    assert site.log.count(link.partition("=")[2]) == 1 and "Traceback" not in site.log


@pytest.mark.parametrize(
    ("environment", "arguments", "complaint"),
    [
        ({"PORT": "eighty"}, [], "PORT must be a number"),
        ({"PUBLIC_URL": "game.example.org"}, ["check"], "such as https://"),
        ({}, ["--lna"], "no such option"),
        ({}, ["reset_link", "nobody"], "No account is named 'nobody'"),
    ],
)
def test_a_mistake_on_the_command_line_gets_a_sentence(install, environment, arguments, complaint):
    assert complaint in install(sqlite=True, **environment).run(*arguments, fails=True)
