import pytest

from herbarium.models import Area


def place(gm, name, **values):
    gm.do("add_area", name=name, **{"environment": "Marsh", "vegetation": "abundant"} | values)
    return next(one for one in gm.party.all(Area) if one.name == name)


def where(gm):
    return [one.name for one in gm.party.all(Area) if one.here]


def rations(seat, name):
    return seat.character(name).carries("ration")


@pytest.fixture
def way(gm):
    """The party is at the Ford, and the fever marsh lies between it and a Haven."""
    fen = place(gm, "Mirkfen", terrain="rough", disease="bog_fever", safety="safe")
    haven = place(gm, "Eelbank", safety="haven")
    place(gm, "Ford", here=True)
    return {"to": haven, "km": "25 km", "km_2": 30, "through_2": fen, "km_3": 50}
