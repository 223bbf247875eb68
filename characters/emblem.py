"""A badge for a character who has no portrait: a divided field and a charge, drawn from their name."""

import zlib
from collections.abc import Callable
from itertools import pairwise
from random import Random

from campaign.journal.story.clauses import kind_of
from campaign.pictures.ink import UP, Colour, Sketch, oval, steps, turn

SIZE = 80
FIELDS = [(356, 0.5, 0.4), (18, 0.55, 0.42), (96, 0.34, 0.34), (160, 0.36, 0.32), (196, 0.46, 0.36)]
FIELDS += [(222, 0.4, 0.42), (272, 0.28, 0.42), (326, 0.36, 0.38), (34, 0.3, 0.3), (210, 0.1, 0.32)]
METALS = [Colour(44, 0.82, 0.62), Colour(46, 0.4, 0.9)]
# The right half of each charge, from top to bottom, as x and y about the middle.
CHARGES = {
    "sword": "0,-29 4,-22 4,9 13,8 13,14 2.5,14 2.5,21 5,25 0,29",
    "tower": "0,-22 3,-22 3,-16 8,-16 8,-22 15,-22 15,-10 10,-6 13,22 5,22 5,11 0,7",
    "fir": "0,-28 10,-12 5,-13 16,3 8,1 20,17 3,15 4,26 0,26",
    "crown": "0,-20 8,-2 21,-15 16,10 17,16 0,16",
    "cup": "0,-20 17,-20 14,-5 3,4 3,14 12,22 0,22",
    "axe": "0,-26 2.5,-26 2.5,-15 9,-16 16,-23 22,-9 16,5 9,-3 2.5,-4 2.5,28 0,28",
    "arrow": "0,-29 11,-11 2,-14 2,9 9,15 9,27 0,20",
    "bird": "0,-21 4,-16 3,-9 12,-12 25,-19 22,-5 17,-5 16,2 10,0 4,7 10,24 0,19",
    "oak": "0,-27 7,-20 5,-14 14,-14 9,-3 17,-1 9,9 11,14 1.5,17 1.5,27 0,27",
    "fish": "0,-27 8,-17 10,-6 17,3 8,2 3,14 12,26 0,21",
    "fox": "0,-9 7,-10 19,-23 19,-4 22,3 9,11 3,23 0,24",
    "peaks": "0,-22 10,-2 14,-9 24,15 0,15",
    "anchor": "0,-27 5,-22 2,-16 11,-16 11,-11 2.5,-11 2.5,16 13,10 10,7 21,1 18,15 0,27",
}
# Foes bear bone on blood or soot, so that the two sides differ at a glance.
FOE_FIELDS, BONE = [(356, 0.55, 0.3), (10, 0.55, 0.3), (340, 0.35, 0.22), (20, 0.12, 0.2)], METALS[1]
FOE_CHARGES = [
    "0,-13 8,-11 14,-14 16,-27 24,-13 14,0 13,22 3,25 3,9 9,4 0,3",  # A horned helm
    "0,-8 4,-17 5,-6 14,-9 27,-15 24,5 17,0 13,11 7,6 0,21",  # A bat
    "0,-29 5,-17 2,-18 2,-3 11,-6 11,-14 7,-13 14,-25 16,-2 2.5,4 2.5,28 0,28",  # A trident
    "0,-28 4,-19 11,-21 10,-13 18,-9 10,-5 11,3 2.5,1 2.5,28 0,28",  # A mace
    "0,-17 22,-18 20,2 13,23 10,-4 5,6 0,-4",  # Fangs
]


def seed_of(name: str, is_foe: bool = False) -> int:
    """Foes of one kind share an emblem."""
    return zlib.crc32((f"foe {kind_of(name)}" if is_foe else name).encode())


def _halves(outline: str) -> Callable[[Sketch, Colour], None]:
    def draw(on: Sketch, metal: Colour) -> None:
        corners = [complex(*map(float, pair.split(","))) for pair in outline.split()]
        right = [a + (b - a) * t for a, b in pairwise(corners) for t in (0, 0.12, 0.88)]
        right += corners[-1:] * 2
        on.shape([-point.conjugate() for point in right], right, metal, 1.7, 0.8)
        on.wash(right, metal.but(-10, -0.2), 0.4, 0.2)

    return draw


def _rays(on: Sketch, metal: Colour) -> None:
    """A star, a sun or a flower."""
    count, waist, ray = on.chance.choice((4, 5, 6, 8)), on.chance.choice((7, 12, 21)), on.part()
    side = [0, waist + 30j / count, waist + 2 + 34j / count, 26, 26]
    ray.shape([point.conjugate() for point in side], side, metal, 1.6, 0.6)
    for index in range(count):
        on.put(ray, 0, UP * turn(360 * index / count))
    on.ball(0, 5, 5, metal.but(-14, -0.15), 1.4)


def _moon(on: Sketch, metal: Colour) -> None:
    outer = [24 * turn(angle) for angle in steps(13, -52, 232)]
    inner = [-9j + 17.5 * turn(angle) for angle in steps(13, -34, 214)]
    on.shape(inner, outer, metal, 1.7, 0.8)


def emblem(name: str, is_foe: bool = False) -> str:
    page = Sketch(chance := Random(seed_of(name, is_foe)))
    field = Colour(*chance.choice(FOE_FIELDS if is_foe else FIELDS)).but(chance.uniform(-8, 8))
    metal = BONE if is_foe else chance.choice(METALS)
    badge, charge = page.part(), page.part()
    ring = oval(0, 39, 39, 24)
    badge.blank(ring)
    for _ in range(2):
        badge.wash(ring, field, 0.85, 0.6)
    # The field is divided in halves, quarters or eighths, the one way or the other.
    parts, start = chance.choice((2, 2, 4, 8)), chance.choice((0, 45, 90))
    for index in range(0, parts, 2):
        rim = [38 * turn(start + 360 * (index + part) / parts) for part in (0, *steps(9), 1)]
        badge.wash([0, 0, *rim], field.but(chance.choice((-24, 24)), -0.16), 0.6, 0.4)
    for half in (0, 180):
        badge.line([37.5 * turn(half + part) for part in steps(16, -8, 188)], 2)
    for angle in steps(chance.choice((0, 9, 17)), 0, 360)[1:]:
        badge.blank(oval(33 * turn(angle), 1.5, 1.5, 5))
    charges = [*map(_halves, CHARGES.values()), _rays, _rays, _moon]
    chance.choice([*map(_halves, FOE_CHARGES)] if is_foe else charges)(charge, metal)
    badge.put(charge, 0, turn(chance.choice((0, 0, 0, -14, 14))))
    page.put(badge, complex(SIZE, SIZE) / 2)
    return page.svg(SIZE, SIZE)
