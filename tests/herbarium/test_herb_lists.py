import csv
import html
import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from herbarium.lists.preview import ImportPreview
from herbarium.models import Environment, Herb
from herbarium.topics import save_herb
from tests.pictures.files import upload
from tests.seat import Seat, complaints

FILE = Path(__file__).parent / "herbs.csv"
CLEAN = FILE.read_text(encoding="utf-8")
HERBS = [
    ("Stillmoss", "clotting", "Bog", "spring", "", "Soft, grey and damp"),
    ("Řebříček", "mending", "Meadow", "autumn", "", "Steep it overnight"),
    ("Snakewort", "antitoxin", "Heath", "summer", "adder", 'The "adder\'s foe"'),
    ("Moonbell", "special", "Cave", "winter", "", ""),
]


def herbs(seat, *more):
    columns = ("name", "kind", "environment__name", "season", "poison", "description", *more)
    return list(Herb.objects.filter(campaign=seat.campaign).order_by("pk").values_list(*columns))


def preview(seat, data, **values):
    data = data.encode() if isinstance(data, str) else data
    return seat.client.post(f"{seat.url}herbs/list/", {"file": upload(data, "herbs.csv"), **values})


def add(seat, data, **answers):
    return seat.send(
        "herbs/list/",
        **answers,
        previewed=re.search(r'name="previewed" value="(.*?)"', preview(seat, data).text)[1],
    )


def rewritten(change=list, **dialect):
    csv.writer(text := StringIO(), **dialect).writerows(map(change, csv.reader(StringIO(CLEAN))))
    return text.getvalue()


SAVED_AS = {
    "clean": CLEAN,
    "semicolons": rewritten(delimiter=";"),
    "tabs": rewritten(delimiter="\t", quoting=csv.QUOTE_ALL),
    "BOM": "\ufeff" + CLEAN,
    "Excel's Unicode text": rewritten(delimiter="\t").encode("utf-16"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "capitals": rewritten(
        lambda row: [row[0], row[1].upper(), row[2].lower(), row[3].upper(), row[4].lower(), row[5]]
    ),
    "spaces": re.sub(r",(?! grey)", " , ", CLEAN).replace("\n", " \n"),
    "Fall": CLEAN.replace("Autumn", "Fall"),
    "dashes": CLEAN.replace(",,", ",-,", 2),
    "empty rows": CLEAN.replace("\n", "\n\n,,,,,\n"),
    "title": 'Our "herbs; by name\n\n' + CLEAN,
    "reordered": rewritten(lambda row: ["", *row[::-1], ""]),
    "fenced": f"```csv\n{CLEAN}```\n",
    "full stops": CLEAN.replace("Mending", "Mending.").replace("Moonbell", "Moon\u200bbell"),
    "repeated": CLEAN + CLEAN,
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_a_list_gives_the_same_herbs_however_it_was_saved(player, text):
    add(player, text)
    assert herbs(player) == HERBS


def test_a_name_keeps_the_joiners_that_spell_it(gm):
    add(gm, "Name,Type\nگل\u200cگاوزبان,Mending")
    assert Herb.objects.get().name == "گل\u200cگاوزبان"


def test_a_preview_saves_nothing_and_importing_twice_adds_nothing(gm):
    assert "4 new herbs." in preview(gm, CLEAN).text
    assert not Herb.objects.exists()
    add(gm, CLEAN)
    assert "0 new herbs and 4 already listed." in preview(gm, CLEAN.upper()).text
    call_command("import_herbs", FILE, campaign=gm.campaign.pk, stdout=StringIO())
    assert (herbs(gm), Environment.objects.count()) == (HERBS, 4)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",Mending,Bog,Spring,,", "no Name"),
        ("R" * 81 + ",Mending", "at most 80"),
    ],
)
def test_the_preview_names_each_bad_row_and_the_rest_can_be_added(gm, row, reason):
    assert re.search(f"Row 6.*{reason}", html.unescape(preview(gm, CLEAN + row).text))
    add(gm, CLEAN + row)
    assert herbs(gm) == HERBS


BAD_FILES = {
    "not UTF-8 text (see line 3)": CLEAN.encode("cp1250"),
    "a workbook": b"PK\3\4\x14\0\xff",
    "CSV UTF-8": "Name\nBärlauch".encode("cp1252"),
    "NUL": "Name,Type\nRue\0,Mending",
    "100 columns": "Name" + ",x" * 100 + "\nRue",
    "Row 2 has a quotation mark": CLEAN.replace('damp"', "damp"),
    "no herbs": "Name,Type\n",
    "2,000 herbs": "Name,Type\n" + "Rue,Mending\n" * 2001,
    "2 MB": CLEAN + " " * 2**21,
}


@pytest.mark.parametrize("reason", BAD_FILES)
def test_a_file_that_cannot_be_read_names_the_cause(gm, reason):
    assert reason in complaints(preview(gm, BAD_FILES[reason]))


@pytest.mark.parametrize(
    ("code_page", "name"), [("cp1252", "Genièvre’s"), ("cp1250", "Měsíček"), ("mac_roman", "Bärlauch")]
)
def test_a_list_in_an_old_code_page_is_read_once_that_is_named(gm, tmp_path, code_page, name):
    data = f"Name,Type\r\n{name},Mending".encode(code_page)
    assert "code_page" not in gm.page("herbs/list/") and f'value="{code_page}"' in preview(gm, data).text
    assert [line.name for line in preview(gm, data, code_page=code_page).context["preview"].new] == [name]
    (file := tmp_path / "herbs.csv").write_bytes(data)
    with pytest.raises(CommandError, match=r"line 2.*--encoding"):
        call_command("import_herbs", file, dry_run=True)
    call_command("import_herbs", file, campaign=gm.campaign.pk, encoding=code_page, stdout=StringIO())
    assert Herb.objects.get().name == name


@pytest.mark.parametrize("unicode", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_that_was_saved_anew_is_not_garbled_by_naming_the_computer(gm, unicode):
    shown = preview(gm, "Name,Type\r\nBärlauch,Mending".encode(unicode), code_page="cp1252")
    assert [line.name for line in shown.context["preview"].new] == ["Bärlauch"]


def test_formulas_stay_text_and_come_back_unchanged(gm):
    for name in ("=1+1", "'=2", "+Rue", "-Rue", "@Rue", "'Tis rue"):
        save_herb(
            gm.member, name=name, kind="special", description="- one\n- two", gm_notes="=A1", hidden=True
        )
    data = gm.get("herbs/csv/").content
    assert not [
        cell for row in csv.reader(StringIO(data.decode())) for cell in row if re.match("[=+@-]", cell)
    ]
    elsewhere = Seat.as_gm()
    add(elsewhere, data)
    assert sorted(herbs(elsewhere, "gm_notes", "hidden")) == sorted(herbs(gm, "gm_notes", "hidden"))


def test_a_players_list_neither_holds_nor_betrays_secrets(gm, player):
    save_herb(gm.member, name="Moonbell", kind="special", hidden=True)
    save_herb(gm.member, name="Rue", kind="mending", gm_notes="Cursed")
    assert player.get("herbs/csv/").content.decode().splitlines()[1:] == ['"Rue","Mending","","","",""']
    assert "4 new herbs." in preview(player, CLEAN).text
    assert ImportPreview("Name,Type,Hidden\nSage,Mending,yes", player.member).faulty


def test_a_ruleset_without_poisons_keeps_the_poisons_name(db):
    gm = Seat.as_gm("battleaxe")
    add(gm, CLEAN)
    assert Herb.objects.get(name="Snakewort").poison == "Deathly Adder Venom"


def test_the_command_prints_what_it_read_and_a_dry_run_saves_nothing(gm):
    call_command("import_herbs", FILE, campaign=gm.campaign.pk, dry_run=True, stdout=(printed := StringIO()))
    assert "Snakewort: antitoxin for Deathly Adder Venom, Heath, summer" in printed.getvalue()
    assert not Herb.objects.exists()
    call_command("import_herbs", FILE, campaign=gm.campaign.pk, stdout=printed)
    assert herbs(gm) == HERBS


def test_the_command_saves_nothing_if_a_row_is_bad(gm, tmp_path):
    (tmp_path / "herbs.csv").write_text(CLEAN + ",Tasty", encoding="utf-8")
    with pytest.raises(CommandError, match="Row 6: It has no Name"):
        call_command("import_herbs", tmp_path / "herbs.csv", campaign=gm.campaign.pk, stdout=StringIO())
    assert not Herb.objects.exists()
    with pytest.raises(CommandError, match="no campaign"):
        call_command("import_herbs", FILE, campaign="9" * 30)
