import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured
from packaging.requirements import Requirement

from campaign.config import environment, network
from campaign.hosting.server import welcome
from tests.hosting.installation import ROOT


def test_processes_that_start_together_agree_on_a_private_key(tmp_path, monkeypatch):
    def start(_):
        environment.make_data_dir()
        return environment.known_secret_key(tmp_path)

    monkeypatch.setenv("DATA_DIR", str(tmp_path))
    monkeypatch.delenv("SECRET_KEY")
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(start, range(16)))
    assert len(key) >= 50
    assert [(file.name, file.stat().st_mode & 0o777) for file in tmp_path.iterdir()] == [
        ("secret_key", 0o600)
    ]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (" HTTPS://Game.Example.org/ ", "https://game.example.org"),
        ("https://game.example.org:443", "https://game.example.org"),
        ("http://attic.local:8080", "http://attic.local:8080"),
    ],
)
def test_the_public_url_is_read_as_a_browser_writes_it(monkeypatch, typed, read):
    monkeypatch.setenv("PUBLIC_URL", typed)
    assert environment.public_url() == read


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("PUBLIC_URL", "https://example.org/game", environment.public_url),
        ("PUBLIC_URL", "https://example.org:99999", environment.public_url),
        ("DATABASE_URL", "mysql://localhost/game", lambda: environment.database(Path())),
        ("EMAIL_URL", "mail.example.org", environment.mail),
        ("DATA_DIR", __file__, environment.make_data_dir),
        ("BIND", "everywhere", lambda: environment.bind("127.0.0.1")),
        ("DATABASE_URL", "postgres://gm:a/b@localhost/game", lambda: environment.database(Path())),
        ("DATABASE_URL", "postgres://gm:12/b@localhost/game", lambda: environment.database(Path())),
        ("DATABASE_URL", "postgres://gm:a?b@localhost/game", lambda: environment.database(Path())),
        ("EMAIL_URL", "smtp+tls://gm:a/b@mail.example.org", environment.mail),
        ("EMAIL_URL", "smtp+tls://gm:šalvěj@mail.example.org", environment.mail),
        ("EMAIL_URL", "smtp+tls://gm:%C5%A1@mail.example.org", environment.mail),
        ("EMAIL_URL", "smtp://", environment.mail),
        ("PORT", "70000", lambda: environment.number("PORT", 8000, 65535)),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read()


def test_a_mail_server_is_read_from_its_url(monkeypatch):
    monkeypatch.setenv("EMAIL_URL", "smtp+tls://gm%40example.org:p%2Fss@mail.example.org:587")
    mail = environment.mail()
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("gm@example.org", "p/ss")
    assert (mail["EMAIL_PORT"], mail["EMAIL_USE_TLS"]) == (587, True)


@pytest.mark.parametrize(
    ("url", "port"),
    [("smtp://mail", 25), ("smtp+tls://mail", 587), ("smtp+ssl://mail", 465), ("smtp+tls://mail:25", 25)],
)
def test_mail_goes_to_the_usual_port_unless_told(monkeypatch, url, port):
    monkeypatch.setenv("EMAIL_URL", url)
    assert environment.mail()["EMAIL_PORT"] == port


@pytest.mark.parametrize(
    ("typed", "host"), [("LocalHost", "127.0.0.1"), ("[::1]", "[::1]"), ("0.0.0.0", "127.0.0.1")]
)
def test_the_printed_address_is_one_that_the_server_listens_on(monkeypatch, settings, typed, host):
    monkeypatch.setenv("BIND", typed)
    settings.BIND = environment.bind("127.0.0.1")
    assert network.local_url() == f"http://{host}:8000"


def test_the_local_network_is_offered_the_addresses_that_are_served(monkeypatch):
    found = {"lo": "127.0.0.1", "vpn": "100.64.0.3", "eth1": "169.254.3.4", "docker0": "172.17.0.1"}
    found |= {"wlan0": "10.0.0.7", "eth0": ("fe80::1", 0, 0)}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses("0.0.0.0") == ["10.0.0.7", "172.17.0.1", "100.64.0.3"]
    assert network.lan_addresses("172.17.0.1") == ["172.17.0.1"]


def test_each_start_prints_a_new_link_until_there_is_an_account(db, client):
    earlier, latest = (re.search(r"/welcome/\S+", welcome())[0] for _ in range(2))
    assert client.get(earlier).status_code == 404
    client.post(latest, {"username": "Ann", "new_password": "yarrow and salt", "again": "yarrow and salt"})
    assert "Your campaigns" in client.get("/").text and "/welcome/" not in welcome()


def test_the_server_says_where_the_local_network_finds_it(db, settings):
    assert "start it with --lan" in welcome()
    settings.LAN = True
    assert "on no network" in welcome()
    settings.LAN_ADDRESSES = ["192.168.1.5"]
    assert "On the local network: http://192.168.1.5:8000/" in welcome()


def test_a_commands_link_leads_to_where_the_server_last_ran(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.LAN_ADDRESSES, settings.PORT = tmp_path, ["192.168.1.5"], 9000
    network.remember_url()
    settings.LAN_ADDRESSES, settings.PORT = [], 8000
    assert network.server_url() == "http://192.168.1.5:9000"
    monkeypatch.setenv("PORT", "8000")
    assert network.server_url() == "http://127.0.0.1:8000"


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    named = {"requirements.txt": project["dependencies"]}
    named["requirements-dev.txt"] = project["optional-dependencies"]["dev"]
    for file, dependencies in named.items():
        pinned = re.findall(r"(?m)^([\w-]+)==", (ROOT / file).read_text())
        assert {re.match(r"[\w-]+", one)[0] for one in dependencies} <= set(pinned)


@pytest.mark.parametrize(("machine", "wanted"), [("x86_64", True), ("aarch64", True), ("armv7l", False)])
def test_the_ready_built_postgresql_driver_is_asked_for_only_where_there_is_one(machine, wanted):
    lines = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    lines += (ROOT / "requirements.txt").read_text().splitlines()
    named = [Requirement(line) for line in lines if line.startswith("psycopg") and "binary" in line]
    assert [one.marker.evaluate({"platform_machine": machine}) for one in named] == [wanted, wanted]
