import pytest

from campaign.refusal import Refusal
from characters.models import Item
from herbarium.merge_herbs import merge
from herbarium.models.dose import bundles
from herbarium.topics import save_herb


def packed(character):
    return {item.name: item.count for item in character.items}


def test_an_item_is_handed_over_and_joins_its_stack(player, ann, bo):
    player.do("add_item", who=ann, supply="bandage", count=3)
    player.do("give_item", who=ann, item=player.character("Ann").items[0], to=bo, count=2)
    assert packed(player.character("Ann")) == {"Bandage": 1}
    assert packed(player.character("Bo"))["Bandage"] == 4


def test_nobody_gives_more_than_they_have(other_player, ann, bo):
    assert "only 2" in other_player.refused("give_item", who=bo, item=bo.items[1], to=ann, count=3)


def test_a_gift_is_in_the_way_of_undoing_what_it_gave(gm, ann, bo):
    packing = gm.do("add_dose", who=ann, kind="mending", count=1)
    gm.do("give_dose", who=ann, dose=gm.character("Ann").doses[0], to=bo, count=1)
    assert "Rewind" in gm.undo(packing).text


def test_a_dose_keeps_its_date_when_handed_over(gm, ann, bo):
    gm.do("add_dose", who=ann, kind="mending", count=2, age="6d")
    dose = gm.character("Ann").doses[0]
    gm.do("give_dose", who=ann, dose=dose, to=bo, count=1)
    assert [one.wilts_in for one in gm.character("Bo").doses] == [dose.wilts_in]


def test_a_counter_goes_up_and_down_within_its_bounds(player, ann):
    player.do("add_counter", who=ann, name="Magic Points", value=1, most=2)
    counter = player.character("Ann").counters[0]
    player.do("count", who=ann, counter=counter, by=1)
    assert "0 to 2" in player.refused("count", who=ann, counter=counter, by=1)
    assert player.character("Ann").counters[0].value == 2


def test_a_character_is_handed_to_another_player(player, other_player, ann):
    player.send(f"characters/{ann.pk}/hand-over/", owner=other_player.member)
    other_player.do("damage", who=ann, hp=1)
    assert "not yours" in player.refused("damage", who=ann, hp=1)


def test_nobody_helps_themselves_to_anothers_character(other_player, ann):
    response = other_player.send(f"characters/{ann.pk}/hand-over/", owner=other_player.member)
    assert response.status_code == 403


def test_names_stay_text(player):
    player.do("new_character", name="<b>Ann</b>", body=50)
    pages = [player.get(path).text for path in ("", "characters/", "chronicle/", "do/damage/")]
    assert all("&lt;b&gt;Ann" in page and "<b>Ann" not in page for page in pages)


def test_counting_arrows_does_not_push_the_fight_off_the_table(player, ann):
    player.do("add_counter", who=ann, name="Arrows", value=20)
    player.do("count", who=ann, counter=player.character("Ann").counters[0], by=-1)
    assert "20 → 19" not in player.page()
    assert "20 → 19" in player.page("chronicle/")


@pytest.mark.parametrize(
    ("name", "uses"),
    [("Healer's Kit", 6), ("healers kits", 6), ("Healer’s kit use", 2), ("Tinker's kit", 0)],
)
def test_a_kit_typed_by_name_is_a_kit(player, ann, name, uses):
    player.do("add_item", who=ann, name=name, count=2)
    assert player.character("Ann").carries("kit") == uses


def test_an_item_renamed_to_a_supply_becomes_one(player, ann):
    player.do("add_item", who=ann, name="Satchel", count=1)
    player.edit("edit_item", who=ann, item=player.character("Ann").items[0], name="Healer's Kit")
    assert packed(player.character("Ann")) == {"Healer’s Kit use": 3}


@pytest.mark.parametrize("slug", ["add_dose", "add_item"])
def test_a_known_herb_typed_by_name_is_a_dose_of_it(gm, player, ann, slug):
    herb = save_herb(gm.member, name="Knitreed", kind="mending")
    save_herb(gm.member, name="Moonbell", kind="special", hidden=True)
    player.edit(slug, who=ann, name="knitreed", count=2)
    player.edit(slug, who=ann, name="Moonbell")
    doses = player.character("Ann").doses
    assert [(dose.kind, dose.name) for dose in doses if dose.herb_id] == [("mending", herb.name)] * 2


def test_antitoxins_for_two_poisons_of_one_name_stay_apart(gm, ann):
    for poison in ("adder", "mandrake"):
        gm.do("add_dose", who=ann, kind="antitoxin", poison=poison, count=1)
    doses = gm.character("Ann").doses
    for dose in doses:
        dose.poison_name = "an unknown poison"
    assert [count for _, count in bundles(doses)] == [1, 1]


def test_antitoxins_for_different_poisons_are_not_merged(gm):
    bane, wort = (
        save_herb(gm.member, name=key, kind="antitoxin", poison=key) for key in ("adder", "mandrake")
    )
    with pytest.raises(Refusal, match="different poisons"):
        merge(gm.member, bane.pk, wort.pk)


def test_a_kit_that_was_stored_as_an_ordinary_thing_is_opened_when_it_is_needed(gm, ann):
    Item.objects.create(character=ann, name="Healer's Kit", count=2)
    assert gm.character("Ann").carries("kit") == 6
    for left in (2, 1):
        gm.do("bleed", who=ann, rate=1)
        gm.do("stanch", who=ann, by=ann, dice="90", **{"with": "kit"})
        assert packed(gm.character("Ann")) == {"Healer's Kit": 1, "Healer’s Kit use": left}
