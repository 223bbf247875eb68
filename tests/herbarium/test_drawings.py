import re
from xml.etree import ElementTree

import pytest

from characters.emblem import emblem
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
