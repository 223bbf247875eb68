"""A plant while it is being drawn."""

from collections.abc import Callable, Sequence

from campaign.pictures.ink import UP, Colour, Points, Sketch, along, arc, steps, turn
from herbarium.drawing.flowers import FLOWERS, bud
from herbarium.drawing.leaves import Foliage


class Plant:
    """It stands at 0, and is about 280 high."""

    def __init__(self, on: Sketch, green: Colour, bloom: Colour) -> None:
        self.on, self.chance, self.green, self.bloom = on, on.chance, green, bloom
        self.stalk = green.but(self.chance.choice((-20, -20, -70)), 0.08)
        self.is_hairy = self.chance.random() < 0.3
        # Parts to show on their own, enlarged, each with its heading.
        self.studies: list[tuple[Sketch, complex]] = []

    def root(self, *kinds: Callable[[Sketch], None]) -> None:
        self.chance.choice(kinds)(self.on)

    def leaves(
        self, length: float, stalk: float, outlines: str, forms: str, margins: str = ""
    ) -> list[Sketch]:
        leaves = Foliage.choose(self.chance, self.green, outlines, forms, margins).leaves(
            self.on, length, stalk
        )
        self.studies.append((leaves[2], UP * turn(18)))
        return leaves

    def flower(self, size: float, kinds: str) -> Sketch:
        flower = FLOWERS[self.chance.choice(kinds.split())](self.on, size, self.bloom, self.green)
        self.studies.insert(0, (flower, UP * turn(-16)))
        return flower

    def bud(self, size: float) -> Sketch:
        return bud(self.on, size, self.bloom, self.green)

    def stem(self, at: complex, heading: complex, length: float, bend: float, width: float = 3.4) -> Points:
        sway = self.on.about(length / 40)
        points = arc(at, heading, length, bend, 9)
        points = [one + heading * 1j * sway * turn(index * 45).imag for index, one in enumerate(points)]
        self.on.tube(points, width, max(1.3, width * 0.45), self.stalk)
        for side in (-1, 1) if self.is_hairy else ():
            self.on.hatch(points, heading * turn(side * 65) * (width / 2 + 2.4), int(length / 18), 0.4)
        return points

    def clothe(
        self,
        stem: Points,
        leaves: Sequence[Sketch],
        parts: Sequence[float],
        size: float = 1,
        paired: bool = False,
    ) -> None:
        """Leaves up a stem, the higher ones younger, smaller and more upright."""
        first = self.chance.choice((-1, 1))
        for index, (part, youth) in enumerate(zip(parts, steps(len(parts)), strict=True)):
            at, heading = along(stem, part)
            for side in (-1, 1) if paired else (first * (-1) ** index,):
                leaf = leaves[min(2, int(youth * 2 + self.chance.random()))]
                angle = side * (72 - 28 * youth + self.on.about(13))
                self.on.put(
                    leaf, at, heading * turn(angle), size * (1 - 0.42 * youth + self.on.about(0.07)), side < 0
                )

    def crown(self, stem: Points, flower: Sketch, size: float = 1) -> None:
        self.on.put(flower, *along(stem, 1), size)
