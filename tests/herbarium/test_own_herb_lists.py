"""Lists as groups keep them, with their own columns and words."""

from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from herbarium.lists.preview import ImportPreview, type_key
from herbarium.models import Area, Environment, Herb
from tests.archive.story import exported, imported
from tests.herbarium.test_herb_lists import add, herbs, preview
from tests.journal.desk import Sheet
from tests.seat import Seat, complaints

LISTS = Path(__file__).parent / "herb_lists"


def sample(name):
    return (LISTS / f"{name}.csv").read_bytes()


def read(text):
    return [line.values for line in ImportPreview(text, None).new]


def test_with_no_type_a_herb_has_no_effect_until_it_is_given_a_kind(gm, ann):
    add(gm, sample("no-type"))
    assert herbs(gm)[0] == ("Marsh reed", "", "Bog", "", "", "**Cost:** 6\n\n**Rarity:** 3")
    reed = Herb.objects.get(name="Marsh reed")
    assert "Marsh reed" not in gm.page("do/add_dose/", who=ann)
    assert "do/forage/" not in gm.page(f"herbs/{reed.pk}/").partition("<main")[2]
    assert herbs(imported(exported(gm))) == herbs(gm)
    Sheet(gm, f"herbs/{reed.pk}/edit/").save(description="Tall")
    Sheet(gm, f"herbs/{reed.pk}/edit/").save(kind="clotting")
    assert "Marsh reed (clotting)" in gm.page("do/add_dose/", who=ann)


def test_the_command_takes_the_guesses_and_keeps_the_groups_own_types(gm):
    call_command("import_herbs", LISTS / "own-types.csv", campaign=gm.campaign.pk, stdout=StringIO())
    knitleaf, greycap = herbs(gm)
    text = "**type:** Bone repair\n\n**cost:** 3sp\n\n**effect:** Sets a break in a week."
    assert knitleaf == ("Knitleaf", "mending", "Forest", "", "", text)
    assert greycap[:3] == ("Greycap", "", "Cave")


def test_answers_replace_the_guesses(gm):
    assert type_key("Poison") in preview(gm, sample("own-types")).text
    answers = {type_key("Poison"): "special", "column_4": "gm_notes", "column_3": "left_out"}
    assert add(gm, sample("own-types"), again="", **answers).status_code == 200
    assert "Only one column" in complaints(add(gm, sample("own-types"), column_1="name"))
    assert not Herb.objects.exists()
    add(gm, sample("own-types"), **answers)
    assert herbs(gm, "gm_notes")[1][1:] == (
        "special",
        "Cave",
        "",
        "",
        "**type:** Poison",
        "**effect:** Brings sleep.",
    )


def test_rows_of_one_name_are_one_herb_that_grows_in_all_their_places(gm):
    add(gm, sample("row-per-region"))
    herb = Herb.objects.get()
    assert herb.description == "Sets a break.\n\n**Region:** North\n\n**Region:** South"
    gm.edit("add_area", name="Downs", environment="Hills")
    hills = Environment.objects.get(name="Hills")
    party = gm.party
    assert "wrong environment" not in dict(party.all(Area)[0].modifiers("mending", party.all(Herb)[0]))
    assert "Knitleaf" in gm.page("herbs/", environment=hills.pk)
    assert gm.page("herbs/chart/").count(">Knitleaf<") == 2
    gm.send(f"environments/{hills.pk}/", name="Uplands")
    add(elsewhere := Seat.as_gm(), gm.get("herbs/csv/").content)
    assert Herb.objects.get(campaign=elsewhere.campaign).places == "Forest, Uplands"


def test_an_unknown_column_is_kept_under_its_heading(gm):
    add(gm, sample("unread-columns"))
    text = "**Cost:** 3sp\n\n**Effect:** Sets a break in a week."
    assert herbs(gm) == [("Knitleaf", "mending", "Forest", "", "", text)]


@pytest.mark.parametrize(
    "text",
    [
        "Rue\nSage",
        "Our herbs\n\nName\nRue\nSage",
        "Rue,Mending\nSage,Clotting",
        "Nom;Prix\nRue;3\nSage;4",
        "#,Herb Name,Latin name\n1,Rue,Ruta\n2,Sage,Salvia",
        "Plants;Cost (gp, sp)\nRue;1,5\nSage;2",
        "| Ingredient | DC |\n|---|---|\n| Rue | 10 |\n| Sage | 12 |",
    ],
)
def test_a_list_needs_only_a_column_of_names(text):
    assert [herb["name"] for herb in read(text)] == ["Rue", "Sage"]


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("Rue,Poultice,Bog,Spring/Summer,,", ["**Type:** Poultice", "**Season:** Spring/Summer"]),
        ("Rue,Antitoxin,Bog,,Hemlock,", ["**Type:** Antitoxin", "**Poison:** Hemlock"]),
        ("Rue,Mending,Bog (north side),,Mild,", ["Bog (north side)", "**Poison:** Mild"]),
        ("Rue,Mending,,,,Bitter, and blue,,7", ["Bitter, and blue, 7"]),
        (
            "Rue,Mending,,Fall,,Tall\nrue,Clotting,,Winter,,Short",
            ["Tall", "Short", "Clotting", "Fall", "Winter"],
        ),
    ],
)
def test_what_fits_no_field_stays_in_the_text(gm, rows, kept):
    add(gm, f"Name,Type,Environment,Season,Poison,Notes\n{rows}")
    assert [text for text in kept if text not in Herb.objects.get().description] == []


@pytest.mark.parametrize(
    "heading",
    [
        "DM Notes",
        "Secret",
        "Hidden effect",
        "Notes (GM)",
        "gm_only",
        "Geheimnis",
        "🤫",
        "G.M. info",
        "KeeperNotes",
        "Not for players",
    ],
)
def test_a_column_that_looks_secret_goes_to_the_gms_notes(heading):
    (herb,) = read(f"Name,{heading},Cost\nRue,Cursed by, the witch,3")
    assert (herb["description"], herb["hidden"]) == ("", False)
    assert "Cursed by" in herb["gm_notes"] and "the witch" in herb["gm_notes"]


@pytest.mark.parametrize(
    "text", ["Secret?\nRue,yes\nSage,no", "Known\nRue,no\nSage,yes", "Visibility\nRue,GM\nSage,All"]
)
def test_a_column_can_hide_a_herb(text):
    assert [herb["hidden"] for herb in read(f"Name,{text}")] == [True, False]


def test_hundreds_of_rows_whose_type_is_the_preparation(gm):
    rows = (f"Herb {n},{('Brew', 'Poultice', 'Chew')[n % 3]},Mending,Bog,,spare" for n in range(400))
    found = read("\n".join(["Name,Type,Use,Terrain,", *rows]))
    assert (len(found), {herb["kind"] for herb in found}) == (400, {"mending"})
    assert found[0]["description"] == "**Type:** Brew\n\nspare"


def test_a_stray_comma_uncovers_nothing_even_where_cells_are_empty():
    rue, sage = read("Name,GM notes,Habitat\nRue,Odo grows it, for murder,\nSage,Safe,Bog")
    assert (rue["environment"], rue["description"], sage["environment"]) == ("", "", "Bog")
    assert "for murder" in rue["gm_notes"]
    assert read("Name,Notes,Season,Hidden\nRue,Bitter, blue,,Yes")[0]["hidden"]
    assert read("Name,GM notes,Habitat\nRue,Bad,Fen,\nSage,Safe,Bog,")[0]["environment"] == "Fen"
