"""The plant on its page, with studies of its parts where there is room."""

from random import Random

from campaign.pictures.ink import Colour, Sketch, oval, steps, turn
from herbarium.drawing import flowering, flowerless, fungi
from herbarium.drawing.ground import ground
from herbarium.drawing.plant import Plant
from herbarium.drawing.species import Species

WIDTH, HEIGHT, MARGIN = 300, 400, 20
HABITS = {
    habit.__name__: habit
    for habit in (
        *(flowering.rosette, flowering.umbel, flowering.spike, flowering.sprig, flowering.bulb),
        *(
            flowering.shrub,
            flowering.vine,
            flowerless.fern,
            flowerless.reed,
            fungi.fungus,
            flowerless.moss,
        ),
    )
}
SPOTS = [complex(x, y) for x in (48, WIDTH - 48) for y in (HEIGHT - 48, 48, HEIGHT - 115, 115)]
LEAST_ROOM, MOST_ROOM = 22, 36
LENS = Colour(42, 0.45, 0.72)


def plate(species: Species) -> str:
    page = Sketch(Random(species.seed))
    plant = Plant(page.part(), *species.colours(page.chance))
    ground(plant.on, species.habitat)
    HABITS[species.habit](plant)
    middle, extent = plant.on.box
    size = min((WIDTH - 2 * MARGIN) / extent.real, (HEIGHT - 2 * MARGIN) / extent.imag, 1.3)
    start = complex(WIDTH, HEIGHT) / 2 - middle * size
    page.put(plant.on, start, size=size)
    taken = [start + point * size for point in plant.on.reach]
    for number, (part, heading) in enumerate(plant.studies[:2], 1):
        rooms = {spot: min(MOST_ROOM, min(abs(point - spot) for point in taken) - 9) for spot in SPOTS}
        spot = max(rooms, key=rooms.__getitem__)
        if rooms[spot] >= LEAST_ROOM:
            _study(page, part, heading, spot, rooms[spot], number)
            taken += [spot + way * rooms[spot] for way in (0, 1j, -1j)]
    return page.svg(WIDTH, HEIGHT)


def _study(page: Sketch, part: Sketch, heading: complex, spot: complex, room: float, number: int) -> None:
    middle = part.box[0]
    size = min(2.2, room * 0.84 / max(abs(point - middle) for point in part.reach))
    page.wash(oval(spot, room, room, 16), LENS, 0.2)
    page.line([spot + room * turn(angle) for angle in steps(20, 150, 490)], 0.7)
    page.put(part, spot - middle * heading * size, heading, size)
    # Its number, in small Roman figures.
    for index in range(number):
        foot = spot + complex(index * 3.2 - room * 0.95, room * 0.95)
        page.line([foot, foot + 1 - 5j], 1)
        page.dot(foot + 1.5 - 7.4j, 0.6)
