"""Loaded with -p. Runs the tests inside one large frame.

CPython keeps frames in chunks of 16 kB, and maps and unmaps a chunk at every call that crosses the end of
one, which Django's deep calls do all the time. A large frame gets a chunk with room for all that it calls.
"""

import sys

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    others = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [sys.modules[__name__]])
    return others(config=config)


pytest_cmdline_main.__code__ = pytest_cmdline_main.__code__.replace(co_stacksize=2**16)
