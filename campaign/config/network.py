"""The addresses by which this server can be reached. Nothing here sends a packet."""

import logging
import socket
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest

from campaign.config import environment

LAST_ADDRESS = "last_address"


class HostHint(logging.Filter):
    """Django's own advice is to edit ALLOWED_HOSTS, under a traceback for every stray request."""

    def filter(self, record: logging.LogRecord) -> bool:
        problem = record.getMessage().partition(" You may need")[0]
        record.msg, record.args = "%s To answer to that name, set PUBLIC_URL or use --lan.", (problem,)
        record.exc_info = None
        return True


def lan_addresses(bind: str) -> list[str]:
    """This machine's IPv4 addresses that `bind` covers, starting with the likeliest to reach the table.

    On the networks of its containers and virtual machines, the machine itself is the router, at ".1".
    """
    found = [
        ip_address(str(one.ip)) for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4
    ]
    served = [ip for ip in found if ip_address(bind).is_unspecified or str(ip) == bind]
    reachable = [ip for ip in served if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for ip in sorted(reachable, key=lambda ip: (not ip.is_private, ip.packed[-1] == 1))]


def local_host(bind: str) -> str:
    """How a browser on this machine writes the address that the server listens on."""
    if ip_address(bind).is_unspecified:
        return "127.0.0.1"
    return f"[{bind}]" if ":" in bind else bind


def machine_names() -> list[str]:
    name = socket.gethostname().lower().removesuffix(".local")
    return [name, f"{name}.local"]


def local_url() -> str:
    return f"http://{local_host(settings.BIND)}:{settings.PORT}"


def lan_urls() -> list[str]:
    return [f"http://{address}:{settings.PORT}" for address in settings.LAN_ADDRESSES]


def shared_url(request: HttpRequest | None = None) -> str:
    """Where other people reach this server. Empty if they cannot."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    # Of several networks, the one that this request came by is known to work.
    if request and (host := request.get_host().partition(":")[0]) in settings.LAN_ADDRESSES:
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
