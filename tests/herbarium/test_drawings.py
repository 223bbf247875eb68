import csv
import re
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

from campaign.pictures.ink import Sketch
from characters.charges import FOE_CHARGES, named_charge
from characters.emblem import emblem
from health.darkmaster import tables
from herbarium.drawing.plant import Plant
from herbarium.drawing.plate import HABITS, plate
from herbarium.drawing.species import BLOOMS, HABITATS, Species
from herbarium.models import Herb
from herbarium.topics import save_herb
from tests.journal.desk import change


@pytest.mark.parametrize("habit", HABITS)
def test_plates_are_small_sound_and_each_its_own(habit):
    kinds = [*BLOOMS, ""]
    plates = [plate(Species(seed, kinds[seed], place, habit)) for seed, place in enumerate(HABITATS)]
    assert len(set(plates)) == len(plates)
    assert plate(Species(0, kinds[0], "water", habit)) == plates[0]
    for svg in plates:
        defined = {one.get("id") for one in ElementTree.fromstring(svg).iter()}
        assert set(re.findall(r"#(s\d+)", svg)) <= defined
        assert len(svg) < 50_000


def test_emblems_differ():
    assert len({emblem(f"Orc {number}") for number in range(30)}) == 30


def test_foes_of_one_kind_share_an_emblem_that_no_hero_has(gm):
    gm.do("add_foes", name="Orc", count=2, hp=5)
    gm.do("add_foes", name="Wolf", count=1, hp=5)
    gm.do("next_round", count=1)
    first, second, wolf = (gm.client.get(url).text for url in re.findall(r'[^"]+/emblem.svg', gm.page()))
    assert first == second
    assert first not in (wolf, emblem("Orc"), emblem("Orc 1"))


def test_a_name_that_says_what_the_plant_is_decides_its_habit():
    habits = [Species.of(name, 0, "", "Desert").habit for name in ("Stillmoss", "Knitreed", "Ghost Cap")]
    assert habits == ["moss", "reed", "fungus"]


def test_a_drawing_outlasts_a_rename_and_secret_edits_and_changes_when_asked(gm, player):
    herb = save_herb(gm.member, name="Allheal", kind="mending", environment="Marsh")
    address, first = herb.drawing_url, player.client.get(herb.drawing_url)
    assert address in player.page("herbs/")
    assert first["Content-Type"] == "image/svg+xml"
    assert {"private", "immutable"} <= set(first["Cache-Control"].split(", "))
    save_herb(gm.member, herb, name="Heal-all", gm_notes="It is cursed.")
    assert Herb.objects.get().drawing_url == address
    assert player.client.get(address).content == first.content
    change(player, herb, redraw=True)
    assert Herb.objects.get().drawing_url != address
    assert player.client.get(address)["Cache-Control"] == "no-store"
    assert player.client.get(address).content != first.content


def test_a_hidden_herb_or_character_has_no_drawing_for_players(gm, player):
    herb = save_herb(gm.member, name="Allheal", kind="mending", hidden=True)
    gm.do("new_character", name="Spy", body=50, hidden=True)
    for address in (herb.drawing_url, f"{gm.character('Spy').get_absolute_url()}emblem.svg"):
        assert [seat.client.get(address).status_code for seat in (gm, player)] == [200, 404]


def test_a_foes_emblem_shows_what_its_name_says():
    with (Path(tables.__file__).parent / "creatures.csv").open() as file:
        stock = {row["name"]: named_charge(row["name"]) for row in csv.DictReader(file)}
    assert set(stock.values()) <= set(FOE_CHARGES)
    assert [stock[name] for name in ("Wolf", "Giant Eagle", "Lesser Giant")] == ["wolf", "bird", "mace"]
    assert [name for name, charge in stock.items() if charge == "bat"] == ["Fellwing"]
    assert [named_charge(name) for name in ("Werewolf 2", "Viking", "Standard-bearer")] == ["wolf", "", ""]


def test_toadstools_stand_in_groups_of_many_shapes():
    def shape(seed):
        plant = Plant(Sketch(chance := Random(seed)), *Species(seed, "", "cave", "fungus").colours(chance))
        HABITS["fungus"](plant)
        extent = plant.on.box[1]
        return sum(mark.startswith("<use") for mark in plant.on.marks), round(extent.real / extent.imag, 1)

    assert len(set(map(shape, range(20)))) >= 15
