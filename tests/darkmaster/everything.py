"""A campaign in which every Darkmaster form has something to open on."""

from campaign.founding import found_sample
from health.darkmaster.models import Affliction
from herbarium.models import Area
from tests.factories import UserFactory
from tests.seat import Seat


def busy_campaign():
    """The GM's seat, and a query that names one of each kind of row."""
    gm = Seat(found_sample(UserFactory(), "darkmaster"))
    who, healer = gm.party.characters[:2]
    rot = next(one for one in gm.party.all(Affliction) if one.key == "barrow_rot")
    gm.do("afflict", who=who, to=rot)
    gm.do("effect", who=who, label="Blessing", time=5, modifier=10)
    gm.do("add_counter", who=who, name="Silver", value=3)
    gm.do("forage", by=who, area=gm.party.all(Area)[0], kind="mending", modifier=100, dice="50")
    who = gm.character(who.name)
    return gm, {
        "who": who,
        "by": healer,
        "injury": who.patient.injuries[0],
        "wound": who.patient.wounds[0],
        "bout": who.patient.bouts[0],
        "effect": who.effects[0],
        "item": who.items[0],
        "dose": who.doses[0],
        "counter": who.counters[0],
        "area": gm.party.all(Area)[0],
        "affliction": rot,
    }
