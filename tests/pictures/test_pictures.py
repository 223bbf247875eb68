import struct
from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageOps

from campaign.pictures.fields import PictureField
from campaign.pictures.models import Picture
from campaign.pictures.scaling import thumbnail_of
from characters.models import Character
from tests.pictures.files import picture_bytes, upload
from tests.seat import Seat, complaints


def cleaned(data):
    return PictureField().clean(upload(data))


def send_portrait(seat, character, data=None):
    return seat.client.post(f"{character.get_absolute_url()}portrait/", {"picture": upload(data)})


def test_a_phone_photo_is_scaled_turned_upright_and_stripped():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Somebody"
    picture = cleaned(picture_bytes((4000, 3000), "JPEG", exif=exif, xmp=b"Somebody"))
    assert Image.open(BytesIO(picture.data)).size == (1800, 2400)
    assert Image.open(BytesIO(picture.thumbnail)).size == (360, 480)
    assert b"Somebody" not in picture.data + picture.thumbnail


def exif_with(tag, kind, count, value):
    """Turned a quarter, with one more tag as a careless camera writes it."""
    tags = struct.pack("<HHII", 274, 3, 1, 6) + struct.pack("<HHI4s", tag, kind, count, value)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("exif", "size"),
    [
        (exif_with(282, 2, 3, b"72"), (20, 30)),
        (exif_with(296, 2, 3, b"cm"), (20, 30)),
        (exif_with(271, 11, 1, b"\0\0\x80?"), (20, 30)),
        (exif_with(34665, 4, 1, b"\xff\xff\xff\x7f"), (20, 30)),
        (b"Exif\0\0II*\0\x08", (30, 20)),
        (b"Exif\0\0not a TIFF", (30, 20)),
    ],
)
def test_a_picture_with_odd_exif_is_taken(kind, exif, size):
    assert Image.open(BytesIO(cleaned(picture_bytes(kind=kind, exif=exif)).data)).size == size


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_set_upright(orientation):
    exif, photo = Image.Exif(), Image.new("L", (60, 40))
    exif[ExifTags.Base.Orientation] = orientation
    photo.paste(255, (0, 0, 20, 20))
    photo.save(saved := BytesIO(), "PNG", exif=exif)
    kept, upright = (
        Image.open(BytesIO(cleaned(saved.getvalue()).data)),
        ImageOps.exif_transpose(Image.open(saved)),
    )
    assert kept.convert("L").point(lambda grey: grey // 128).getbbox() == upright.getbbox()


def test_a_progressive_jpeg_is_judged_by_its_header_before_it_fills_memory():
    small = picture_bytes((48, 32), "JPEG", progressive=True, subsampling=0)
    assert cleaned(small)
    with pytest.raises(ValidationError, match="progressive"):
        cleaned(small.replace(struct.pack(">BHH", 8, 32, 48), struct.pack(">BHH", 8, 6300, 9500)))


def test_an_import_takes_a_picture_that_is_larger_than_an_upload_is_kept():
    assert thumbnail_of(picture_bytes((6000, 60), "WEBP"))


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "pixel"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), (0, 0, 0, 0)),
        ("PNG", "I;16", 128 * 256, (128, 128, 128, 255)),
        ("PNG", "1", 1, (255, 255, 255, 255)),
        ("GIF", "P", (200, 0, 0), (200, 0, 0, 255)),
        ("JPEG", "CMYK", (0, 255, 255, 0), (255, 0, 0, 255)),
        ("WEBP", "RGB", (0, 0, 200), (0, 0, 200, 255)),
    ],
)
def test_colours_and_transparency_survive(kind, mode, colour, pixel):
    kept = Image.open(BytesIO(cleaned(picture_bytes(kind=kind, mode=mode, colour=colour)).data))
    assert kept.convert("RGBA").getpixel((5, 5)) == pytest.approx(pixel, abs=4)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"<svg onload='alert(1)'/>", "not a JPEG"),
        (lambda: picture_bytes((300, 300), "JPEG")[:-600], "cut off"),
        (lambda: picture_bytes((4200, 4200), mode="1"), "megapixels"),
        (lambda: picture_bytes((14000, 14000), mode="1"), "megapixels"),
        (lambda: picture_bytes() + bytes(25 * 2**20), "25 MB"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, reason):
    with pytest.raises(ValidationError, match=reason):
        cleaned(make())


def test_a_portrait_is_served_only_to_those_who_see_the_character(gm, player, stranger):
    gm.do("new_character", name="Spy", body=40)
    send_portrait(gm, gm.character("Spy"))
    url = Picture.objects.get().get_absolute_url()
    assert f"{url}small/" in player.page()
    seen = player.client.get(url)
    assert seen["Content-Type"] == "image/webp"
    assert player.client.get(url, headers={"If-None-Match": seen["ETag"]}).status_code == 304
    Character.objects.update(hidden=True)
    assert player.client.get(url, headers={"If-None-Match": seen["ETag"]}).status_code == 404
    assert player.client.get(f"{url}small/").status_code == stranger.get(url).status_code == 404
    assert Seat.as_gm().get(f"pictures/{Picture.objects.get().pk}/").status_code == 404


def test_only_its_uploader_sees_a_picture_that_belongs_to_nothing(gm, player):
    url = cleaned(picture_bytes()).keep(player.member).get_absolute_url()
    assert (player.client.get(url).status_code, gm.client.get(url).status_code) == (200, 404)


def test_replacing_or_removing_a_portrait_leaves_no_picture_behind(player, ann):
    send_portrait(player, ann)
    send_portrait(player, ann)
    assert Picture.objects.get().pk == player.character("Ann").portrait_id
    player.send(f"characters/{ann.pk}/portrait/", remove=True)
    assert not Picture.objects.exists()


def test_a_refused_file_keeps_the_portrait(player, other_player, ann):
    send_portrait(player, ann)
    assert "not a JPEG" in complaints(send_portrait(player, ann, b"words"))
    assert send_portrait(other_player, ann).status_code == 403
    assert Picture.objects.get().uploader == player.member


def test_lists_and_links_load_no_bytes(player, ann):
    send_portrait(player, ann)
    for picture in (Picture.objects.get(), Character.objects.get().portrait):
        assert picture.get_deferred_fields() == {"data", "thumbnail"}
