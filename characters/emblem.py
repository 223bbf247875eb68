"""A badge for a character who has no portrait: a divided field and a charge, drawn from their name."""

import zlib
from collections.abc import Callable
from itertools import pairwise
from random import Random

from campaign.journal.story.clauses import kind_of
from campaign.pictures.ink import UP, Colour, Sketch, oval, steps, turn
from characters.charges import ARMS, CHARGES, FOE_CHARGES, named_charge

SIZE = 80
FIELDS = [(356, 0.5, 0.4), (18, 0.55, 0.42), (96, 0.34, 0.34), (160, 0.36, 0.32), (196, 0.46, 0.36)]
FIELDS += [(222, 0.4, 0.42), (272, 0.28, 0.42), (326, 0.36, 0.38), (34, 0.3, 0.3), (210, 0.1, 0.32)]
METALS = [Colour(44, 0.82, 0.62), Colour(46, 0.4, 0.9)]
# Foes bear bone on blood or soot, so that the two sides differ at a glance.
FOE_FIELDS, BONE = [(356, 0.55, 0.3), (10, 0.55, 0.3), (340, 0.35, 0.22), (20, 0.12, 0.2)], METALS[1]


def seed_of(name: str, is_foe: bool = False) -> int:
    """Foes of one kind share an emblem."""
    return zlib.crc32((f"foe {kind_of(name)}" if is_foe else name).encode())


def _halves(figure: str) -> Callable[[Sketch, Colour], None]:
    outline, _, spots = figure.partition("|")

    def draw(on: Sketch, metal: Colour) -> None:
        corners = [complex(*map(float, pair.split(","))) for pair in outline.split()]
        right = [a + (b - a) * t for a, b in pairwise(corners) for t in (0, 0.12, 0.88)]
        right += corners[-1:] * 2
        on.shape([-point.conjugate() for point in right], right, metal, 1.7, 0.8)
        on.wash(right, metal.but(-10, -0.2), 0.4, 0.2)
        for x, y, radius in (map(float, spot.split(",")) for spot in spots.split()):
            for side in (-x, x):
                on.dot(complex(side, y), radius)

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
    if is_foe:
        _halves(FOE_CHARGES[named_charge(name) or chance.choice(ARMS)])(charge, metal)
    else:
        chance.choice([*map(_halves, CHARGES.values()), _rays, _rays, _moon])(charge, metal)
    badge.put(charge, 0, turn(chance.choice((0, 0, 0, -14, 14))))
    page.put(badge, complex(SIZE, SIZE) / 2)
    return page.svg(SIZE, SIZE)
