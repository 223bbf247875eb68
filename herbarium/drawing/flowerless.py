"""The ways in which ferns, reeds and mosses grow."""

import math

from campaign.pictures.ink import UP, Colour, along, arc, edges, steps, turn
from herbarium.drawing import ground
from herbarium.drawing.flowers import bud
from herbarium.drawing.leaves import Foliage, strap
from herbarium.drawing.plant import Plant

# The lean and length of each frond of a fern, from the back.
FRONDS = [
    ((-19, 205), (23, 170), (1, 290)),
    ((-17, 215), (5, 300)),
    ((-15, 250), (15, 235), (-3, 140)),
    ((-6, 300),),
]


def fern(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    ground.rhizome(on)
    foliage = Foliage.choose(
        chance, plant.green, "lance lance egg", "simple", "lobed jagged scalloped toothed"
    )
    pinnae = [foliage.blade(on, 42, shade) for shade in (-0.06, 0.02, 0.09)]
    side, gap = chance.choice((-1, 1)), 15 if foliage.outline == "lance" else 24
    fronds, bare = chance.choice(FRONDS), chance.uniform(0.2, 0.42)
    for pinna, (lean, length) in zip(pinnae, fronds, strict=False):
        bend = side * (lean * 2 + chance.uniform(0, 44))
        stem = plant.stem(side * lean / 3, UP * turn(side * lean), length + on.about(14), bend, 3)
        for part in steps(int(length * (1.2 - bare) / gap), bare + 0.05, 0.98):
            at, heading = along(stem, part)
            size = length / 250 * (0.16 + math.sin(math.pi * ((part - bare) / (1 - bare)) ** 0.6) * 0.9)
            for way in (-1, 1):
                on.put(pinna, at, heading * turn(way * (92 - part * 36 + on.about(4))), size, way < 0)
        plant.crown(stem, pinna, 0.3)
    young = on.part()
    curl = [62 + 12j + 12 * (1 - part * 0.86) * turn(-90 + part * 640) for part in steps(22)]
    young.tube([0, 20 - 3j, 42 - 2j, *curl], 3.4, 3, plant.stalk)
    young.hatch(curl[:10], 2.5 - 1j, 10)
    on.put(young, side * 12, UP * turn(side * 52), 0.9, side < 0)
    on.put(young, side * -10, UP * turn(side * -58), 0.7, side > 0)
    underside = on.part()
    underside.put(pinnae[2], 0)
    for index, across in enumerate(steps(10, 7, 28)):
        underside.ball(complex(across, 2.2 * (-1) ** index), 1.3, 1.3, plant.bloom, 0.4)
    plant.studies += [(underside, UP * turn(20)), (young, UP)]


def reed(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    plant.root(ground.rhizome, ground.fibres)
    plant.is_hairy = False
    head, grain, form = on.part(), bud(on, 11, plant.bloom, plant.green), chance.randrange(3)
    if form == 0:
        head.line([0, 84], 1.6)
        sides = edges(steps(8, 0, 60), [1, 13, 14, 14, 14, 13, 12, 1])
        head.shape(*sides, Colour(plant.bloom.hue, 0.36, 0.38), 1.1)
        head.hatch(sides[1], 1.5 - 5j, 20)
    else:
        axis = arc(0, 1, 66, 34)
        head.line(axis, 1.2, tapering=True)
        for index, part in enumerate(steps(13)):
            at, heading = along(axis, part)
            way = (-1) ** index
            stalk = arc(
                at, heading * turn(way * 26), 24 if form == 1 else 34 - part * 22, way * (form - 1) * 70, 5
            )
            head.line(stalk, 0.55)
            head.put(grain, *along(stalk, form - 1), 1.15)
    for lean in (-14, 15, -6, 7, -22, 23):
        strap(on, lean / 2, lean + on.about(3), 225 - abs(lean) * 4 + on.about(25), 8 + form, plant.green)
    for lean, height in zip((-8, 0, 8), chance.sample((175, 205, 235), 3), strict=True):
        stem = plant.stem(lean, UP * turn(lean * 0.8), height, lean * 1.4 + on.about(6), 3.6)
        for part in (0.25, 0.5, 0.75):
            on.ball(along(stem, part)[0], 2.4, 1.3, plant.stalk, 0.7)
        on.put(head, *along(stem, 1), height / 220, lean < 0)
    plant.studies.append((head if form == 0 else grain, UP * turn(14)))


def moss(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    spread, long, shoots = chance.uniform(34, 62), chance.uniform(9, 15), []
    for shade in (-0.08, 0.02, 0.12):
        shoot, scale, green = on.part(), on.part(), plant.green.but(shade * -130, shade)
        scale.shape(
            [0, long * (0.4 - 0.22j), long, long], [0, long * (0.4 + 0.22j), long, long], green, 0.6, 0.5
        )
        axis = arc(0, 1, 66, on.about(50))
        for part in steps(11, 1, 0.05):
            at, heading = along(axis, part)
            for way in (-1, 1):
                shoot.put(
                    scale, at, heading * turn(way * (spread * (1.3 - part) + on.about(8))), 1.15 - part * 0.3
                )
        shoots.append(shoot)
    capsule, plump = on.part(), chance.uniform(8, 15)
    sides = edges(steps(8, 0, 28), [plump * part for part in (0.1, 0.7, 1, 1, 0.75, 0.6, 0.15, 0)])
    capsule.shape(*sides, plant.bloom)
    capsule.line([sides[0][4], 17.5, sides[1][4]], 0.9)
    capsule.hatch(sides[1][1:5], -3j, 6)
    nod = chance.uniform(15, 130)
    for across in steps(chance.randint(6, 9), -48, 48):
        ground.rootlet(on, across, 1j, 22, 0.8)
        stalk = arc(across * 0.7, UP * turn(across / 7), 175 + on.about(55), across / 5 + on.about(14))
        stalk += arc(*along(stalk, 1), 16, math.copysign(nod, across) + on.about(20), 5)[1:]
        on.tube(stalk, 1.8, 1.2, plant.bloom.but(0, -0.1), 0.55)
        plant.crown(stalk, capsule, 0.9 + on.about(0.15))
    for row, shoot in enumerate(shoots):
        for across in steps(7 - row, -42, 42):
            size = (1.75 - row * 0.46) * (1 - (across / 90) ** 2) + on.about(0.1)
            on.put(
                shoot,
                across + row * 4j,
                UP * turn(across * (0.5 + row * 0.45) + on.about(8)),
                size,
                across < 0,
            )
    plant.studies += [(capsule, UP * turn(16)), (shoots[2], UP)]
