"""The production server: prepare the data, say where it is, and serve."""

import gc
import multiprocessing
import os
import signal
import socket
import sys
from importlib import import_module
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from campaign.accounts.models import FirstLink, Receipt
from campaign.archive.deletion import purge
from campaign.config import network
from campaign.hosting import worker
from campaign.hosting.upgrade import bring_up_to_date

APPLICATION = "campaign.wsgi"
# For requests that are under way when the server is stopped.
SECONDS_TO_FINISH = 5
# For each worker. An open tab holds one, and those past the limit get no answer.
MOST_CONNECTIONS = 2048


def serve() -> None:
    _check_port()
    bring_up_to_date(create=True)
    call_command("clearsessions")
    purge()
    # A form that was under way when the last server was killed will get no answer, and may be sent again.
    Receipt.objects.filter(answered=False).delete()
    if settings.STATIC_ROOT:
        call_command("collectstatic", interactive=False, verbosity=0)
    network.remember_url()
    greeting = welcome()
    server = Granian(
        APPLICATION,
        address=settings.BIND,
        port=settings.PORT,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        workers=settings.WORKERS,
        backpressure=MOST_CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    )
    _stop_with_the_terminal(server)
    server.on_shutdown(_merge_the_log)
    _share_memory_with_workers()
    print(greeting, flush=True)
    server.serve(target_loader=worker.start)


def welcome() -> str:
    url = settings.PUBLIC_URL or network.local_url()
    lines = [f"Woundwort is at {url}/", f"Its data is in {settings.DATA_DIR}"]
    lines += [f"On the local network: {address}/" for address in network.lan_urls()]
    if settings.LAN and not settings.LAN_ADDRESSES:
        lines.append("This machine is on no network, so nobody else can reach it. Connect, and start again.")
    elif not network.shared_url() and ip_address(settings.BIND).is_loopback:
        lines.append("Only this machine can reach it. To let players in, start it with --lan.")
    if len(settings.LAN_ADDRESSES) > 1 and not settings.PUBLIC_URL:
        lines.append("Invitations use the first of these, unless you open Woundwort by another.")
    if link := FirstLink.issue():
        lines += ["", "Create the first account with this one-time link:"]
        lines.append(f"{network.shared_url() or url}{link.get_absolute_url()}")
    return "\n".join([*lines, "", "Stop with Ctrl+C."])


def _check_port() -> None:
    """Granian would share a port with another copy of itself, and each would get half the requests."""
    family = socket.AF_INET6 if ":" in settings.BIND else socket.AF_INET
    try:
        socket.create_server((settings.BIND, settings.PORT), family=family).close()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise CommandError(
            f"Cannot listen on {settings.BIND} port {settings.PORT}: {reason}.\n"
            "If Woundwort is already running, use that one. Otherwise set PORT to another number."
        ) from None


def _stop_with_the_terminal(server: Any) -> None:
    """Granian takes a hang-up as an order to reload. Under nohup it must stay ignored."""
    if sys.platform != "win32":
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        handler = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, handler))


def _merge_the_log() -> None:
    """People copy a stopped server's database file, and expect it to hold everything."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.close()


def _share_memory_with_workers() -> None:
    """Forked workers share what was loaded before them, so long as the collector leaves it alone."""
    import_module(APPLICATION)
    import_module(settings.ROOT_URLCONF)
    connections.close_all()
    gc.collect()
    gc.freeze()
    if sys.platform == "linux":
        multiprocessing.set_start_method("fork", force=True)
