import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ifaddr
import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.hosting import environment, network
from campaign.hosting.server import welcome
from tests.hosting.installation import ROOT


def test_processes_that_start_together_agree_on_a_private_key(tmp_path):
    with ThreadPoolExecutor(16) as pool:
        (key,) = set(pool.map(environment.secret_key, [tmp_path] * 16))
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
        ("DATA_DIR", __file__, environment.data_dir),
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


def test_the_wifi_comes_before_virtual_networks(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4", "wlan0": "10.0.0.7"}
    found |= {"virbr0": "192.168.122.1", "eth0": ("fe80::1", 0, 0)}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["10.0.0.7", "192.168.122.1", "172.17.0.1"]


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
