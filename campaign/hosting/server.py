"""The production server: prepare the data, say where it is, and serve."""

import gc
import multiprocessing
import os
import socket
import sys
from importlib import import_module

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections
from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from campaign.accounts.models import FirstLink
from campaign.archive.deleting import purge
from campaign.hosting import network, worker
from campaign.hosting.upgrading import bring_up_to_date

# Enough that a slow upload or export does not hold up the table. Each keeps a database connection.
THREADS = 4
APPLICATION = "campaign.wsgi"


def serve() -> None:
    _check_port()
    bring_up_to_date()
    call_command("clearsessions")
    purge()
    if settings.STATIC_ROOT:
        call_command("collectstatic", interactive=False, verbosity=0)
    network.remember_url()
    greeting = welcome()
    server = Granian(
        APPLICATION,
        address=settings.BIND,
        port=settings.PORT,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=settings.WORKERS,
        blocking_threads=THREADS,
        blocking_threads_idle_timeout=600,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    )
    _share_memory_with_workers()
    print(greeting, flush=True)
    server.serve(target_loader=worker.start)


def welcome() -> str:
    url = settings.PUBLIC_URL or network.local_url()
    lines = [f"Woundwort is at {url}/", f"Its data is in {settings.DATA_DIR}"]
    lines += [f"On the local network: {address}/" for address in network.lan_urls()]
    if settings.LAN and not settings.LAN_ADDRESSES:
        lines.append("This machine is on no network, so nobody else can reach it. Connect, and start again.")
    elif not network.shared_url():
        lines.append("Only this machine can reach it. To let players in, start it with --lan.")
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


def _share_memory_with_workers() -> None:
    """Forked workers share what was loaded before them, so long as the collector leaves it alone."""
    import_module(APPLICATION)
    import_module(settings.ROOT_URLCONF)
    connections.close_all()
    gc.collect()
    gc.freeze()
    if sys.platform == "linux":
        multiprocessing.set_start_method("fork", force=True)
