"""Loaded with -p: a conftest is found too late when the option's value is a folder."""

from pathlib import Path


def pytest_addoption(parser):
    parser.addoption("--cases", type=Path, default=Path(__file__).parent / "cases", help="a folder of cases")
