"""A picture that is too large to encode whole within a server's memory, kept sharp in pieces."""

from itertools import product
from math import ceil
from typing import IO, NamedTuple

from PIL import Image

from campaign.pictures.models import Picture
from campaign.pictures.scaling import (
    LONGEST_SIDE,
    MOST_MEGAPIXELS,
    MOST_SHARP_MEGAPIXELS,
    as_picture,
    opened,
    scaled,
    turn_of,
)

LONGEST_SHARP_SIDE = 12_000
# Every factor that the overview may be reduced by divides this.
PIECE_SIDE = 1800
Box = tuple[int, int, int, int]


class Pieces(NamedTuple):
    """Unsaved. A picture that needs no pieces is its own overview."""

    width: int
    height: int
    overview: Picture
    parts: dict[Box, Picture]


def read_in_pieces(file: IO[bytes], size: int) -> Pieces:
    """As `read_picture`. Encoding takes several times the memory of what is encoded."""
    with opened(file, size) as sent:
        side, megapixels = min(max(sent.size), LONGEST_SHARP_SIDE), sent.width * sent.height / 2**20
        is_jpeg = sent.format in ("JPEG", "MPO")
        # Turning a photo upright would copy it. A JPEG can be decoded at half its size.
        if is_jpeg and megapixels > (MOST_MEGAPIXELS if turn_of(sent) is not None else MOST_SHARP_MEGAPIXELS):
            side = min(side, ceil(max(sent.size) / 2))
        # The WebP decoder makes copies of its own.
        image = scaled(sent, side, MOST_MEGAPIXELS if sent.format == "WEBP" else MOST_SHARP_MEGAPIXELS)
        (width, height), factor = image.size, ceil(max(image.size) / LONGEST_SIDE)
        if factor == 1:
            return Pieces(width, height, as_picture(image), {})
        overview, parts = Image.new(image.mode, (ceil(width / factor), ceil(height / factor))), {}
        for left, top in product(range(0, width, PIECE_SIDE), range(0, height, PIECE_SIDE)):
            box = left, top, min(left + PIECE_SIDE, width), min(top + PIECE_SIDE, height)
            piece = image.crop(box)
            overview.paste(piece.reduce(factor), (left // factor, top // factor))
            parts[box] = as_picture(piece)
        return Pieces(width, height, as_picture(overview), parts)
