"""Nobody's slip loses another's picture, and one that is taken down is out of players' reach."""

import pytest

from campaign.journal.models import Revision
from campaign.pictures.models import Picture, picture_url
from characters.models import FormerPortrait
from herbarium.models import FormerPicture, Map
from tests.archive.story import exported, imported, tables_in
from tests.herbarium.test_maps import hang
from tests.herbarium.test_places import add_place
from tests.journal.desk import add_herb, change, editor, now, press
from tests.pictures.files import upload
from tests.pictures.test_pictures import send_portrait


def portrait_page(character):
    return f"characters/{character.pk}/portrait/"


def formers(seat, character):
    return list(seat.get(portrait_page(character)).context["formers"])


def opens(seat, picture_id):
    return seat.client.get(picture_url(seat.campaign.pk, picture_id)).status_code == 200


@pytest.mark.parametrize("slip", ["replace", "remove"])
def test_a_player_puts_back_the_portrait_that_a_gm_took_down(gm, player, ann, slip):
    send_portrait(player, ann)
    own = now(ann).portrait_id
    for _ in range(2):
        send_portrait(gm, ann) if slip == "replace" else gm.send(portrait_page(ann), remove=True)
    [former] = formers(player, ann)
    for _ in range(2):
        player.send(portrait_page(ann), back=former.pk)
    assert (now(ann).portrait_id, formers(player, ann)) == (own, [])


def test_a_gms_portrait_that_a_player_took_down_is_kept_for_gms_and_outlasts_an_export(gm, player, ann):
    send_portrait(gm, ann)
    player.send(portrait_page(ann), remove=True)
    [former] = formers(gm, ann)
    player.send(portrait_page(ann), back=former.pk)
    assert (now(ann).portrait_id, formers(player, ann)) == (None, [])
    assert [opens(seat, former.picture_id) for seat in (gm, player)] == [True, False]
    assert not tables_in(exported(player)).get("pictures.picture")
    copy = imported(exported(gm))
    twin = copy.character("Ann")
    copy.send(portrait_page(twin), back=formers(copy, twin)[0].pk)
    assert opens(copy, now(twin).portrait_id)


def test_only_the_latest_earlier_pictures_are_kept(gm, player, ann, monkeypatch):
    monkeypatch.setattr("characters.portraits.MOST_FORMER", 1)
    monkeypatch.setattr("herbarium.maps.history.MOST_FORMER", 1)
    vale = add_place(gm, "Vale")
    for seat, width in ((gm, 2500), (player, 30), (gm, 40)):
        send_portrait(seat, ann), hang(gm, vale, (width, 10))
    assert (FormerPicture.objects.get().width, Map.objects.get().width) == (30, 40)
    assert FormerPortrait.objects.get().picture.uploader == player.member
    assert Picture.objects.count() == 4


def test_a_herbs_picture_comes_back_from_its_history_unless_the_herb_was_hidden_since(gm, player):
    herb = add_herb(gm, "Reed", files={"picture": upload()})
    first = Revision.objects.get(picture=herb.picture_id)
    editor(player, herb).save(no_picture=True)
    press(player, herb, f"history/{first.pk}/restore")
    assert now(herb).picture_id == first.picture_id
    change(gm, herb, no_picture=True, hidden=True), change(gm, herb, hidden=False)
    assert press(player, herb, f"history/{first.pk}/restore").status_code == 404
    assert not tables_in(exported(player)).get("pictures.picture")
