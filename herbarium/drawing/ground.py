"""What a plant stands in, and what it has below. The stem leaves the ground at 0."""

from campaign.pictures.ink import DOWN, UP, Colour, Sketch, along, arc, edges, oval, steps, turn
from herbarium.drawing.species import HABITATS

ROOT = Colour(32, 0.42, 0.6)


def ground(on: Sketch, habitat: str) -> None:
    soil = HABITATS[habitat].soil
    for across, down in ((78, 11), (48, 7)):
        on.wash([point + on.near(4) for point in oval(on.near(5) + 4j, across, down, 14)], soil, 0.26)
    for side in (-1, 1):
        at = complex(side * on.chance.uniform(36, 58), on.about(3))
        on.line(arc(side * 14 + 1j, side, 50, on.about(10), 5), 0.6)
        if habitat == "water":
            for row in range(3):
                on.line(arc(at + on.about(14) + (4 + row * 4) * 1j, side, 26 - row * 6, 8, 4), 0.55)
        elif habitat in ("rock", "cave"):
            for size in (on.chance.uniform(8, 13), 5):
                ring = [point + on.near(size / 7) for point in oval(at, size, size * 0.62)]
                on.shape([*ring[4:], ring[0]], ring[5::-1], soil)
                on.hatch(ring[:4], -1 - 3j, 5)
                at += side * 13 + 4j
        elif habitat != "sand":
            for angle in steps(5, -30, 30):
                on.line(arc(at + angle / 9, UP * turn(angle), 13 + on.about(6), angle * 1.5, 4), 0.8, True)
    for _ in range(46 if habitat == "sand" else 14):
        on.dot(complex(on.about(70), 7 + on.about(6)), 0.3 + on.chance.random() * 0.35)


def rootlet(on: Sketch, at: complex, heading: complex, length: float, width: float = 1.2) -> None:
    points = [at]
    for _ in range(6):
        heading = (heading + 0.16j) * turn(on.about(24))
        points.append(points[-1] + heading / abs(heading) * length / 6)
    on.line(points, width, tapering=True)
    for part in (0.35, 0.6) if length > 24 else ():
        start, ahead = along(points, part)
        rootlet(on, start, ahead * turn(on.chance.choice((-48, 48))), length * 0.4, width * 0.55)


def fibres(on: Sketch, at: complex = 0) -> None:
    on.wash(oval(at + 18j, 20, 17), ROOT, 0.22, 3)
    for angle in steps(8, -62, 62):
        rootlet(on, at - angle / 20, DOWN * turn(angle), 44 + on.about(14), 1.4)


def _swollen(on: Sketch, axis: list[complex], widths: list[float], rootlets: int) -> None:
    for index, part in enumerate(steps(rootlets, 0.2, 0.9)):
        at, heading = along(axis, part)
        is_level = abs(heading.real) > 0.8
        rootlet(on, at, DOWN if is_level else heading * turn(65 if index % 2 else -65), 27 + on.about(9), 0.9)
    left, right = edges(axis, widths)
    on.shape(left, right, ROOT.but(on.chance.choice((-14, 0, 8))), 1.1)
    for part in steps(9, 0.08, 0.85):
        a, (b, heading) = along(right, part)[0], along(left, part)
        on.line([b, (a + b * 2) / 3 + heading * 1.4, (a * 2 + b) / 3 + heading], 0.5)


def taproot(on: Sketch) -> None:
    axis, girth = arc(-2j, DOWN * turn(on.about(14)), 72, on.about(80), 9), on.chance.uniform(9, 20)
    _swollen(on, axis, [girth * 0.5, *(girth * part**1.3 + 0.5 for part in steps(8, 1, 0))], 6)


def rhizome(on: Sketch) -> None:
    side = on.chance.choice((-1, 1))
    axis = arc(side * -22 + 3j, side * turn(side * 12), 84, side * -22, 12)
    _swollen(on, axis, [2, *(11 + on.about(3.5) for _ in range(10)), 1], 8)


def tubers(on: Sketch) -> None:
    for angle in (-42, 38, -4):
        axis = arc(0, DOWN * turn(angle + on.about(10)), 52 + on.about(10), -angle * 0.6, 8)
        _swollen(on, axis, [2, 2, 4, 13, 17, 13, 4, 0.5], 1)


def bulb(on: Sketch) -> None:
    girth = on.chance.uniform(30, 42)
    for angle in steps(8, -60, 60):
        rootlet(on, 30j - angle / 10, DOWN * turn(angle), 23, 0.9)
    axis = [part * 1j for part in steps(8, -10, 32)]
    widths = [girth * part for part in (0.26, 0.28, 0.5, 0.86, 1.02, 1, 0.76, 0.1)]
    on.shape(*edges(axis, widths), ROOT.but(on.about(16), 0.06), 1.2)
    for part in (0.25, 0.55, 0.8):
        for side in edges(axis, [width * part for width in widths]):
            on.line(side, 0.45)
