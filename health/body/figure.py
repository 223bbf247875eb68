"""The figure of the body: what is marked on it, and where its numbers stand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from health.body.anatomy import BodyPlace, places_in

# The numbers stand in the two margins, between these heights and this far apart if there is room.
MARGIN, TOP, BOTTOM, APART = 106, 18, 350, 36
# Signs in one place step aside by these, in turn.
NUDGES = ((0, 0), (3, 14), (-3, -14), (-9, 6), (9, -6))


class ActionLink(NamedTuple):
    """An action, with `values` filled in beside `who`."""

    slug: str
    label: str
    values: Mapping[str, Any] = {}


class Sign(NamedTuple):
    """Something that a body bears. A ruleset's `body.signs` lists them."""

    # One of "bleeding", "injury", "scar" and "lost", each with its own shape.
    shape: str
    # The words that may say where it is.
    where: str
    title: str
    note: str = ""
    # A tap on the figure opens the first.
    links: tuple[ActionLink, ...] = ()


class NumberedSign(NamedTuple):
    number: int
    sign: Sign
    places: list[BodyPlace]

    @property
    def lacks_side(self) -> bool:
        return any(place.part.x and not place.side for place in self.places)


class Pointer(NamedTuple):
    entry: NumberedSign
    x: int
    y: int
    number_x: int
    number_y: int = 0


def _spread(pointers: list[Pointer]) -> list[Pointer]:
    """One margin's numbers, each as near its sign's height as the others allow."""
    pointers = sorted(pointers, key=lambda pointer: pointer.y)
    gap = min(APART, (BOTTOM - TOP) // max(1, len(pointers) - 1))
    spread, least = [], TOP
    for below, pointer in zip(reversed(range(len(pointers))), pointers, strict=True):
        height = min(max(pointer.y - 14, least), BOTTOM - below * gap)
        spread.append(pointer._replace(number_y=height))
        least = height + gap
    return spread


class BodyFigure:
    """The figure faces the reader, so its left is on the right."""

    def __init__(self, signs: Iterable[Sign]) -> None:
        found = [(sign, places_in(sign.where)) for sign in signs]
        placed = sorted((one for one in found if one[1]), key=lambda one: one[1][0].part.y)
        self.entries = [NumberedSign(number, *one) for number, one in enumerate(placed, 1)]
        self.unplaced = [sign for sign, places in found if not places]

    def __bool__(self) -> bool:
        return bool(self.entries or self.unplaced)

    @property
    def pointers(self) -> list[Pointer]:
        margins: dict[int, list[Pointer]] = {-1: [], 1: []}
        taken: Counter[tuple[int, int]] = Counter()
        for entry in self.entries:
            for place in entry.places:
                way = 1 if place.side == "left" else -1
                spot = x, y = way * (place.part.x or 11 * bool(place.side)), place.part.y
                aside, down = NUDGES[taken[spot] % len(NUDGES)]
                taken[spot] += 1
                if not x and len(margins[1]) < len(margins[-1]):
                    way = 1
                margins[way].append(Pointer(entry, x + way * aside, y + down, way * MARGIN))
        return _spread(margins[-1]) + _spread(margins[1])

    @property
    def halves(self) -> list[tuple[str, set[str]]]:
        """Each side, with the pieces that it has lost."""
        lost = [place for entry in self.entries if entry.sign.shape == "lost" for place in entry.places]
        return [
            (side, {piece for place in lost if place.side == side for piece in place.part.limb})
            for side in ("right", "left")
        ]
