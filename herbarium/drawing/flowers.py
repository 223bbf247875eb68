"""Flowers and fruit. Each is drawn from its stalk's end at 0, along the x axis."""

from collections.abc import Callable

from campaign.pictures.ink import Colour, Sketch, arc, oval, rounded, steps, turn

Flower = Callable[[Sketch, float, Colour, Colour], Sketch]
POLLEN = Colour(42, 0.8, 0.54)


def _mirrored(on: Sketch, side: list[complex], size: float, colour: Colour, width: float = 0.8) -> None:
    right = rounded([point * size for point in side])
    on.shape([point.conjugate() + on.near(size / 60) for point in right], right, colour, width, size / 22)


def _petal(on: Sketch, size: float, half: float, colour: Colour) -> Sketch:
    petal = on.part()
    tips = [0.5 + half * 1.15j, 1.1], [0.8 + half * 1.2j, 1 + half * 0.5j, 1], [0.95 + half * 1.2j, 1.05, 0.9]
    _mirrored(petal, [0, 0.25 + half * 0.5j, *on.chance.choice(tips)], size, colour, 0.7)
    petal.wash(oval(size * 0.3, size * 0.26, size * half * 0.45, 6), colour.but(-8, -0.18), 0.5, 0.3)
    for angle in (-14, 0, 14) if half > 0.25 else (0,):
        petal.line(arc(0, turn(angle), size * 0.6, angle, 3), 0.35)
    return petal


def _rayed(on: Sketch, size: float, colour: Colour, petals: int, half: float, eye: float) -> Sketch:
    flower, petal = on.part(), _petal(on, size, half, colour)
    for index in sorted(range(petals), key=lambda index: index % 2):
        heading = turn(360 * index / petals + on.about(5))
        # It leans back a little, so the petals that point along the stalk look shorter.
        flower.put(petal, 0, heading, 1 - 0.24 * heading.real**2 + on.about(0.06))
    flower.ball(
        0, size * eye * 0.85, size * eye, POLLEN if abs(colour.hue - 42) > 16 else POLLEN.but(-20, -0.2)
    )
    for index in range(12):
        flower.dot(turn(index * 137.5) * size * (0.8 * eye * (index / 12) ** 0.5 if eye > 0.2 else 0.3), 0.55)
    return flower


def star(on: Sketch, size: float, colour: Colour, green: Colour) -> Sketch:
    petals = on.chance.choice((4, 5, 5, 6))
    return _rayed(on, size, colour, petals, on.chance.uniform(1.5, 2.2) / petals, 0.15)


def daisy(on: Sketch, size: float, colour: Colour, green: Colour) -> Sketch:
    return _rayed(on, size * 1.1, colour, on.chance.randint(12, 18), 0.13, 0.3)


def bell(on: Sketch, size: float, colour: Colour, green: Colour) -> Sketch:
    flower, flare = on.part(), on.chance.uniform(0.42, 0.7)
    waist = on.chance.uniform(0.2, 0.42)
    flower.ball(size * 1.42, size * 0.2, size * flare * 0.9, colour.but(0, -0.2), 0.6)
    for angle in (-8, 3, 11):
        flower.line([size * 1.2, size * 1.8 * turn(angle)], 0.5)
        flower.dot(size * 1.8 * turn(angle), size / 20)
    lip = [1.55 + flare * 1j] * 2 + [1.28 + flare * 0.45j, 1.5]
    _mirrored(flower, [0, 0.1 + waist * 0.9j, 0.6 + waist * 1.1j, 1.1 + waist * 1j, *lip], size, colour)
    for angle in (-12, 8, 15):
        flower.line(arc(size * 0.25, turn(angle * 1.6), size * 0.9, -angle, 4), 0.4)
    _mirrored(flower, [-0.08, 0.02 + 0.22j, 0.45 + 0.34j, 0.2 + 0.1j, 0.42], size, green, 0.6)
    return flower


def cup(on: Sketch, size: float, colour: Colour, green: Colour) -> Sketch:
    flower = on.part()
    behind, before = (_petal(on, size * 1.5, 0.33, colour.but(0, shade)) for shade in (-0.1, 0.04))
    spread = on.chance.uniform(20, 34)
    for petal, angle in ((behind, -0.5), (behind, 0.5), (before, -1), (before, 1), (before, 0.05)):
        flower.put(petal, 0, turn(angle * spread), 1 if petal is behind else 0.92)
    flower.ball(size * 0.05, size * 0.16, size * 0.2, green, 0.6)
    return flower


def tuft(on: Sketch, size: float, colour: Colour, green: Colour) -> Sketch:
    """As a thistle has."""
    flower = on.part()
    crown = [size * (0.7 + turn(angle) * 1.1) for angle in steps(7, -58, 58)]
    flower.wash([size * 0.7, size * 0.7, *crown], colour, 0.95)
    flower.wash([size * 0.7, *crown[2:5]], colour.but(0, -0.12), 0.6)
    for angle in steps(17, -56, 56):
        flower.line(arc(size * 0.7, turn(angle * 0.7), size * (1.08 + on.about(0.16)), angle * 0.6, 4), 0.5)
    flower.ball(size * 0.45, size * 0.5, size * 0.44, green)
    for index in range(13):
        at = size * (0.36 + turn(index * 137.5) * 0.36 * (index / 13) ** 0.5)
        flower.line([at - size * 0.08j, at + size * 0.22, at + size * 0.08j], 0.5)
    return flower


def bud(on: Sketch, size: float, colour: Colour, green: Colour) -> Sketch:
    flower = on.part()
    _mirrored(flower, [0, 0.25 + 0.36j, 0.7 + 0.26j, 1], size, colour, 0.7)
    _mirrored(flower, [-0.05, 0.1 + 0.26j, 0.6 + 0.32j, 0.3 + 0.08j, 0.55], size, green, 0.6)
    return flower


def berries(on: Sketch, size: float, colour: Colour, green: Colour) -> Sketch:
    bunch, berry, count = on.part(), on.part(), on.chance.choice((2, 3, 5, 7))
    radius = size * (0.52 - count * 0.03)
    long = radius * on.chance.uniform(1, 1.35)
    berry.ball(0, long, radius, colour.but(0, -0.06))
    berry.wash(oval(radius * (0.25 + 0.25j), long * 0.65, radius * 0.6, 6), colour.but(0, -0.2), 0.6, 0.2)
    berry.blank(oval(radius * (-0.35 - 0.35j), radius * 0.26, radius * 0.18, 5))
    berry.dot(long * 0.8, radius / 7)
    for index, angle in enumerate(steps(count, -16 - count * 5, 16 + count * 5)):
        stalk = arc(0, turn(angle), size * (1.5 if index % 2 else 0.95), -angle * 0.6, 4)
        bunch.line(stalk, 0.8)
        bunch.put(berry, stalk[-1], turn(angle * 0.4), 1 + on.about(0.1))
    return bunch


def umbrella(on: Sketch, size: float, colour: Colour, green: Colour) -> Sketch:
    head, cluster, floret = on.part(), on.part(), on.part()
    floret.ball(0, size * 0.05, size * 0.06, colour, 0.55)
    for lean in (-50, 50, -25, 25, 0, -36, 12, 38, -12):
        end = turn(lean) * size * (0.24 + on.about(0.06))
        cluster.line([0, end], 0.4)
        cluster.put(floret, end)
    spread = on.chance.uniform(44, 80)
    for index, angle in enumerate(steps(on.chance.choice((7, 9)), -spread, spread)):
        ray = arc(0, turn(angle), size * (0.6 if index % 2 else 0.84), -angle * 0.4, 4)
        head.line(ray, 0.75)
        head.put(cluster, ray[-1], turn(angle * 0.5))
    return head


FLOWERS: dict[str, Flower] = {one.__name__: one for one in (star, daisy, bell, cup, tuft, berries)}
