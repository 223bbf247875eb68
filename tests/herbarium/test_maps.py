from io import BytesIO

import pytest
from PIL import Image

from herbarium.maps.distance import suggested_km
from herbarium.merge_herbs import merge
from herbarium.models import Map, Pin
from tests.archive.story import exported, imported, tables_in
from tests.herbarium.test_places import add_place
from tests.journal.desk import add_herb, change, path_of, write
from tests.pictures.files import picture_bytes, upload
from tests.seat import complaints


def hang(seat, place, size=(400, 200), **values):
    sent = {"picture": upload(picture_bytes(size))} | values
    return seat.client.post(f"{seat.url}areas/{place.pk}/map/edit/", sent)


def pin(seat, place, name, x=50, y=50, **values):
    return seat.send(f"areas/{place.pk}/map/", name=name, x=x, y=y, **values)


def shown_map(seat, place):
    return seat.get(f"areas/{place.pk}/map/").context["shown_map"]


def picture_paths(map_):
    return [
        f"pictures/{pk}/" for pk in (map_.picture_id, *map_.sharp_pieces.values_list("picture", flat=True))
    ]


def names(marks):
    return [mark.pin.topic.name for mark in marks]


@pytest.fixture
def vale(gm):
    hang(gm, vale := add_place(gm, "Vale"), km_across=100)
    return vale


def test_a_player_gets_no_pin_that_is_secret_or_leads_to_a_secret(gm, player, vale):
    write(gm, "Plot", visibility="gm"), write(gm, "Odo"), write(gm, "Mill")
    pin(gm, vale, "plot"), pin(gm, vale, "Odo", secret=True), pin(player, vale, "Mill")
    assert (names(shown_map(gm, vale).marks), names(shown_map(player, vale).marks)) == (
        ["Mill", "Odo", "Plot"],
        ["Mill"],
    )
    assert complaints(pin(player, vale, "Plot")) == complaints(pin(player, vale, "Nothing")) != ""
    for secret in Pin.objects.exclude(topic__name="Mill"):
        player.send(f"areas/{vale.pk}/map/", remove=secret.pk)
    pin(gm, vale, "Odo", x=10)
    assert (Pin.objects.count(), Pin.objects.get(secret=True).x) == (3, 1000)
    for seat, kept in ((gm, 3), (player, 1)):
        assert Pin.objects.visible_to(imported(exported(seat)).member).count() == kept


def test_a_map_is_seen_and_linked_only_with_its_place(gm, player, vale):
    hang(gm, keep := add_place(gm, "Keep"))
    pin(gm, vale, "Keep")
    assert shown_map(player, vale).marks[0].further_map == keep.map.get_absolute_url()
    change(gm, keep.page, visibility="gm")
    paths = [path_of(keep.map), f"pictures/{keep.map.picture_id}/", f"pictures/{keep.map.picture_id}/small/"]
    assert {player.get(path).status_code for path in paths} == {404} and not shown_map(player, vale).marks


def test_the_way_follows_the_party_and_undo(gm, player, vale):
    fen, ford = add_place(gm, "Fen", here=True), add_place(gm, "Ford")
    pin(gm, vale, "Fen"), pin(gm, vale, "Ford")
    add_place(gm, "Hut", within=fen, here=True)
    arrival = gm.do("arrive", area=ford)
    assert names(shown_map(player, vale).way) == ["Fen", "Ford"]
    gm.undo(arrival)
    seen = shown_map(player, vale)
    assert names(seen.way) == names(mark for mark in seen.marks if mark.is_here) == ["Fen"]
    assert vale.map.get_absolute_url() in player.page(path_of(fen))


def test_two_pins_on_a_map_with_a_scale_suggest_a_distance(gm, player, vale):
    fen, ford = add_place(gm, "Fen"), add_place(gm, "Ford")
    pin(gm, vale, "Fen", 10, 10), pin(gm, vale, "Ford", 40, 90, secret=True)
    hut = add_place(gm, "Hut", within=fen)
    assert [suggested_km(gm.member, hut, end) for end in (ford, fen, vale)] == [50, None, None]
    assert suggested_km(player.member, fen, ford) is None
    gm.send(f"areas/{vale.pk}/map/edit/", km_across="")
    assert suggested_km(gm.member, fen, ford) is None


def test_a_new_picture_keeps_the_pins_and_only_a_gm_replaces_anothers(gm, player, vale):
    pin(gm, vale, "Cave", new=True, secret=True)
    assert hang(player, vale).status_code == 403
    hang(gm, vale, (6000, 30))
    assert (Map.objects.get().width, Pin.objects.get().topic.entry.visibility) == (6000, "gm")


def test_a_png_past_the_usual_limit_is_kept_sharp_in_pieces_that_share_its_gate(gm, player, vale):
    hang(gm, vale, (6000, 3000))
    paths = picture_paths(Map.objects.get())
    overview, *pieces = (Image.open(BytesIO(player.get(path).content)).size for path in paths)
    assert (overview, sum(across * down for across, down in pieces)) == ((2000, 1000), 6000 * 3000)
    change(gm, vale.page, visibility="gm")
    assert {player.get(path).status_code for path in paths} == {404}


def put_back(gm, place, **what):
    return gm.send(f"areas/{place.pk}/map/history/", **what)


def former_pins(gm, place):
    return gm.get(f"areas/{place.pk}/map/history/").context["page"].rows


def spots():
    return sorted(Pin.objects.values_list("topic__name", "x", "y", "secret"))


@pytest.mark.parametrize("slip", ["move", "pin again", "lead elsewhere", "remove"])
def test_a_gm_puts_back_a_pin_after_anyones_slip(gm, player, vale, slip):
    write(gm, "Odo"), write(gm, "Mill"), pin(gm, vale, "Odo", 10, 20)
    before, pk = spots(), Pin.objects.get().pk
    query, sent = {
        "move": (pk, {"name": "Odo", "x": 1, "y": 1}),
        "pin again": ("", {"name": "Odo", "x": 50, "y": 50}),
        "lead elsewhere": (pk, {"name": "Mill", "x": 10, "y": 20}),
        "remove": (pk, {"remove": pk}),
    }[slip]
    player.send(f"areas/{vale.pk}/map/?pin={query}", **sent)
    assert spots() != before and "A GM can put it back" in player.page(path_of(vale.map))
    [former] = former_pins(gm, vale)
    assert (former.changed_by, former.removed) == (player.member, slip == "remove")
    put_back(gm, vale, pin=former.pk)
    assert spots() == before
    assert len(former_pins(gm, vale)) == (slip != "remove")


def test_a_maps_history_gives_no_secret_away(gm, player, vale):
    write(gm, "Odo"), write(player, "Diary", visibility="private")
    pin(player, vale, "Diary", 1), pin(player, vale, "Diary", 2)
    pin(gm, vale, "Odo", 10), pin(gm, vale, "Odo", 20, secret=True)
    [former] = former_pins(gm, vale)
    put_back(gm, vale, pin=former.pk)
    assert spots() == [("Diary", 200, 5000, False), ("Odo", 1000, 5000, True)]
    kept = [len(tables_in(exported(seat)).get("herbarium.formerpin", [])) for seat in (gm, player)]
    assert kept == [1, 0]


def test_a_pin_that_was_secret_when_removed_comes_back_secret_at_any_earlier_spot(gm, vale):
    pin(gm, vale, "Cave", 10, new=True), pin(gm, vale, "Cave", 20, secret=True)
    gm.send(f"areas/{vale.pk}/map/", remove=Pin.objects.get().pk)
    put_back(gm, vale, pin=former_pins(gm, vale)[-1].pk)
    assert spots() == [("Cave", 1000, 5000, True)]


@pytest.mark.parametrize("slip", ["replace", "remove"])
def test_a_picture_that_is_taken_down_is_kept_for_gms_alone_and_outlasts_an_export(gm, player, vale, slip):
    hang(gm, vale, (2500, 10), km_across=100), pin(gm, vale, "Cave", new=True)
    paths = picture_paths(Map.objects.get())
    hang(gm, vale, km_across=100) if slip == "replace" else gm.send(f"areas/{vale.pk}/map/edit/", remove=1)
    assert [{seat.get(path).status_code for path in paths} for seat in (gm, player)] == [{200}, {404}]
    assert len(tables_in(exported(player)).get("pictures.picture", [])) == (slip == "replace")
    copy = imported(exported(gm))
    kept = Map.objects.kept_for(copy.member).get()
    what = {"picture": kept.former_pictures.latest("pk").pk} if slip == "replace" else {"unbin": 1}
    put_back(copy, kept.area, **what)
    back = shown_map(copy, kept.area)
    assert (back.map.width, back.map.km_across, names(back.marks)) == (2500, 100, ["Cave"])
    assert len(picture_paths(back.map)) == len(paths) > 1


def test_a_new_map_does_not_bring_out_the_pins_of_a_removed_one(gm, player, vale):
    pin(gm, vale, "Cave", new=True)
    gm.send(f"areas/{vale.pk}/map/edit/", remove=1)
    hang(player, vale)
    assert not shown_map(player, vale).marks
    assert [former.topic.name for former in former_pins(gm, vale)] == ["Cave"]


def test_a_merged_herb_hands_on_its_pins_as_secret_as_they_were(gm, player, vale):
    kept, twin, hidden = add_herb(gm, "Reed"), add_herb(gm, "Rede"), add_herb(gm, "Read", hidden=True)
    pin(gm, vale, "Rede"), pin(gm, vale, "Read", x=10)
    merge(gm.member, twin.pk, kept.pk), merge(gm.member, hidden.pk, kept.pk)
    assert [names(shown_map(seat, vale).marks) for seat in (gm, player)] == [["Reed", "Reed"], ["Reed"]]


def test_a_merged_herb_hands_on_its_removed_pins_too(gm, player, vale):
    kept, twin, hidden = add_herb(gm, "Reed"), add_herb(gm, "Rede"), add_herb(gm, "Read", hidden=True)
    pin(gm, vale, "Rede"), pin(gm, vale, "Read", x=10)
    for one in Pin.objects.order_by("pk"):
        gm.send(f"areas/{vale.pk}/map/", remove=one.pk)
    merge(gm.member, twin.pk, kept.pk), merge(gm.member, hidden.pk, kept.pk)
    assert [(one.topic.name, one.secret) for one in former_pins(gm, vale)] == [
        ("Reed", True),
        ("Reed", False),
    ]
