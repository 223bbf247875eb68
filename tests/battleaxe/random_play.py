"""Battle-axe played at random: any action, on whatever the party then has."""

from campaign.time.clock import DAY, HOUR, Activity
from health.battleaxe.models.grid import HITS

SPANS = (1, 7, 40, HOUR, 5 * HOUR, DAY, 9 * DAY, 45 * DAY)


def set_the_table(gm):
    for name, height in {"Ann": "5'6\"", "Bo": "6'2\"", "Cy": "5'0\""}.items():
        gm.do("new_character", name=name, height=height, con=2, herbalism=6, endurance=4)
        gm.do("add_dose", who=gm.character(name), kind="mending", count=3)
    gm.do("hit", who=gm.party.characters[:2], damage=15)


def set_a_random_table(gm, chance):
    rules = {"stamina_order": chance.choice(["strict", "across"]), "bleed_out_minutes": chance.randint(1, 20)}
    gm.edit("house_rules", **rules)
    for name in ("Ann", "Bo", "Cy"):
        sheet = {"height": f"{chance.randint(30, 84)} in", "con": chance.randint(-2, 4), "herbalism": 6}
        gm.do("new_character", name=name, hero_points=3, fast_healing=chance.random() < 0.3, **sheet)
        who = gm.character(name)
        for kind in ("clotting", "mending"):
            gm.do("add_dose", who=who, kind=kind, count=2, conserved=True)


def draw_action(chance, party):
    who, by = chance.sample(party.characters, 2)
    pick, upto = chance.choice, lambda most: chance.randint(1, most)
    runners = {"quarry_who": who, "quarry_gait": 3, "chaser_who": by, "chaser_gait": 2}
    to_the_door = max(1, sum(who.patient.left) - 1)
    scene = pick(["safe", "unsafe", "haven"])
    slug, values = pick(
        [
            *[("hit", {"damage": upto(14), "type": pick(list(HITS)), "part": pick(["", "arm", "ribs"])})] * 4,
            ("hit", {"damage": to_the_door}),
            *[("collapse", {"how": pick(["bleeding", "unconscious"])})] * 2,
            ("exert", {"cost": upto(9)}),
            ("fall", {"feet": 9 + upto(25), "tumble": pick([True, False])}),
            ("stand", {}),
            ("train", {"points": upto(3), "reason": "drill"}),
            ("run", {"pace": 1 + upto(4), "minutes": upto(3)}),
            ("heal", {"life": upto(2), "wound": upto(3), "stamina": upto(6)}),
            ("first_aid", {"by": by}),
            ("stanch", {"by": by}),
            ("tend", {"by": by, "column": pick(["wound", "life"])}),
            ("next_round", {"count": upto(3)}),
            ("rest", {"time": f"{pick(SPANS)}r", "scene": scene, "activity": pick(Activity.values)}),
            ("chase", runners | {"gap": 60, "ground": "obstacles"}),
            ("chase_round", {"escape": pick([True, False]), "hero": pick([True, False])}),
            ("revive", {}),
            ("edit_sheet", {"con": upto(7) - 3}),
        ]
    )
    return slug, {"who": who} | values
