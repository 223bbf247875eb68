"""Drawing in ink and wash, as SVG. A point is a complex number, with y downwards, and so is a heading."""

import cmath
import colorsys
import math
from collections.abc import Sequence
from itertools import groupby, pairwise
from random import Random
from typing import NamedTuple

Points = Sequence[complex]

INK, PAPER = "#33291f", "#fbf7ea"
UP, DOWN = -1j, 1j
# Steps to a unit of the drawing. Whole steps keep the file small.
FINE = 20


def turn(degrees: float) -> complex:
    """Multiply by this to turn clockwise."""
    return cmath.rect(1, math.radians(degrees))


def steps(count: int, start: float = 0, end: float = 1) -> list[float]:
    return [start + (end - start) * step / max(1, count - 1) for step in range(count)]


def oval(centre: complex, across: float, down: float, count: int = 10) -> list[complex]:
    around = (turn(360 * step / count) for step in range(count))
    return [centre + complex(one.real * across, one.imag * down) for one in around]


def arc(start: complex, heading: complex, length: float, bend: float, count: int = 7) -> list[complex]:
    """It turns by `bend` degrees in all, and mostly near its end, as a stem does under its own weight."""
    points = [start]
    for part in steps(count - 1, 0.15, 1):
        points.append(points[-1] + heading * turn(bend * part**1.6) * length / (count - 1))
    return points


def along(points: Points, part: float) -> tuple[complex, complex]:
    """The place and the heading at that part of the way."""
    index = min(int(part * (len(points) - 1)), len(points) - 2)
    step = points[index + 1] - points[index]
    return points[index] + step * (part * (len(points) - 1) - index), step / (abs(step) or 1)


def edges(points: Points, widths: Sequence[float]) -> tuple[list[complex], list[complex]]:
    ahead = [b - a for a, b in zip([points[0], *points], [*points[1:], points[-1]], strict=False)]
    out = [step / (abs(step) or 1) * 0.5j * width for step, width in zip(ahead, widths, strict=True)]
    left = [point - by for point, by in zip(points, out, strict=True)]
    return left, [point + by for point, by in zip(points, out, strict=True)]


def _curve(points: Points) -> str:
    """A closed curve through the midpoints. With even coordinates those are whole, so `t` never drifts."""
    xy = [
        (round(one.real * FINE / 2), round(one.imag * FINE / 2)) for one in (points[-1], *points, points[0])
    ]
    (x0, y0), (x1, y1) = xy[:2]
    hops = [f"{c[0] - a[0]} {c[1] - a[1]}" for a, c in zip(xy, xy[2:], strict=False)]
    return f"M{x0 + x1} {y0 + y1}q{x1 - x0} {y1 - y0} {hops[0]}t{' '.join(hops[1:])}z".replace(" -", "-")


class Colour(NamedTuple):
    hue: float
    saturation: float
    lightness: float

    def but(self, hue: float = 0, lighter: float = 0) -> "Colour":
        return Colour(self.hue + hue, self.saturation, min(0.95, max(0.1, self.lightness + lighter)))

    def __str__(self) -> str:
        parts = colorsys.hls_to_rgb(self.hue / 360 % 1, self.lightness, self.saturation)
        return "#" + "".join(f"{round(part * 255):02x}" for part in parts)


class Sketch:
    """Marks in the order made. One sketch can be `put` on another many times, and is stored once."""

    def __init__(self, chance: Random, shared: dict[str, str] | None = None) -> None:
        self.chance = chance
        self.shared = {} if shared is None else shared
        self.marks: list[str] = []
        # Enough of its points to tell what room it takes.
        self.reach: list[complex] = []
        self._name = ""

    def part(self) -> "Sketch":
        return Sketch(self.chance, self.shared)

    def about(self, spread: float) -> float:
        return self.chance.uniform(-spread, spread)

    def near(self, spread: float) -> complex:
        return complex(self.about(spread), self.about(spread))

    def line(self, points: Points, width: float = 1, tapering: bool = False) -> None:
        """A stroke of the nib, which swells in the middle, or else runs out from a full start."""
        if len(points) == 2:
            points = [points[0], (points[0] + points[1]) / 2, points[1]]
        phase, parts = self.about(3), steps(len(points))
        swell = (1.1 - 0.9 * t if tapering else 0.3 + 0.8 * math.sin(math.pi * t) ** 0.7 for t in parts[:-1])
        widths = [width * one * (1 + 0.25 * math.sin(phase + at * 0.8)) for at, one in enumerate(swell)]
        left, right = edges(points, [*widths, width * 0.2])
        self.marks.append(_curve([*left, *reversed(right)]))
        self.reach += points[::2]

    def dot(self, at: complex, radius: float) -> None:
        self.marks.append(_curve(oval(at, radius * 1.2, radius * 1.2, 4)))

    def wash(self, points: Points, colour: Colour, strength: float = 0.8, slip: float = 1.3) -> None:
        """Thin colour that misses its outline by `slip`, and dries darker at its edge."""
        paint = self._share(
            "linearGradient",
            f'x2=".8" y2="1"><stop stop-color="{colour.but(-14, 0.16)}" stop-opacity=".6"/>'
            f'<stop offset=".55" stop-color="{colour}" stop-opacity=".9"/>'
            f'<stop offset="1" stop-color="{colour.but(10, -0.08)}"/></linearGradient>',
        )
        off = slip * turn(40 + self.about(50))
        shape = _curve([point + off + self.near(slip * 0.3) for point in points])
        self.marks.append(
            f'<path d="{shape}" fill="url(#{paint})" stroke="{colour}" opacity="{strength:.2f}"/>'
        )

    def blank(self, points: Points) -> None:
        """Hide what lies behind."""
        self.marks.append(f'<path d="{_curve(points)}" fill="{PAPER}"/>')

    def shape(self, left: Points, right: Points, colour: Colour, width: float = 1, slip: float = 1.3) -> None:
        """What lies between two edges that run the same way. The right one is in shade, and so heavier."""
        outline = [*left, *reversed(right)]
        self.blank(outline)
        self.wash(outline, colour, 0.72, slip)
        self.line(left, width * 0.8)
        self.line(right, width * 1.2)

    def ball(self, at: complex, across: float, down: float, colour: Colour, width: float = 0.9) -> None:
        ring = oval(at, across, down, 14)
        self.shape([*ring[9:], *ring[:3]], [*ring[10:0:-1]], colour, width, min(1.2, across / 7))

    def tube(self, points: Points, start: float, end: float, colour: Colour, width: float = 0.8) -> None:
        left, right = edges(points, steps(len(points), start, end))
        self.shape(left, right, colour, width, slip=0.6)

    def hatch(self, points: Points, stroke: complex, count: int, width: float = 0.45) -> None:
        for part in steps(count, 0.06, 0.94):
            at = along(points, part)[0]
            self.line([at, at + stroke * (1 + self.about(0.35)) * turn(self.about(8))], width)

    def put(
        self, part: "Sketch", at: complex, heading: complex = 1, size: float = 1, flip: bool = False
    ) -> None:
        """`heading` is where the part's own x axis is to point."""
        part._name = part._name or self._share("g", f">{part._drawn()}</g>")
        one = heading / abs(heading) * size
        other = one * (-1j if flip else 1j)
        matrix = " ".join(f"{round(n, 2):g}" for n in (one.real, one.imag, other.real, other.imag))
        place = f"{at.real * FINE:.0f} {at.imag * FINE:.0f}"
        self.marks.append(f'<use href="#{part._name}" transform="matrix({matrix} {place})"/>')
        some = [*part.reach[:: len(part.reach) // 24 + 1], max(part.reach, key=abs, default=0)]
        self.reach += [at + one * point.real + other * point.imag for point in some]

    @property
    def box(self) -> tuple[complex, complex]:
        """Its middle, and its width and height."""
        xs, ys = [one.real for one in self.reach], [one.imag for one in self.reach]
        least, most = complex(min(xs), min(ys)), complex(max(xs), max(ys))
        return (least + most) / 2, most - least

    def svg(self, width: int, height: int) -> str:
        shared = "".join(text.replace(" ", f' id="{name}" ', 1) for text, name in self.shared.items())
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" fill="{INK}" '
            f'viewBox="0 0 {width * FINE} {height * FINE}" stroke-width="{FINE * 0.7:g}" stroke-opacity=".6">'
            f"<defs>{shared}</defs>{self._drawn()}</svg>"
        )

    def _share(self, tag: str, rest: str) -> str:
        return self.shared.setdefault(f"<{tag} {rest}", f"s{len(self.shared)}")

    def _drawn(self) -> str:
        runs = ((is_ink, "".join(run)) for is_ink, run in groupby(self.marks, lambda mark: mark[0] == "M"))
        return "".join(f'<path d="{run}"/>' if is_ink else run for is_ink, run in runs)


def rounded(points: Points) -> list[complex]:
    """The same way with its corners cut, for an outline that is given by a few points."""
    cut = (a + (b - a) * part for a, b in pairwise(points) for part in (0.25, 0.75))
    return [points[0], *cut, points[-1]]
