"""Archives of every format keep opening. docs/export.md says how to add a format."""

import json
import os
from pathlib import Path

import pytest

from campaign.archive import formats
from campaign.journal.models import Entry
from campaign.rulesets import RULESETS
from tests.archive.story import SECRET, exported, imported, tables_in, tell_story
from tests.archive.walk import open_every_page

KEPT = Path(__file__).parent / "formats"
CURRENT = KEPT / str(formats.current_format())


def test_the_exported_shape_is_that_of_the_current_format(db):
    if os.environ.get("REWRITE_ARCHIVES"):
        CURRENT.mkdir(exist_ok=True)
        (CURRENT / "shape.json").write_text(json.dumps(formats.shape(), indent=1, sort_keys=True) + "\n")
        for ruleset in RULESETS:
            (CURRENT / f"{ruleset}.zip").write_bytes(exported(tell_story(ruleset)[0]))
    advice = "What is exported has changed: add a step to formats.UPGRADES, as docs/export.md says."
    assert formats.shape() == json.loads((CURRENT / "shape.json").read_text()), advice


@pytest.mark.parametrize("ruleset", ["darkmaster", "battleaxe"])
@pytest.mark.parametrize("number", range(1, formats.current_format() + 1))
def test_a_kept_archive_opens_and_plays(db, number, ruleset):
    copy = imported((KEPT / str(number) / f"{ruleset}.zip").read_bytes())
    assert SECRET in Entry.objects.get(name="First night").gm_notes
    assert [effect.left for effect in copy.party.characters[0].effects][-1] == 3 * 360
    open_every_page(copy)


def test_an_older_archive_passes_through_each_later_step(gm, monkeypatch):
    def renaming(suffix):
        def step(contents):
            contents["tables"]["campaign.campaign"][0]["name"] += suffix

        return step

    older = exported(gm)
    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, renaming(" I"), renaming("I")])
    assert imported(older).campaign.name == "The Long Road II"
    assert tables_in(exported(imported(exported(gm))))["campaign.campaign"][0]["name"] == "The Long Road"
