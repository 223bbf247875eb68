"""Leaves. Each is drawn from its stalk's end at 0, along the x axis."""

import math
from random import Random
from typing import NamedTuple

from campaign.pictures.ink import Colour, Sketch, along, arc, edges, steps, turn

# Where the blade is widest (under 1 is towards the stalk), its half-width, and how far its base sweeps back.
OUTLINES = {
    "lance": (0.75, 0.14, 0),
    "oval": (0.95, 0.25, 0),
    "egg": (0.68, 0.29, 15),
    "spoon": (1.7, 0.2, 0),
    "heart": (0.5, 0.4, 62),
    "arrow": (0.36, 0.26, 70),
    "needle": (1.0, 0.07, 0),
}
# How many teeth to a side, how deep, and whether they are sharp.
MARGINS = {
    "smooth": (6, 0.0, False),
    "wavy": (5, 0.24, False),
    "toothed": (9, 0.2, True),
    "scalloped": (9, 0.24, False),
    "lobed": (4, 0.85, False),
    "jagged": (5, 0.62, True),
}


class Foliage(NamedTuple):
    outline: str
    margin: str
    # "simple", "three", "hand" or "feather".
    form: str
    green: Colour
    veins: int
    spotted: bool

    @classmethod
    def choose(cls, chance: Random, green: Colour, outlines: str, forms: str, margins: str = "") -> "Foliage":
        outline, form = chance.choice(outlines.split()), chance.choice(forms.split())
        margin = chance.choice(margins.split() or list(MARGINS))
        if outline == "needle" or (outline in ("heart", "arrow") and MARGINS[margin][1] > 0.5):
            margin = "smooth"
        if form != "simple" and outline in ("heart", "arrow"):
            outline = "oval"
        return cls(outline, margin, form, green, chance.randint(4, 6), chance.random() < 0.15)

    def blade(self, on: Sketch, length: float, shade: float = 0) -> Sketch:
        leaf, (peak, half, sweep) = on.part(), OUTLINES[self.outline]
        rib, green = arc(0, 1, length, on.about(32), 9), self.green.but(shade * -70, shade)
        teeth, depth, sharp = MARGINS[self.margin]
        if depth > 0.5:
            half *= 1.3

        def margin(part: float, side: float, reach: float = 1) -> complex:
            at, heading = along(rib, part)
            width = length * half * abs(math.sin(math.pi * part**peak)) ** 0.85
            lean = sweep * (1 - part) ** 3 - (22 * reach if depth > 0.5 else 0)
            return at + heading * turn(math.copysign(90 + lean, side)) * width * reach * abs(side)

        sides, narrow = [], on.chance.uniform(0.65, 1)
        for side in (-narrow, 1):
            points = [0j, margin(0.02, side)]
            for tooth in range(teeth):
                points += [margin((tooth + 0.4) / teeth, side)] * (not sharp and depth > 0)
                points += [margin((tooth + 0.75) / teeth, side)] * (1 + sharp)
                points.append(margin((tooth + (0.8 if sharp else 0.98)) / teeth, side, 1 - depth))
            sides.append([*points, rib[-1], rib[-1]])
        weight = min(1.1, 0.45 + length / 90)
        leaf.shape(sides[0], sides[1], green, weight, slip=0.9 + length / 36)
        leaf.wash([*rib, *sides[1][::-2]], green.but(14, -0.12), 0.4, 0.5)
        stain = [margin(0.45 + on.about(0.35), side, 0.85) for side in (-narrow, -narrow, -0.1, 0.5, -0.1)]
        leaf.wash(stain, green.but(-34, 0.12), 0.4)
        leaf.line(rib, weight * 1.1, tapering=True)
        veins = teeth if depth > 0.5 else self.veins
        for index in range(veins if half * length > 4 else 0):
            for side in (-narrow, 1):
                part = (index + 0.55) / (veins + (depth < 0.5) * 0.4)
                start = along(rib, max(0, part - 0.17))[0]
                leaf.line(
                    [start, margin(part - 0.07, side, 0.5), margin(part, side, 0.84)], 0.6, tapering=True
                )
        for part in steps(int(length / 6) if depth < 0.5 and half > 0.1 else 0, 0.1, 0.7):
            leaf.line([margin(part, 1, 0.08), margin(part + 0.05, 1, 0.36 + on.about(0.1))], 0.35)
        for _ in range(7 * self.spotted):
            leaf.dot(
                margin(0.5 + on.about(0.3), on.chance.choice((-narrow, 1)), 0.5 + on.about(0.2)), length / 70
            )
        return leaf

    def leaf(self, on: Sketch, length: float, stalk: float = 0.2, shade: float = 0) -> Sketch:
        leaf = on.part()
        stem = arc(0, 1, length * (0.72 if self.form == "feather" else stalk) + 1, on.about(24))
        leaf.line(stem, 1.3, tapering=self.form == "feather")
        end, heading = along(stem, 1)
        blade = self.blade(on, length * {"simple": 0.85, "feather": 0.36}.get(self.form, 0.6), shade)
        if self.form == "feather":
            for part in steps(3 if OUTLINES[self.outline][1] > 0.2 else 4, 0.3, 0.88):
                at, ahead = along(stem, part)
                for side in (-1, 1):
                    leaf.put(blade, at, ahead * turn(side * (56 + on.about(8))), 1.1 - part * 0.3, side < 0)
        for angle in {"three": (-62, 62), "hand": (-88, 88, -44, 44)}.get(self.form, ()):
            leaf.put(blade, end, heading * turn(angle + on.about(6)), 1 - abs(angle) / 280, angle < 0)
        leaf.put(blade, end, heading)
        return leaf

    def leaves(self, on: Sketch, length: float, stalk: float = 0.2) -> list[Sketch]:
        """An old one, one in its prime and a young one."""
        return [self.leaf(on, length, stalk, shade) for shade in (-0.06, 0.02, 0.1)]


def strap(on: Sketch, at: complex, lean: float, length: float, width: float, green: Colour) -> None:
    """The long leaf of a grass or a bulb."""
    rib = arc(at, -1j * turn(lean), length, lean * on.chance.uniform(1, 5), 10)
    widths = [width * (0.5 + 1.6 * part) * (1 - part) ** 0.8 * 1.25 for part in steps(10)]
    left, right = edges(rib, widths)
    on.shape([*left, rib[-1]], [*right, rib[-1]], green.but(0, on.chance.choice((-0.07, 0, 0.08))), 0.9)
    on.line(rib[1:-1], 0.45)
