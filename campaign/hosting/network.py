"""The addresses by which this server can be reached. Nothing here sends a packet."""

import logging
import socket
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from campaign.hosting import environment

# Containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "wg", "hyper-v", "virtualbox")
LAST_ADDRESS = "last_address"


class HostHint(logging.Filter):
    """Django's own advice is to edit ALLOWED_HOSTS, under a traceback for every stray request."""

    def filter(self, record: logging.LogRecord) -> bool:
        problem = record.getMessage().partition(" You may need")[0]
        record.msg, record.args = "%s To answer to that name, set PUBLIC_URL or use --lan.", (problem,)
        record.exc_info = None
        return True


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, starting with the likeliest to be on the table's network."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in (IPv4Address(one.ip) for one in adapter.ips if one.is_IPv4):
            if not (ip.is_loopback or ip.is_link_local):
                virtual = adapter.nice_name.lower().startswith(VIRTUAL)
                ranked.append((virtual, not ip.is_private, not str(ip).startswith("192.168."), ip))
    return [str(ip) for *_, ip in sorted(ranked)]


def machine_names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"]


def local_url() -> str:
    return f"http://127.0.0.1:{settings.PORT}"


def lan_urls() -> list[str]:
    return [f"http://{address}:{settings.PORT}" for address in settings.LAN_ADDRESSES]


def shared_url(request: HttpRequest | None = None) -> str:
    """Where other people reach this server. Empty if they cannot."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    # Of several networks, the one that this request came by is known to work.
    if request and (host := split_domain_port(request.get_host())[0]) in settings.LAN_ADDRESSES:
        return f"http://{host}:{settings.PORT}"
    return next(iter(lan_urls()), "")


def remember_url() -> None:
    (settings.DATA_DIR / LAST_ADDRESS).write_text(shared_url() or local_url())


def server_url() -> str:
    """For a link made by a command, which is not told how the server was started."""
    file = settings.DATA_DIR / LAST_ADDRESS
    last = file.read_text() if file.exists() else ""
    port = environment.text("PORT")
    other_port = port and last.startswith("http:") and not last.endswith(f":{port}")
    return shared_url() or (last if last and not other_port else local_url())
