"""Archives of every format keep opening. docs/extending.md says how to add a format."""

import json
import os
from pathlib import Path

import pytest

from campaign.archive import formats
from campaign.archive.tables import all_tables
from campaign.archive.values import may_be_absent
from campaign.journal.models import Entry
from campaign.models.rulesets import RULESETS
from campaign.refusal import Refusal
from characters.models import Character
from herbarium.models import Herb
from tests.archive.every_table import with_every_table
from tests.archive.story import SECRET, edited, exported, imported, tables_in
from tests.archive.walk import open_every_page
from tests.seat import complaints

KEPT = Path(__file__).parent / "formats"
CURRENT = KEPT / str(formats.current_format())


def shape():
    """Each table's fields and their types. Any change but an addition needs a new format."""
    return {
        label: {
            field.name: table.links.get(field.name, field.get_internal_type())
            + " or null" * field.null
            + ", GM only" * (field.name in table.gm_fields or not table.for_players)
            for field in table.fields()
        }
        for label, table in all_tables().items()
    }


def test_what_is_exported_has_only_grown_since_the_format_began(db):
    if os.environ.get("WRITE_ARCHIVES"):
        CURRENT.mkdir()
        (CURRENT / "shape.json").write_text(json.dumps(shape(), indent=1, sort_keys=True) + "\n")
        for ruleset in RULESETS:
            (CURRENT / f"{ruleset}.zip").write_bytes(exported(with_every_table(ruleset)))
    now, tables = shape(), all_tables()
    for label, then in json.loads((CURRENT / "shape.json").read_text()).items():
        changed = [
            name for name, kind in then.items() if not now.get(label, {}).get(name, "").startswith(kind)
        ]
        assert not changed, f"{label} is reshaped: add a step to formats.UPGRADES, as docs/extending.md says."
        added = [field for field in tables[label].fields() if field.name not in then]
        assert all(map(may_be_absent, added)), f"A new field of {label} needs a default, for older exports."


def test_the_kept_archives_of_this_format_have_a_row_in_every_table_and_lose_none(db):
    def counts(data):
        return {label: len(rows) for label, rows in tables_in(data).items() if rows}

    kept = [(CURRENT / f"{ruleset}.zip").read_bytes() for ruleset in RULESETS]
    filled = {label for data in kept for label in counts(data)}
    assert filled == json.loads((CURRENT / "shape.json").read_text()).keys()
    for data in kept:
        assert counts(data).items() <= counts(exported(imported(data))).items()


def test_tables_and_fields_that_an_export_is_too_old_for_start_as_new(gm, ann):
    def make_older(tables):
        del tables["journal.tag"], tables["campaign.campaign"][0]["first_year"]
        del tables["darkmaster.patient"]

    copy = imported(edited(exported(gm), make_older))
    assert copy.campaign.first_year == 1
    assert copy.patient("Ann").damage == 0


@pytest.mark.parametrize("ruleset", ["darkmaster", "battleaxe"])
@pytest.mark.parametrize("number", range(1, formats.current_format() + 1))
def test_a_kept_archive_opens_and_plays(db, number, ruleset):
    copy = imported((KEPT / str(number) / f"{ruleset}.zip").read_bytes())
    assert SECRET in Entry.objects.get(name="First night").gm_notes
    assert [effect.left for effect in copy.party.characters[0].effects][-1] == 3 * 360
    # test_bad_archives.py opens every page of the current format's.
    if number < formats.current_format():
        open_every_page(copy)


@pytest.mark.parametrize("ruleset", ["darkmaster", "battleaxe"])
def test_a_players_export_of_the_first_format_opens_with_its_secret_boxes(db, ruleset):
    copy = imported((KEPT / "1" / f"{ruleset}-player.zip").read_bytes())
    page, hero = Entry.objects.get(name="Boxed page"), Character.objects.get(pk=copy.party.characters[0].pk)
    texts = {page.text, hero.notes, Herb.objects.get(name="Boxwort").description}
    assert texts == {"Open.\n\n> [!secret]\n> Boxed."}
    assert imported(exported(copy)).campaign.ruleset_key == ruleset


def test_an_older_export_gets_what_the_migration_gave_a_new_field(db):
    imported((KEPT / "1" / "darkmaster.zip").read_bytes())
    assert [Entry.objects.get(name=name).as_gm for name in (f"{SECRET} plot", "First night")] == [True, False]


def test_a_form_and_an_import_read_the_same_bounds(gm, ann):
    def with_level(level):
        return edited(exported(gm), lambda tables: tables["darkmaster.patient"][0].update(level=level))

    assert "from 0 to 100" in complaints(
        gm.post("edit_sheet", **gm.filled("edit_sheet", who=ann) | {"level": 101})
    )
    assert imported(with_level(100)).patient("Ann").level == 100
    with pytest.raises(Refusal, match="101 as its level"):
        imported(with_level(101))


def test_an_older_archive_passes_through_each_later_step(gm, monkeypatch):
    def renaming(suffix):
        def step(rows):
            for campaign in rows.changing("campaign.campaign"):
                campaign["name"] += suffix

        return step

    older = exported(gm)
    monkeypatch.setattr(formats, "UPGRADES", [*formats.UPGRADES, renaming(" I"), renaming("I")])
    assert imported(older).campaign.name == "The Long Road II"
    assert tables_in(exported(imported(exported(gm))))["campaign.campaign"][0]["name"] == "The Long Road"
