"""The ways in which toadstools grow."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from campaign.pictures.ink import UP, Colour, Sketch, along, arc, edges, oval, rounded, steps, turn
from herbarium.drawing import ground
from herbarium.drawing.plant import Plant

BARK = Colour(28, 0.26, 0.46)
FLESH = Colour(40, 0.45, 0.8)
# The right half of a cap from its top to its rim, for a radius of 1.
CAPS = [
    [-0.72j, 0.45 - 0.7j, 0.92 - 0.36j, 1],
    [-1.35j, 0.25 - 1.25j, 0.62 - 0.5j, 1],
    [-0.52j, 0.16 - 0.5j, 0.3 - 0.3j, 0.8 - 0.24j, 1],
    [-1.3j, 0.6 - 1.24j, 0.9 - 0.5j, 0.9 - 0.15j, 1],
    [-0.42j, 0.5 - 0.42j, 0.95 - 0.3j, 1],
]


class Stand(NamedTuple):
    """Where one toadstool of a group is. Its `size` is a share of the widest cap."""

    at: complex
    lean: float
    size: float
    height: float


def _family(on: Sketch) -> Iterator[Stand]:
    yield Stand(0, -3, 1, 190)
    young = [Stand(24 + 3j, 19, 0.68, 112), Stand(-26 + 5j, -23, 0.5, 68), Stand(10 + 7j, 6, 0.28, 30)]
    yield from young[: on.chance.randint(2, 3)]


def _lone(on: Sketch) -> Iterator[Stand]:
    yield Stand(0, on.about(7), 1.6, on.chance.uniform(95, 170))
    if on.chance.random() < 0.6:
        yield Stand(58 + 6j, 14, 0.3, 24)


def _pair(on: Sketch) -> Iterator[Stand]:
    yield Stand(-12, -on.chance.uniform(6, 15), 0.95, on.chance.uniform(170, 235))
    yield Stand(14 + 4j, on.chance.uniform(12, 24), 0.9, on.chance.uniform(85, 135))


def _tuft(on: Sketch) -> Iterator[Stand]:
    sway, width = on.about(12), on.chance.uniform(0.2, 0.42)
    for height in (205, 135, 68)[on.chance.randrange(2) :]:
        count = on.chance.randint(2, 4)
        for lean in steps(count, -count * 8, count * 8):
            yield Stand(lean / 4, sway + lean + on.about(5), width + height / 900, height)


def _troop(on: Sketch) -> Iterator[Stand]:
    heights = on.chance.sample((70, 105, 140, 180, 225), on.chance.randint(4, 5))
    places = zip(heights, steps(len(heights), -66, 66), strict=True)
    for height, across in sorted(places, reverse=True):
        yield Stand(across + (225 - height) * 0.05j, across / 14, 0.26 + height / 900, height)


def _on_a_stump(on: Sketch) -> Iterator[Stand]:
    height, half = on.chance.uniform(55, 160), on.chance.uniform(26, 36)
    axis = [part * UP for part in steps(8, -6, height)]
    left, right = edges(axis, [half * part for part in (3.1, 2.5, 2.15, 2, 2, 1.95, 2, 2)])
    on.shape([left[0], *left, left[-1]], [right[0], *right, right[-1]], BARK, 1.3)
    for part in steps(9, 0.1, 0.9):
        on.line([a + (b - a) * part + on.near(1.5) for a, b in zip(left, right, strict=True)], 0.6)
    for part in (1, 0.62, 0.28):
        on.ball(axis[-1], half * part, half * part * 0.3, FLESH.but(-6, -0.08), part)
    if is_crowned := on.chance.random() < 0.6:
        yield Stand(axis[-1], on.about(14), on.chance.uniform(0.6, 1.1), on.chance.uniform(60, 120))
    for level in sorted(
        on.chance.sample(range(1, 7), on.chance.randint(2, 3) + (not is_crowned)), reverse=True
    ):
        side, size = (-1) ** level, on.chance.uniform(0.35, 0.6 if is_crowned else 0.8)
        yield Stand(axis[level] + side * (half - 4), side * (62 - level * 6), size, size * 130)


GROUPS = (_family, _lone, _pair, _tuft, _troop, _on_a_stump)


def _toadstool(
    plant: Plant, cap: list[complex], radius: float, height: float, marks: int, girth: float
) -> Sketch:
    one = plant.on.part()
    stem = arc(0, UP, height, one.about(22), 8)
    top, right = stem[-1], rounded([point * radius for point in cap])
    rim = [top + complex(turn(angle).real, turn(angle).imag * 0.3) * radius for angle in steps(9, 0, 180)]
    one.shape([top + radius, top - 9j, top - radius], rim, FLESH.but(-8, -0.12))
    for part in steps(26):
        one.line([top, along(rim, part)[0]], 0.5)
    sides = edges(stem, [radius * girth * part for part in (0.7, 1.6, 1.3, 1.05, 0.95, 0.9, 0.85, 0.9)])
    one.shape(*sides, FLESH, 1.2)
    one.hatch(sides[1], -radius * girth * 0.32 + 2j, int(height / 5))
    if marks == 0:
        at, wide = along(stem, 0.7)[0], radius * girth
        skirt = [
            at + wide * point
            for point in (-0.5, -0.7 + 0.3j, -0.9 + 0.6j, 0.75j, 0.9 + 0.6j, 0.7 + 0.3j, 0.5)
        ]
        one.shape([skirt[0], at + 1j, skirt[-1]], skirt, FLESH)
    dome = [top + point + one.near(0.7) for point in (*(-p.conjugate() for p in right[:0:-1]), *right)]
    lip = [top + complex(part, -0.1 * (1 - part**2)) * radius + one.near(1) for part in steps(9, -1, 1)]
    one.shape(dome, lip, plant.bloom, 1.4, 2)
    one.wash(
        [*dome[len(right) :], lip[-2], lip[-3], top + right[0] / 2 + radius * 0.4],
        plant.bloom.but(0, -0.16),
        0.5,
    )
    for index, part in enumerate(steps(15, 0.08, 0.92)):
        low, high = along(lip, part)[0], along(dome, 0.18 + part * 0.64)[0]
        at = low + (high - low) * (0.2 + index * 0.382 % 0.65)
        if marks == 0:
            one.blank([point + one.near(0.8) for point in oval(at, radius / 14, radius / 20, 6)])
        elif marks == 1:
            one.line([at - 3, at + 4j, at + 3], 0.8)
        one.line([low, low + (high - low) * (0.62 if marks == 2 else 0.14)], 0.5)
    return one


def fungus(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    cap, marks, girth = chance.choice(CAPS), chance.randrange(3), chance.uniform(0.14, 0.36)
    for across in steps(6, -36, 36):
        ground.rootlet(on, across, 1j * turn(-across * 1.6), 30, 0.7)
    side, radius = chance.choice((-1, 1)), 58 + cap[0].imag * 14 + girth * 40

    # Those of one size are drawn once, which keeps the file small.
    @cache
    def drawn(size: float, height: float) -> Sketch:
        return _toadstool(plant, cap, radius * size, height + on.about(height / 8), marks, girth / size**0.4)

    for at, lean, size, height in chance.choice(GROUPS)(on):
        on.put(drawn(size, height), complex(side * at.real, at.imag), turn(side * lean), 1 + on.about(0.1))
    gills = on.part()
    gills.ball(0, 26, 26, plant.bloom)
    gills.ball(0, 22, 22, FLESH, 0.5)
    for index in range(36):
        gills.line([turn(index * 10) * (5 + index % 2 * 7), turn(index * 10) * 22], 0.5)
    gills.ball(0, 5, 5, FLESH)
    plant.studies.append((gills, 1))
