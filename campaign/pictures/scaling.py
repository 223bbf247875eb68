"""Turning a file that someone sent into a picture that is safe to keep and to serve."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from math import ceil
from threading import Lock
from typing import IO

from PIL import ExifTags, Image, JpegImagePlugin

from campaign.pictures.models import Picture
from campaign.refusal import Refusal

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
MOST_MEGABYTES = 25
# A JPEG can be decoded at a fraction of its size. Other formats are decoded whole.
MOST_JPEG_MEGAPIXELS, MOST_MEGAPIXELS, MOST_SHARP_MEGAPIXELS = 60, 16, 40
# A progressive JPEG is held whole at any scale, at two bytes a sample. A pixel has up to four samples.
MOST_PROGRESSIVE_SAMPLES = 75_000_000
LONGEST_SIDE, THUMBNAIL_SIDE = 2400, 480
# The most that an import takes.
LARGEST_SIDE = 6000
# What sets a picture upright, by its EXIF orientation.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# One picture at a time in each process, so that uploads do not add up in memory.
_DECODING = Lock()

TOO_HEAVY = f"That file is too large: a picture may take {MOST_MEGABYTES} MB."
TOO_MANY_PIXELS = (
    f"That picture is too large: a JPEG may have {MOST_JPEG_MEGAPIXELS} megapixels, "
    f"and any other picture {MOST_MEGAPIXELS}. As a map, a PNG may have {MOST_SHARP_MEGAPIXELS}."
)
TOO_PROGRESSIVE = (
    "That picture is too large for a progressive JPEG. Save it smaller, or with “progressive” turned off."
)
NO_PICTURE = "That is not a JPEG, PNG, WebP or GIF picture. Save it as one of those first."
DAMAGED = "That picture is damaged or cut off."


def read_picture(file: IO[bytes], size: int) -> Picture:
    """An unsaved picture, or a Refusal. This is slow, so call it outside any transaction."""
    with opened(file, size) as image:
        return as_picture(scaled(image, LONGEST_SIDE))


@contextmanager
def opened(file: IO[bytes], size: int) -> Iterator[Image.Image]:
    if size > MOST_MEGABYTES * 2**20:
        raise Refusal(TOO_HEAVY)
    with _DECODING, _refusing():
        yield Image.open(file, formats=FORMATS)


def as_picture(image: Image.Image) -> Picture:
    """This shrinks `image` to its thumbnail."""
    return Picture(data=_encoded(image), thumbnail=_thumbnail(image))


def thumbnail_of(data: bytes) -> bytes:
    """For bytes that claim to come from `read_picture`, and so can be kept with no further loss."""
    with _DECODING, _refusing():
        image = Image.open(BytesIO(data), formats=["WEBP"])
        # The header gives the length, so nothing can ride along after the picture.
        is_whole = int.from_bytes(data[4:8], "little") + 8 == len(data)
        if max(image.size) > LARGEST_SIDE or not is_whole or {"exif", "xmp"} & image.info.keys():
            raise Refusal(DAMAGED)
        return _thumbnail(image)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Image.UnidentifiedImageError:
        raise Refusal(NO_PICTURE) from None
    except Image.DecompressionBombError:
        raise Refusal(TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal(DAMAGED) from None


def _thumbnail(image: Image.Image) -> bytes:
    image.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return _encoded(image)


def scaled(image: Image.Image, longest_side: int, most_megapixels: int = MOST_MEGAPIXELS) -> Image.Image:
    # Many phones write JPEGs with a second frame, which Pillow calls MPO.
    most = MOST_JPEG_MEGAPIXELS if image.format in ("JPEG", "MPO") else most_megapixels
    if image.width * image.height > most * 2**20:
        raise Refusal(TOO_MANY_PIXELS)
    if isinstance(image, JpegImagePlugin.JpegImageFile) and _samples_held(image) > MOST_PROGRESSIVE_SAMPLES:
        raise Refusal(TOO_PROGRESSIVE)
    # Left to itself, `thumbnail` decodes a JPEG large enough for its shorter side to fill the square.
    shrink = max(image.size) / longest_side
    image.draft(None, (ceil(image.width / shrink), ceil(image.height / shrink)))
    if image.mode == "I;16":
        image = image.point(lambda grey: grey / 256).convert("L")
    if image.mode in ("1", "P") or (image.has_transparency_data and image.mode != "RGBA"):
        image = image.convert("RGBA")
    # Scale first: turning a photo at its full size takes several times the memory.
    image.thumbnail((longest_side, longest_side), reducing_gap=1)
    image.load()
    if (turn := turn_of(image)) is not None:
        image = image.transpose(turn)
    return image if image.mode in ("RGB", "RGBA") else image.convert("RGB")


def _samples_held(jpeg: JpegImagePlugin.JpegImageFile) -> float:
    if not jpeg.info.get("progressive"):
        return 0
    shares = [across * down for _, across, down, _ in jpeg.layer]
    return jpeg.width * jpeg.height * sum(shares) / max(1, *shares)


def turn_of(image: Image.Image) -> Image.Transpose | None:
    # Pillow raises errors of many kinds over odd EXIF, and more when `exif_transpose` writes it back.
    with suppress(Exception):
        return TURNS[image.getexif()[ExifTags.Base.Orientation]]
    return None


def _encoded(image: Image.Image) -> bytes:
    # Pillow writes a WebP's metadata only when it is passed some.
    image.save(encoded := BytesIO(), "WEBP", quality=85, method=2)
    return encoded.getvalue()
