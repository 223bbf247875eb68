"""The campaigns whose archives are kept for each format. Between them, no exported table is empty."""

from health.darkmaster.fight.models.table import Edition
from health.darkmaster.fight.tables import STOCK_TABLES
from health.darkmaster.hero.armory import WEAPONS
from herbarium.models import Area, Pin
from tests.archive.story import tell_story
from tests.herbarium.test_maps import hang, pin
from tests.herbarium.test_places import add_place
from tests.journal.desk import change, press, write
from tests.pictures.test_pictures import send_portrait


def with_every_table(ruleset):
    """Returns its GM."""
    gm, player, other = tell_story(ruleset)
    hero = gm.party.characters[0]
    fen = add_place(gm, "Fever Fen", disease="bog_fever" if ruleset == "darkmaster" else "the ague")
    if ruleset == "darkmaster":
        _play_darkmaster(gm, other, hero, fen)
    send_portrait(gm, hero)
    # Wide enough to be kept in pieces.
    hang(gm, fen, (2500, 10)), hang(gm, fen, (2600, 10))
    pin(gm, fen, "Old Hob")
    gm.send(f"areas/{fen.pk}/map/", remove=Pin.objects.latest("pk").pk)
    pact = write(gm, "A pact")
    press(gm, pact, "comment", text="Signed.")
    change(gm, change(gm, pact, name="The pact"), visibility="chosen", chosen=[player.member.pk])
    gm.do("add_loot", name="Silver cup", count=1)
    gm.do("add_dose", who=hero, kind="clotting", conserved=True, count=1)
    gm.do("give_dose", who=hero, dose=gm.character(hero.name).doses[-1], to="party", count=1)
    gm.do("next_round", count=1)
    gm.do("mark", mark="frightened", on=hero)
    gm.edit("ask_roll")
    gm.do("effect", who=hero, time="3h", label="Blessed", modifier=1)
    return gm


def _play_darkmaster(gm, other, hero, fen):
    other.do("roll_stats", dice="10 20 30 40 50 60")
    gm.do("weapon_row", **WEAPONS["Rapier"]._asdict() | {"highest": 135})
    edged = [row | {"heavy": "1"} for row in STOCK_TABLES.attacks["edged"]]
    Edition.of(gm.campaign.pk).revised("attacks", {"edged": edged}).save()
    gm.do("scene", scene="safe")
    gm.do("new_character", name="Wren", body=50)
    wren = gm.character("Wren")
    gm.do("provisions", living="packs")
    gm.edit("remind", text="Rain", after="1r")
    gm.edit("rest", time="2h")
    gm.do("arrive", area=fen)
    gm.do("forage", by=wren, area=fen, kind="mending", modifier=-200, dice="50")
    gm.do("add_item", who=wren, supply="kit", count=3)
    gm.do("afflict", who=hero, to=gm.affliction("Barrow Rot"))
    patient, failing = gm.patient(hero.name), {"by": wren, "modifier": -200, "dice": "50"}
    gm.do("cure", who=hero, bout=patient.bouts[-1], **failing)
    gm.do("treat_injury", who=hero, injury=patient.injuries[-1], **failing)
    gm.edit("travel", to=gm.party.all(Area)[0], km=90, **{f"doing_{wren.ref}": "mending"})
