"""A stored line must be worded for ever, so `stored_kinds.txt` lists each kind with the values it needs.

`WRITE_KINDS=1 ./run test tests/chronicle/test_stored_kinds.py` adds new kinds to it. Never edit a row.
"""

import inspect
import os
import subprocess
import sys
from pathlib import Path
from string import Formatter

import campaign.urls  # noqa: F401
import health.battleaxe.outlook
import health.darkmaster.outlook  # noqa: F401
from campaign.lines.kinds import KINDS

LIST = Path(__file__).with_name("stored_kinds.txt")


def needs(kind):
    """The values without which it cannot be worded."""
    if not isinstance(kind.text, str):
        asked = inspect.signature(kind.text).parameters.values()
        return {one.name for one in asked if one.default is one.empty and one.kind is not one.VAR_KEYWORD}
    fields = Formatter().parse(kind.text + kind.sums)
    return {name for _, name, spec, _ in fields if name and not spec.startswith("?")}


def test_no_kind_loses_its_key_or_comes_to_need_a_value_that_its_stored_lines_lack():
    now = {key: needs(kind) for key, kind in KINDS.items() if not key.startswith("test.")}
    stored = {key: set(names) for key, *names in map(str.split, LIST.read_text().splitlines())}
    if os.environ.get("WRITE_KINDS"):
        stored = now | stored
        LIST.write_text("".join(" ".join([key, *sorted(stored[key])]) + "\n" for key in sorted(stored)))
    assert not stored.keys() - now.keys(), "Stored lines are of these kinds, so they must stay."
    gained = {key: now[key] - names for key, names in stored.items() if now[key] - names}
    assert not gained, "Put a value that a kind gains behind {name:?…}, or give the new meaning a new key."
    assert not now.keys() - stored.keys(), "Run this test once with WRITE_KINDS=1, to list the new kinds."


def test_a_process_that_has_shown_no_page_knows_every_kind():
    program = "import django; django.setup(); from campaign.lines.kinds import KINDS; print(*KINDS)"
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    known = subprocess.check_output(
        [sys.executable, "-c", program], cwd=LIST.parents[2], env=environment, text=True
    )
    assert set(known.split()) == {row.split()[0] for row in LIST.read_text().splitlines()}
