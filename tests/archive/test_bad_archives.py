import json
import os
import random
import shutil
import zipfile
from io import BytesIO
from types import SimpleNamespace

import pytest

from campaign.archive import zips
from campaign.archive.rows import Rows
from campaign.archive.tables import all_tables
from campaign.archive.validation import check, value_rules
from campaign.models import Campaign
from campaign.models.rulesets import RULESETS
from campaign.refusal import Refusal
from tests.archive.story import edited, files_of, imported, sealed, tables_in, zipped
from tests.archive.test_formats import CURRENT
from tests.archive.walk import open_every_page
from tests.pictures.files import picture_bytes, upload
from tests.seat import complaints

ODD_VALUES = [None, True, False, 0, 1, 2, -1, -(2**30), 2**30, 2**62, 10**30, 0.5]
ODD_VALUES += ["", "odd", "\0", "\ud800", [], [1], {}, {"a": 1}]


def kept(ruleset="darkmaster"):
    return (CURRENT / f"{ruleset}.zip").read_bytes()


def with_file(name, change, pack=zipped):
    files = files_of(kept())
    return pack(files | {name: change(files[name])})


def with_value(label, name, value):
    return edited(kept(), lambda tables: tables[label][0].update({name: value}))


def with_manifest(**values):
    return with_file("manifest.json", lambda old: json.dumps(json.loads(old) | values))


def with_a_flipped_byte():
    data = bytearray(kept())
    data[data.index(b"campaign.json") + 500] ^= 0xFF
    return bytes(data)


def packed_oddly():
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_BZIP2) as writer:
        writer.writestr("manifest.json", "{}")
    return packed.getvalue()


BAD = {
    "cut off": (lambda: kept()[:-200], "cut off"),
    "no zip": (lambda: b"Name,Type", "not a zip"),
    "damaged": (with_a_flipped_byte, "damaged"),
    "bzip2": (packed_oddly, "unusual way"),
    "a vault": (lambda: zipped({"Note.md": "Words"}), "Bring your notes"),
    "newer": (lambda: with_manifest(format=99), "newer Woundwort"),
    "no format": (lambda: with_manifest(format="1"), "has been changed"),
    "edited": (
        lambda: with_file("campaign.json", lambda old: old.replace(b"Hob", b"Bob")),
        "has been changed",
    ),
    "edited page": (lambda: with_file("Journal/Old Hob.md", lambda old: old + b"!"), "Old Hob.md has been"),
    "deep": (lambda: with_file("campaign.json", lambda old: b"[" * 100_000, sealed), "not the JSON"),
    "empty": (lambda: with_file("campaign.json", lambda old: b"{}", sealed), "one campaign"),
    "no picture": (lambda: with_file("pictures/1.webp", lambda old: b"<script>", sealed), "not a picture"),
    "a PNG": (lambda: with_file("pictures/1.webp", lambda old: picture_bytes(), sealed), "not a picture"),
    "stowaway": (lambda: with_file("pictures/1.webp", lambda old: old + b"more", sealed), "not a picture"),
    "ruleset": (lambda: with_value("campaign.campaign", "ruleset_key", "chess"), "not installed"),
    "no days": (lambda: with_value("campaign.campaign", "months", [["Thaw", 0, "spring"]]), "its months"),
    "house rule": (
        lambda: with_value("campaign.campaign", "house_rules", {"fresh_days": "x"}),
        "house_rules",
    ),
    "an account": (lambda: with_value("campaign.member", "user", 1), "'user' in campaign.member"),
    "dangling": (lambda: with_value("characters.character", "owner", 99), "99 as its owner"),
    "bad dice": (lambda: with_value("darkmaster.affliction", "time", "soon"), "'soon' as its time"),
    "no sheet": (lambda: with_value("darkmaster.patient", "character", 2), "needs one"),
    "new table": (lambda: edited(kept(), lambda tables: tables.update(ships=[])), "newer Woundwort"),
    "no name": (lambda: edited(kept(), lambda t: t["journal.tag"][0].pop("name")), "lacks its name"),
    "twice": (
        lambda: edited(kept(), lambda t: t["journal.topic"][1].update(t["journal.topic"][0], id=2)),
        "twice",
    ),
}


@pytest.mark.parametrize(("make", "reason"), BAD.values(), ids=BAD)
def test_a_bad_file_imports_nothing_and_says_why(stranger, make, reason):
    assert reason in complaints(stranger.post("/import/", {"file": upload(make(), "campaign.zip")}))
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("files", [{"a": bytes(2**20 + 1)}, {"a": "", "b": ""}])
def test_a_zip_that_unpacks_past_a_limit_is_refused_unread(files):
    with pytest.raises(Refusal, match="too large"):
        zips.Zip(BytesIO(zipped(files)), most_files=1, most_megabytes=1)


def test_an_export_that_the_disk_has_no_room_for_is_refused_unread(db, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=2**20))
    with pytest.raises(Refusal, match="free space"):
        imported(kept())


def test_an_export_that_a_mac_unpacked_and_zipped_again_still_opens(db):
    files = {f"Campaign/{name}": data for name, data in files_of(kept()).items()}
    assert imported(zipped(files | {"Campaign/.DS_Store": "", "__MACOSX/._Campaign": ""})).party.characters


def stored(tables):
    rows = Rows(BytesIO())
    for label, table in tables.items():
        rows.put(label, table)
    return rows


def odd_edits(tables, chance):
    """An odd value for each of many places, unless the rule of its own field turns it away."""
    # In these tables a changed link would only repeat another row.
    varied = [label for label, rows in tables.items() if rows and not label.endswith(("topic", "chosen"))]
    places = [(label, name) for label in varied for name in tables[label][0] if name != "id"]
    check({"whole": True, "exported_by": 1}, rows := stored(tables))
    for label, name in chance.sample(places, 80):
        row = chance.choice(tables[label])
        alike = [value for value in ODD_VALUES if row[name] is None or type(value) is type(row[name])]
        value = chance.choice(ODD_VALUES if chance.random() < 0.2 else alike)
        if value_rules(all_tables()[label], rows)[name](value):
            yield row, name, row[name], value


def keep_what_passes(tables, edits):
    """Checking a whole archive is slow, so the edits are tried together, and by halves if that fails."""
    for row, name, _, value in edits:
        row[name] = value
    try:
        check({"whole": True, "exported_by": 1}, stored(tables))
    except Refusal:
        for row, name, was, _ in edits:
            row[name] = was
        if half := len(edits) // 2:
            keep_what_passes(tables, edits[:half])
            keep_what_passes(tables, edits[half:])


def edit_at_random(tables, chance):
    keep_what_passes(tables, list(odd_edits(tables, chance)))


@pytest.mark.parametrize("seed", range(int(os.environ.get("ARCHIVE_EDITS", 1))))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_no_value_that_gets_in_makes_a_page_fail(db, ruleset, seed):
    data = edited(kept(ruleset), lambda tables: edit_at_random(tables, random.Random(seed)))
    assert tables_in(data) != tables_in(kept(ruleset))
    open_every_page(imported(data))
