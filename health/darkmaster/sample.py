"""The sample campaign: four made-up heroes, just after a bad fight. Every die is fixed."""

from campaign.play.script import Script
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.hero.figures import STATS
from herbarium.models import Area, Herb

HEROES = [
    {
        "name": "Brannoc Ironfoot",
        "kin": "Dwarf",
        "body": 85,
        "healer": 10,
        "nature": 5,
        "tsr": 45,
        "bandages": 2,
    },
    {
        "name": "Isaude of the Fens",
        "kin": "Man",
        "body": 55,
        "healer": 70,
        "nature": 45,
        "tsr": 20,
        "kit": True,
    },
    {
        "name": "Tuckery Dell",
        "kin": "Halfling",
        "body": 45,
        "healer": 20,
        "nature": 30,
        "tsr": 25,
        "bandages": 3,
    },
    {"name": "Saelith", "kin": "Dusk Elf", "body": 60, "healer": 35, "nature": 65, "tsr": 25},
]
# Vocation, stats in the sheet's order, and ranks in two skills.
SHEETS = [
    ("Warrior", (20, 0, 25, 0, 5, 0), {"blunt": 8, "athletics": 4}),
    ("Animist", (0, 5, 10, 10, 25, 10), {"cultures": 5, "perception": 4}),
    ("Rogue", (-10, 25, 10, 15, 5, 10), {"stealth": 8, "locks": 6}),
    ("Champion", (10, 20, 5, 5, 15, 10), {"ranged": 8, "wandering": 5}),
]
GEAR = [
    ("War Hammer", ["Chain Shirt", "Target Shield"]),
    ("Quarterstaff", []),
    ("Dagger", ["Leather Jerkin"]),
    ("Long Bow", ["Leather Armor"]),
]


def play(script: Script) -> None:
    for hero, (vocation, stats, ranks) in zip(HEROES, SHEETS, strict=True):
        script.do("new_character", **hero)
        who = script.character(str(hero["name"]))
        script.edit(
            "edit_sheet", who=who, vocation=vocation, level=3, xp=36, **dict(zip(STATS, stats, strict=True))
        )
        script.edit("edit_skills", who=who, **{f"{skill}_ranks": count for skill, count in ranks.items()})
        script.do("pin_skills", who=who, favourites=[*ranks, "perception", "healer"])
    brannoc, isaude, tuckery, saelith = script.party.characters
    script.do("award", who=tuckery, xp=4)
    script.do("add_item", who=isaude, supply="kit", count=3)
    script.do("add_item", who=isaude, supply="salve", count=1)
    script.do("add_item", who=tuckery, name="Rope, 15 m", count=1)
    for who, (weapon, armor) in zip(script.party.characters, GEAR, strict=True):
        script.do("wield", who=who, weapon=weapon)
        script.do("wear", who=who, armor=armor)
    script.edit("edit_sheet", who=isaude, mp_bonus=12)
    script.edit("edit_skills", who=isaude, healing_ranks=5)
    script.do("spell", who=isaude, name="Fenlight", lore="healing", cost=3, effect="heal", amount="2d10")
    script.do("add_counter", who=saelith, name="Arrows", value=14)

    script.do("add_area", name="Heron Marsh", environment="Marsh", vegetation="abundant", here=True)
    marsh = script.party.all(Area)[0]
    script.do("forage", by=isaude, area=marsh, kind="mending", name="Knitreed", dice="71")
    script.do("forage", by=tuckery, area=marsh, herb=script.party.all(Herb)[0], dice="74")
    script.do("mistake_find", who=tuckery, dose=script.character(tuckery.name).doses[0], kind="weed")
    ague = {"kind": "disease", "level": 5, "transmission": "Marsh midges", "penalty": 10, "time": "3 days"}
    script.do("add_affliction", name="Midge Ague", onset="40 days", **ague)
    script.do("expose", who=brannoc, to=script.party.all(Affliction)[-1], dice="12")
    script.do("add_area", name="The Old Weald", environment="Forest", vegetation="abundant", here=True)
    weald = script.party.all(Area)[1]
    script.do("forage", by=saelith, area=weald, kind="clotting", name="Woundwort", dice="58")
    fever = next(one for one in script.party.all(Affliction) if one.key == "bog_fever")
    script.do("expose", who=[tuckery, saelith], to=fever, dice="22")
    script.do("rest", time="9h", scene="unsafe", activity="light")

    script.do("add_foes", name="Orc", hp=40, count=3)
    orcs = script.party.characters[4:]
    script.do("next_round", count=1)
    script.do("attack", by=brannoc, who=orcs[0], dice="62 41 2")
    script.do("critical", who=brannoc, hp=31, rate=4, penalty=30, injury="broken left arm")
    script.do("damage", who=orcs[:2], hp=44)
    script.do("next_round", count=1)
    script.do("critical", who=saelith, hp=24, rate=2, condition="stunned", time=1)
    script.do("critical", who=tuckery, hp=12, penalty=10, injury="twisted ankle")
    script.do("damage", who=orcs[2], hp=47)
    script.do("next_round", count=1)
    script.do("clear_foes")
    script.do("add_loot", name="Scimitar", count=2, note="From the orcs")
    script.do("scene", scene="safe")
    script.do("add_dose", who=tuckery, herb=script.party.all(Herb)[1], count=1)
    script.do("stanch", who=brannoc, by=tuckery, **{"with": "clotting"})
    spider = {"level": 5, "hp": 70, "defense": 35, "armor": "light", "tsr": 40, "wsr": 20, "body": "beast"}
    bite = {"name_0": "Bite", "cmb_0": 75, "critical_0": "pierce", "venom_0": "spider"}
    script.edit("creature", name="Weald Spider", **spider, **bite)
    ambush = {"creature_0": "Orc Soldier", "count_0": 5, "creature_1": "Weald Spider"}
    script.do("encounter", name="Ambush at the split oak", area=weald, **ambush)
