import re
from types import SimpleNamespace

import pytest

from campaign.dice import TypedDice
from campaign.journal.models import Entry
from campaign.time.clock import DAY, HOUR
from health.passing_time import pass_span
from herbarium.models import Area, Infection, Visit
from tests.archive.story import exported, imported
from tests.chronicle.correction import correct
from tests.journal.desk import add_herb, change, found, links_on, now, path_of, press, write
from tests.seat import Seat


def add_place(gm, name="Mirkfen", **values):
    gm.do("add_area", name=name, **{"environment": "Marsh", "vegetation": "lush"} | values)
    return Area.objects.get(name=name, campaign=gm.campaign)


def test_a_place_is_one_page_however_it_was_begun(gm, player):
    fen, inn = add_place(gm), write(player, "Eel Inn", "In [[Mirkfen]].", kind="place")
    change(gm, fen.page, text="Wet and wide.", gm_notes="A troll.")
    gm.edit("edit_area", area=inn.area, within=fen, safety="haven")
    assert links_on(player, inn) == [("Mirkfen", fen.get_absolute_url())]
    assert found(player, "wide") == ["Mirkfen"]
    page = player.page(path_of(fen))
    assert "Wet and wide." in page and "lush vegetation" in page and "Eel Inn" in page and "troll" not in page
    assert player.get(f"areas/{fen.pk}/").url == fen.get_absolute_url()
    assert "inside itself" in gm.refused("edit_area", **gm.filled("edit_area", area=fen, within=inn.area))


def test_the_page_and_the_place_share_their_name_and_their_bin(gm):
    fen = add_place(gm, here=True)
    adding = gm.latest
    change(gm, fen.page, name="Blackfen")
    correct(gm, adding, vegetation="scarce")
    assert (now(fen).name, now(fen.page).name, now(fen).vegetation) == ("Blackfen", "Blackfen", "scarce")
    press(gm, fen.page, "bin")
    assert "No places yet" in gm.page("areas/") and "Blackfen" not in gm.page("do/forage/")
    press(gm, fen.page, "unbin")
    assert "Blackfen" in gm.page("do/forage/")


def test_undoing_a_new_place_takes_its_page_unless_that_is_written(gm):
    add_place(gm)
    gm.undo(adding := gm.latest)
    assert not Entry.objects.exists()
    gm.redo(adding)
    change(gm, Entry.objects.get(), text="Wet.")
    gm.undo(adding)
    assert Area.objects.visible_to(gm.member).get().page.text == "Wet."


def test_undoing_a_new_place_keeps_its_comments(gm, player):
    page, adding = add_place(gm).page, gm.latest
    player.send(f"texts/entry/{page.pk}/comment/", text="Mind the eels")
    gm.undo(adding)
    assert "Mind the eels" in player.page(path_of(page))


def test_arriving_sets_the_scene_and_undo_takes_it_all_back(gm, player):
    add_place(gm, "Eelbank", here=True, safety="haven")
    arrival = gm.do("arrive", area=add_place(gm, safety="unsafe"))
    assert (gm.campaign.scene, Visit.objects.count()) == ("unsafe", 2)
    assert ">Mirkfen</a>" in player.page().partition("</h1>")[0]
    gm.undo(arrival)
    assert (gm.campaign.scene, Visit.objects.get().area.name) == ("haven", "Eelbank")


def test_players_do_not_learn_the_name_of_a_secret_place(gm, player, ann):
    lair = add_place(gm, "Lair", environment="Lava", hidden=True, here=True)
    gm.do("forage", by=ann, area=lair, kind="mending", dice="10")
    pages = "".join(player.page(path) for path in ("", "areas/", "do/forage/", "chronicle/", "herbs/here/"))
    assert "an unknown place" in pages and not re.search(
        "Lair|(?i:lava)", pages + player.page("environments/")
    )
    change(gm, lair.page, visibility="everyone")
    assert "Lair" in player.page("do/forage/")


def test_an_infected_place_calls_for_secret_saves_on_entering_and_each_day(gm, player, ann):
    fen = add_place(gm, disease="bog_fever")
    gm.do("arrive", area=fen, dice="90")
    assert "Bog Fever" in gm.told() and player.told() == "The party comes to Mirkfen."
    gm.rest("23h")
    assert not gm.latest.faces
    gm.rest("2h", dice="10")
    assert [bout.key for bout in gm.patient("Ann").bouts] == ["bog_fever"]
    assert "takes hold of Ann" in player.told() and "TSR" not in player.told()
    assert Infection.objects.get().left == DAY - HOUR
    gm.do("arrive", area=add_place(gm, "Eelbank"))
    assert not Infection.objects.exists()


@pytest.mark.parametrize("pieces", [["3d"], ["1d", "2d"], ["7h", "17h", "25h", "23h"]])
def test_a_stay_in_an_infected_place_equals_its_pieces(gm, ann, pieces):
    gm.do("arrive", area=add_place(gm, disease="bog_fever"), dice="90")
    start, saves = gm.campaign.clock, []
    for piece in pieces:
        hours = int(piece[:-1]) * (24 if piece[-1] == "d" else 1)
        due = (gm.campaign.clock - start + hours * HOUR) // DAY - len(saves)
        saves += gm.rest(piece, dice="90 " * due).lines.filter(secret=True).values_list("at", flat=True)
    assert saves == [start + DAY, start + 2 * DAY, start + 3 * DAY]


def test_nothing_that_a_player_opens_betrays_an_infected_place(gm, player, ann):
    def seen():
        rest = {"time": "5d", "activity": "rest"}
        pages = [player.page(path) for path in ("outlook/", "areas/", path_of(fen), "calendar/")]
        pages += [player.page("do/rest/", **rest), player.send("outlook/preview/rest/", **rest).text]
        return [re.sub(r'value="[^"]*"', "", page) for page in pages]

    gm.edit("house_rules", players_move_clock=True)
    gm.do("damage", who=ann, hp=30)
    fen = add_place(gm, here=True)
    before = seen()
    Area.objects.update(disease="bog_fever")
    Infection.objects.create(campaign=gm.campaign, disease="bog_fever")
    assert seen() == before
    copy = imported(exported(player))
    assert (copy.party.all(Area)[0].disease, copy.party.all(Infection)) == ("", [])
    assert imported(exported(gm)).party.all(Infection)[0].disease == "bog_fever"


def test_under_battleaxe_the_gm_alone_is_reminded_of_a_disease(db):
    gm = Seat.as_gm("battleaxe")
    gm.do("new_character", name="Ida", height="170 cm")
    add_place(gm, disease="the ague", here=True)
    gm.rest("1d")
    assert "Ida may catch the ague" in gm.told() and "ague" not in gm.invite().page("chronicle/")


def test_a_special_herb_grows_in_its_one_place(gm, player):
    fen, moss = add_place(gm), add_place(gm, "Moss")
    herb = add_herb(gm, "Moonwort", kind="special", environment="Marsh", only_in=fen.pk)
    assert ["Moonwort" in player.page(path_of(place)) for place in (fen, moss)] == [True, False]
    assert "Mirkfen" in player.page(path_of(change(player, herb, description="Pale.")))


def test_a_player_who_moves_the_clock_is_never_asked_for_a_die_that_would_betray_it(gm, ann):
    gm.do("arrive", area=add_place(gm, disease="bog_fever"), dice="90")
    party, dice = gm.party, TypedDice([], by_gm=False)
    dice.chance = SimpleNamespace(randint=lambda least, most: 10)
    pass_span(party, 4 * DAY, lambda _: "rest", dice)
    assert party.characters[0].patient.exhaustion


def test_only_a_party_that_is_nowhere_goes_to_a_new_place_unasked(gm, player):
    gm.edit("add_area", name="Ford")
    gm.edit("add_area", name="Mirkfen", disease="bog_fever", terrain="rough")
    assert Area.objects.get(here=True).name == "Ford"
    assert all(words in gm.page("areas/") for words in ("Rough ground", "Infected"))
    assert "Infected" not in player.page("areas/")
