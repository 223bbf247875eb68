"""The ways in which flowering plants grow."""

import math

from campaign.pictures.ink import DOWN, UP, Colour, along, arc, steps, turn
from herbarium.drawing import ground
from herbarium.drawing.flowers import star, umbrella
from herbarium.drawing.leaves import strap
from herbarium.drawing.plant import Plant

BARK = Colour(24, 0.3, 0.42)


def rosette(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    plant.root(ground.taproot, ground.taproot, ground.tubers)
    leaves = plant.leaves(104, chance.uniform(0.05, 0.3), "spoon spoon lance oval arrow", "simple")
    flower, count = plant.flower(25, "daisy daisy tuft cup star"), chance.randint(2, 4)
    for angle in (-22, 26, -46, 50):
        on.put(leaves[0], 0, UP * turn(angle + on.about(7)), 1 + on.about(0.1), angle < 0)
    heights = (
        chance.sample([235, 195, 160, 130][: count + 1], count + 1)
        if count < 4
        else [150, 205, 240, 175, 125]
    )
    for lean, height in zip(steps(len(heights), -13, 13), heights, strict=True):
        is_young = height == min(heights)
        stem = plant.stem(
            lean / 4, UP * turn(lean), height, lean * (4 if is_young else 1.4) + on.about(12), 3
        )
        plant.crown(stem, plant.bud(20) if is_young else flower, 0.7 + height / 700)
    for age, angle, size in (
        (1, -70, 1),
        (1, 72, 1),
        (1, -94, 0.8),
        (0, 96, 0.78),
        (2, -30, 0.6),
        (2, 20, 0.52),
    ):
        on.put(leaves[age], 0, UP * turn(angle + on.about(7)), size, angle < 0)


def umbel(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    plant.root(ground.taproot, ground.tubers)
    leaves = plant.leaves(98, 0.5, "lance egg oval", "feather feather three", "jagged lobed toothed")
    head = umbrella(on, chance.uniform(48, 60), plant.bloom, plant.green)
    plant.studies.insert(0, (star(on, 18, plant.bloom, plant.green), UP))
    stem, side = plant.stem(0, UP * turn(on.about(5)), 232, on.about(18), 5.5), chance.choice((-1, 1))
    for part, length, size in ((0.46, 100, 0.74), (0.32, 104, 0.6), (0.7, 38, 0.36))[: chance.randint(2, 3)]:
        at, heading = along(stem, part)
        side = -side
        plant.crown(plant.stem(at, heading * turn(side * 44), length, side * -26, 3), head, size)
    plant.clothe(stem, leaves, (0.04, 0.12, 0.32, 0.46, 0.7))
    plant.crown(stem, head)


def spike(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    plant.root(ground.fibres, ground.rhizome)
    leaves = plant.leaves(78, 0.16, "lance egg heart oval", "simple simple simple hand")
    flower, bud = plant.flower(14, "bell bell star cup"), plant.bud(11)
    droop, lean = chance.choice((52, 75, 118)), chance.choice((-1, 1))
    for height, tilt in ((190, -24 * lean), (290, 3 * lean))[chance.random() < 0.4 :]:
        stem = plant.stem(0, UP * turn(tilt), height, lean * chance.uniform(4, 26), 4.4)
        size = height / 290
        plant.clothe(stem, leaves, steps(4 if size == 1 else 2, 0.36 - size * 0.26, 0.5), size, paired=True)
        for index, part in enumerate(steps(int(11 * size), 0.99, 0.61)):
            at, heading = along(stem, part)
            grown = size * (0.55 + (1 - part) * 1.7)
            for side in (-1, 1, on.about(0.5))[: 2 + index % 2]:
                ahead = heading * turn(side * (32 if index < 3 else droop + on.about(16)))
                on.put(bud if index < 3 else flower, at + ahead * (3 + index * 0.5), ahead, grown)


def sprig(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    plant.root(ground.fibres, ground.rhizome, ground.tubers)
    leaves = plant.leaves(66, 0.34, "lance egg oval spoon", "simple three hand feather")
    flower, side = plant.flower(23, "star star cup daisy tuft bell"), chance.choice((-1, 1))
    stem = plant.stem(0, UP * turn(on.about(8)), 250, on.about(30), 4.4)
    for part in steps(chance.randint(3, 4), 0.2, 0.68):
        at, heading = along(stem, part)
        side, is_young = -side, part > 0.6
        branch = plant.stem(
            at, heading * turn(side * 44), 160 - part * 135, side * (50 if is_young else -30), 2.8
        )
        plant.clothe(branch, leaves, () if is_young else (0.4, 0.66), 0.72)
        plant.crown(branch, plant.bud(18) if is_young else flower, 0.88)
    plant.clothe(stem, leaves, (0.06, 0.13, 0.34, 0.52, 0.78), 1.1)
    plant.crown(stem, flower, 1.1)


def bulb(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    width, side = chance.uniform(8, 22), chance.choice((-1, 1))
    for lean in (-9, 11, -20, 22, 4)[: chance.randint(4, 5)]:
        strap(on, -4j, lean + on.about(3), 175 + on.about(35), width, plant.green)
    if chance.random() < 0.55:
        flower, stem = plant.flower(18, "bell"), plant.stem(0, UP * turn(side * -7), 295, side * 85, 4)
        for part in steps(chance.randint(5, 7), 1, 0.58):
            stalk = arc(along(stem, part)[0], side * turn(side * -10), 17, side * 85, 5)
            on.line(stalk, 1.2)
            plant.crown(stalk, flower, 1.65 - part)
    else:
        flower = plant.flower(33, "cup star")
        for height, lean in ((195, -side * 9), (255, side * 3)):
            plant.crown(plant.stem(0, UP * turn(lean), height, lean * 3, 4.4), flower, height / 240)
    ground.bulb(on)


def shrub(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    plant.root(ground.fibres, ground.taproot)
    leaves = plant.leaves(46, 0.12, "oval egg lance spoon", "simple simple three")
    fruit, is_thorny, side = plant.flower(17, "berries"), chance.random() < 0.5, chance.choice((-1, 1))
    plant.stalk, plant.is_hairy = BARK.but(on.about(10)), False
    trunk = plant.stem(0, UP * turn(side * 10), 245, side * -38, 8.5)
    boughs = [trunk]
    for part in steps(chance.randint(4, 5), 0.18, 0.7):
        at, heading = along(trunk, part)
        side = -side
        boughs.append(
            plant.stem(at, heading * turn(side * 52), 125 - part * 80, side * chance.uniform(-40, 20), 4.4)
        )
    for bough in boughs:
        for thorn in (-1, 1) if is_thorny else ():
            on.hatch(bough, along(bough, 0.5)[1] * turn(thorn * 75) * 8, 4 + thorn, 1.5)
        plant.clothe(bough, leaves, steps(4, 0.74 if bough is trunk else 0.32, 0.96))
        plant.crown(bough, leaves[2], 0.75)
    for bough in boughs:
        on.put(fruit, along(bough, 0.72 + on.about(0.15))[0], DOWN * turn(on.about(20)), 1 + on.about(0.15))


def vine(plant: Plant) -> None:
    on, chance = plant.on, plant.chance
    plant.root(ground.fibres, ground.tubers)
    leaves = plant.leaves(66, 0.42, "heart heart arrow egg", "simple simple simple three hand")
    flower = plant.flower(22, "bell bell star berries")
    # It climbs a stake, a leaning branch or a bowed withy.
    way, (lean, bend) = chance.choice((-1, 1)), chance.choice(((0, 0), (24, -30), (-14, 75), (-20, 150)))
    pole = arc(8 + 6j, UP * turn(way * lean + on.about(7)), 280 + bend / 3, way * bend + on.about(12), 12)
    turns, bare = chance.choice((4, 5, 6, 7)), chance.choice((2, 3, 9))
    coil = [
        along(pole, t)[0] - along(pole, t)[1] * 15j * math.cos(t * turns * math.pi + 0.9)
        for t in steps(turns * 6 + 1, 0.02, 0.98)
    ]
    on.tube(coil, 3.8, 2, plant.stalk)
    on.tube(pole, 7, 5, BARK.but(8, 0.2), 1)
    on.hatch(pole, 2.5 - 2j, 30)
    for start in range(1, len(coil) - 6, 12):
        on.tube(coil[start : start + 7], 3.8 - start / 24, 3.5 - start / 24, plant.stalk)
    for index, at in enumerate(coil[4::6]):
        side, size = (-1) ** index, 1.15 - index * 0.08
        out = side * along(pole, (index + 0.7) / turns)[1] * 1j
        on.put(leaves[index * 3 // turns], at, out * turn(side * (22 + on.about(22))), size, side < 0)
        if index % bare != 0:
            stalk = plant.stem(at, out * turn(side * -52), 52 + on.about(10), side * 38, 2)
            plant.crown(stalk, flower, size)
        else:
            on.put(leaves[2], at, out * turn(side * -42), size * 0.7, side < 0)
            on.line(arc(at, -out * turn(side * 14), 86, -side * 760, 26), 1.1, tapering=True)
    on.line(arc(coil[-1], along(pole, 1)[1] * turn(30), 60, 600, 22), 1.4, tapering=True)
