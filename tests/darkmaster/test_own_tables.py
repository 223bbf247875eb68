import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.refusal import Refusal
from health.darkmaster.fight.models.table import Edition
from health.darkmaster.fight.table_files import as_csv, read_file
from health.darkmaster.fight.tables import STOCK_TABLES
from health.darkmaster.hero.armory import WEAPONS
from tests.archive.story import exported, imported, tables_in
from tests.chronicle.correction import correct
from tests.seat import complaints

FILES = {name: as_csv(name, book).decode("utf-8-sig") for name, book in STOCK_TABLES._asdict().items()}


def upload(gm, text):
    return gm.client.post(gm.url + "tables/", {"file": SimpleUploadedFile("own.csv", text.encode())})


@pytest.mark.parametrize("file", FILES)
def test_a_file_reads_the_same_as_a_spreadsheet_saves_it(file):
    heading, *rows = FILES[file].splitlines()
    saved = "\n".join(["Our tables", "", heading.upper(), *reversed(rows), ",,,"]).replace(",yes", ",TRUE")
    assert read_file(io.BytesIO(saved.encode("utf-16"))) == (file, getattr(STOCK_TABLES, file))


@pytest.mark.parametrize(
    ("file", "was", "now", "named"),
    [
        ("attacks", "edged,36,40,,,,0", "edged,36,40,,,,3 nasty", "Row 3, column “heavy”"),
        ("attacks", "edged,36,40,,,,0\r\n", "", "Row 3, column “from”"),
        ("attacks", "medium,heavy", "medium,hevy", "with heavy"),
        ("criticals", "bare,1d5,6", "bare,,6", "Row 8, column “die”"),
        ("criticals", "rigid:torso,bare,1d5", "rigid:torso,guarded,1d5", "Row 7, column “when”"),
        ("criticals", "28d", "a while", "Row 13, column “out”"),
    ],
)
def test_a_bad_cell_is_named(file, was, now, named):
    with pytest.raises(Refusal, match=named):
        read_file(io.BytesIO(FILES[file].replace(was, now, 1).encode()))


def test_a_bad_file_changes_nothing(gm):
    assert "Row 3" in complaints(upload(gm, FILES["attacks"].replace("edged,36,40,,", "edged,36,40,x,")))
    assert not Edition.objects.exists()


def test_an_upload_holds_from_the_next_blow_and_for_no_earlier_one(gm):
    gm.do("add_foes", creature="Wight", count=2)
    by, who = gm.party.characters
    slip = gm.do("damage", who=who, hp=1)
    hit = {"by": by, "who": who, "modifier": -20, "dice": "35"}
    first = gm.do("attack", **hit)
    assert gm.patient("Wight 2").hp == 99
    upload(gm, gm.get("tables/csv/").text.replace("edged,66,70,0,", "edged,66,70,9,"))
    assert "changed" in gm.page("tables/")
    second = gm.do("attack", **hit)
    gm.send("tables/", restore="yes")
    correct(gm, slip, hp=2)
    correct(gm, first, modifier=-21)
    gm.undo(second)
    assert gm.patient("Wight 2").hp == 98
    gm.do("damage", who=who, hp=1)
    gm.do("attack", **hit)
    assert gm.patient("Wight 2").hp == 97
    correct(gm, gm.latest, modifier=-21)
    assert gm.patient("Wight 2").hp == 97


def test_a_changed_weapon_holds_in_packs_and_for_new_ones_but_spares_one_with_its_own_figures(gm):
    for name in ("Ann", "Bo", "Cy"):
        gm.do("new_character", name=name, body=50)
    ann, bo, cy = gm.party.characters
    for who in (ann, bo):
        gm.do("wield", who=who, weapon="Dagger")
    gm.edit("weapon", who=bo, item=gm.character("Bo").items[0], bonus=5)

    def change(**figures):
        drawn = WEAPONS["Dagger"]._asdict() | figures
        gm.do("weapon_row", **drawn)
        return [one.patient.weapon.highest for one in gm.party.characters if one.patient.weapon]

    assert change(highest=130) == [130, 120]
    gm.do("wield", who=cy, weapon="Dagger")
    assert change(highest=135) == [135, 120, 135]
    assert "up to 135" in gm.page("tables/gear/")
    assert change(restore=True) == [120, 120, 120]


def test_own_tables_and_weapons_go_through_an_export_and_the_tables_stay_the_gms(gm, player):
    upload(gm, FILES["attacks"].replace("edged,66,70,0,", "edged,66,70,9,"))
    upload(gm, FILES["criticals"].replace("28d", "27d"))
    gm.do("weapon_row", **WEAPONS["Dagger"]._asdict() | {"highest": 135})
    copy = imported(exported(gm))
    ours, theirs = (Edition.of(seat.campaign.pk).tables for seat in (gm, copy))
    assert ours == theirs
    assert (theirs.attacks != STOCK_TABLES.attacks, theirs.criticals != STOCK_TABLES.criticals) == (
        True,
        True,
    )
    copy.do("new_character", name="Ann", body=50)
    copy.do("wield", who=copy.character("Ann"), weapon="Dagger")
    assert copy.patient("Ann").weapon.highest == 135
    assert not tables_in(exported(player)).get("darkmaster.edition")
