"""Loaded with -p: a conftest is found too late when the option's value is a folder."""

from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--cases", type=Path, default=Path(__file__).parent / "cases", help="a folder of cases")


@pytest.hookimpl(optionalhook=True, tryfirst=True)
def pytest_xdist_auto_num_workers(config):
    """Workers would swallow what -s is meant to show, and cost a single file more than they save."""
    one_file = len(config.args) == 1 and ".py" in config.args[0]
    return 0 if one_file or config.getoption("capture") == "no" else None
