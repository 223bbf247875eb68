"""The sample campaign: four made-up smugglers, after a bad night on the rooftops. Every die is fixed."""

from campaign.play.script import Script
from health.battleaxe.forms import patient_in
from herbarium.models import Area, Herb

FIGURES = ("height", "con", "bought", "hero_points", "acrobatics", "endurance", "herbalism", "manoeuvre")
HEROES = {
    "Hodge Thunderjug": ("6'2\"", 3, 4, 1, 1, 5, 0, 2),
    "Mother Sorrel": ("5'2\"", 1, 0, 2, 0, 2, 7, 1),
    "Pim Quickshanks": ("4'11\"", 1, 3, 3, 6, 4, 1, 5),
    "Dame Orsolya": ("5'9\"", 2, 2, 1, 3, 3, 2, 3),
}


def play(script: Script) -> None:
    for name, figures in HEROES.items():
        script.do("new_character", name=name, **dict(zip(FIGURES, figures, strict=True)))
    hodge, sorrel, pim, orsolya = script.party.characters
    script.edit("edit_sheet", who=hodge, fast_healing=True)
    for who, name, figure in [
        (hodge, "Axe", 7),
        (pim, "Stealth", 6),
        (orsolya, "Sword", 6),
        (orsolya, "Riding", 5),
    ]:
        script.do("set_skill", who=who, name=name, figure=figure)
    for who, skills in [
        (hodge, ["Axe", "Endurance"]),
        (pim, ["Acrobatics", "Stealth"]),
        (orsolya, ["Sword"]),
    ]:
        script.do("pin_skills", who=who, favourites=skills)
    script.do("missing_part", who=hodge, part="left ear", words="A bet with a bear")
    script.do("train", who=orsolya, points=1, reason="a winter at the oars")
    script.do("add_item", who=pim, name="Grapnel and line", count=1)
    script.do("add_counter", who=orsolya, name="Silver", value=38)
    script.do("add_dose", who=sorrel, kind="clotting", name="Woundwort", conserved=True, count=2)

    script.do("add_area", name="Gallows Moor", environment="Moor", vegetation="scarce", here=True)
    moor = script.party.all(Area)[0]
    script.do("forage", by=sorrel, area=moor, kind="mending", name="Heathbalm", dice="5 4")
    script.do("forage", by=pim, area=moor, herb=script.party.all(Herb)[0], dice="7 7")
    script.do("mistake_find", who=pim, dose=script.character(pim.name).doses[0], kind="weed")
    script.do("add_area", name="Tanner’s Meadow", environment="Grassland", vegetation="normal", here=True)
    meadow = script.party.all(Area)[1]
    script.do("forage", by=orsolya, area=meadow, kind="clotting", name="Woundwort", dice="6 7")
    script.do("rest", time="13h", scene="unsafe", activity="light")

    script.do("add_foes", name="Excise man", stamina=6, wounds=11, count=3)
    excise = script.party.characters[len(HEROES) :]
    script.do("next_round", count=1)
    script.do("hit", who=hodge, damage=14)
    script.do("hit", who=orsolya, damage=7, type="piercing", part="left arm")
    script.do("hit", who=excise[:2], damage=18)
    script.do("next_round", count=1)
    script.do("hit", who=hodge, damage=11, part="ribs")
    script.do("hit", who=excise[2], damage=19)
    script.do("clear_foes")
    script.do("scene", scene="unsafe")
    script.do("first_aid", who=orsolya, by=sorrel, dice="4 5")
    arm = patient_in(script.party.characters[3]).hurts[0]
    script.edit("note_hurt", who=orsolya, hurt=arm, rested=True)
    script.do("fall", who=pim, feet=20, tumble=True, dice="5 4 6 5 7 3")
    script.do("stand", who=pim)
    script.do("creature", name="Excise man", height="5'9\"", stamina=6, wounds=11, manoeuvre=2)
    script.do("creature", name="Mastiff", height="30 in", stamina=8, wounds=7, endurance=4, manoeuvre=4)
    patrol = {"creature_0": "Excise man", "count_0": 4, "creature_1": "Mastiff", "count_1": 2}
    script.do("encounter", name="The riding officer’s patrol", area=meadow, **patrol)
    watchman = {
        "chaser_name": "The night watchman",
        "chaser_gait": 3,
        "chaser_height": "5'8\"",
        "chaser_skill": 2,
    }
    script.do("chase", quarry_who=pim, quarry_gait=3, gap=40, ground="obstacles", **watchman)
    script.do("chase_round", dice="4 5 6 5")
