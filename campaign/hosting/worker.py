"""On Windows and macOS a worker imports this before Django is set up, so it names no model."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from importlib import import_module
from typing import Any

# By default the collector goes over a request's rows many times while they are still in use.
OBJECTS_BETWEEN_COLLECTIONS = 10_000


def start(module: str) -> Callable[..., Any]:
    django = import_module(module).application
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Not in the parent, which must hold no thread or connection when it forks a new worker.
    for job in (_leave_with_parent, import_module("campaign.hosting.daily").keep_backing_up):
        threading.Thread(target=job, daemon=True).start()
    return import_module("campaign.hosting.gateway").Gateway(django)


def _leave_with_parent() -> None:
    """A worker that outlived a killed server would hold the port against the next one."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
