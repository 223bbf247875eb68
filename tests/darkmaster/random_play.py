"""Darkmaster played at random: any action, on whatever the party then has."""

from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.hero.models.sheet import BODY_PARTS
from health.darkmaster.supplies import SUPPLIES
from herbarium.models import Area

TIMES = ["1r", "7r", "5m", "59m", "3h", "8h", "15h 59m", "1d", "3d", "12d"]
SCENES = ["safe", "haven", "unsafe", "fight"]
ACTIVITIES = ["rest", "light", "strenuous"]
CHOICES = {
    "hp": [1, 9, 25, 60],
    "rate": [1, 4, 11],
    "penalty": [10, 20, 40, 70],
    "lingering": [False, True],
    "treated": [True, False],
    "time": TIMES,
    "scene": SCENES,
    "activity": ACTIVITIES,
    "in_fight": ACTIVITIES,
    "place": ["party", "apart", "offstage"],
    "condition": ["stunned", "incapacitated", "dying"],
    "part": list(BODY_PARTS),
    "with": ["kit", "clotting", "bandage", "antidote", "rejuvenating"],
    "kind": ["clotting", "mending", "food"],
    "item": ["salve", "cordial"],
    "name": [None, "Redleaf"],
    "count": [1, 3],
    "doses": [1, 2],
    "level": [None, 12],
}
ACTIONS = {
    "damage": "hp",
    "bleed": "rate",
    "injure": "penalty lingering treated",
    "weary": "",
    "effect": "time condition",
    "soul_damage": "hp",
    "restore_soul": "hp",
    "heal": "hp",
    "lose": "part",
    "revive": "",
    "expose": "to level",
    "stanch": "by with",
    "treat_bleeding": "by with",
    "treat_injury": "by injury",
    "mend": "by injury doses",
    "cleanse": "by injury",
    "cure": "by bout",
    "remedy": "by bout with",
    "close_wound": "by",
    "salve": "by",
    "cordial": "by",
    "rouse": "by",
    "craft": "item",
    "forage": "by area kind name",
    "give_dose": "dose friend count",
    "place": "place scene activity in_fight",
    "scene": "scene",
    "next_round": "count",
    "rest": "time scene activity",
}


def set_the_table(gm):
    """Three well-supplied characters, each hurt in ways that take every kind of treatment."""
    gm.do("add_area", name="Wood", environment="Forest", vegetation="abundant")
    for name, body in {"Ann": 61, "Bo": 120, "Cy": 35}.items():
        gm.do("new_character", name=name, body=body, healer=85, nature=70)
        who = gm.character(name)
        for supply in SUPPLIES:
            gm.do("add_item", who=who, supply=supply, count=4)
        for kind in ("clotting", "mending", "rejuvenating"):
            gm.do("add_dose", who=who, kind=kind, count=2, conserved=name != "Bo")
    ann, bo, cy = gm.party.characters
    gm.do("critical", who=ann, hp=25, rate=5, penalty=15, lingering=True)
    gm.do("stanch", who=ann, by=ann, **{"with": "bandage"})
    gm.do("injure", who=[ann, cy], penalty=30, treated=True)
    gm.do("damage", who=[bo, cy], hp=36)
    gm.edit("correct", who=bo, weary=True, convalescence="5h", exhaustion=20)
    gm.do("afflict", who=cy, to=next(one for one in gm.party.all(Affliction) if one.key == "barrow_rot"))


def draw_action(chance, party):
    slug = chance.choice(list(ACTIONS))
    who = chance.choice(party.characters)
    rows = {
        "by": party.characters,
        "friend": party.characters,
        "to": party.all(Affliction),
        "area": party.all(Area),
        "injury": who.patient.injuries,
        "bout": who.patient.bouts,
        "dose": who.doses,
    }
    fields = {name: chance.choice((CHOICES | rows)[name] or [None]) for name in ACTIONS[slug].split()}
    return slug, {"who": who, "to": fields.pop("friend", None)} | fields


def drink_a_cordial(gm, ann, bo, cy):
    gm.do("injure", who=bo, penalty=10)
    gm.do("cordial", who=bo, by=bo, dice="1")


def bind_on_herbs(gm, ann, bo, cy):
    gm.do("mend", who=ann, by=bo, injury=ann.patient.injuries[1], doses=1)


def spoil_the_day(gm, ann, bo, cy):
    gm.edit("correct_bout", who=cy, bout=cy.patient.bouts[0], ended=True)
    gm.edit("correct_wound", who=ann, wound=ann.patient.wounds[0], rate=0)
    gm.do("rest", time="1h", scene="safe", activity="strenuous")


def convalesce(gm, ann, bo, cy):
    gm.edit("correct", who=bo, weary=False)


def rouse_the_bleeding(gm, ann, bo, cy):
    gm.do("critical", who=cy, rate=1)
    gm.do("rouse", who=cy, by=ann)


# Each sets up a change of rate that chance alone would seldom reach.
OPENINGS = [drink_a_cordial, bind_on_herbs, spoil_the_day, convalesce, rouse_the_bleeding]
