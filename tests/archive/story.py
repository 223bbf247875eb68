"""A campaign with secrets of every kind, and ways to take its archive apart."""

import json
import zipfile
from io import BytesIO

from campaign.archive.exporting import Packing
from campaign.archive.importing import import_campaign
from campaign.journal import saving
from campaign.journal.models import Figure
from campaign.pictures.fields import PictureField
from characters.models import Character
from herbarium.topics import save_herb
from tests.built_once import built_once
from tests.factories import UserFactory
from tests.pictures.files import picture_bytes, upload
from tests.sample import sample_gm
from tests.seat import Seat

# In everything that is the GM's alone, and in what the other player keeps private.
SECRET, PRIVATE = "Zyxsecret", "Zyxprivate"


def picture(seat, colour="green"):
    return PictureField().clean(upload(picture_bytes(colour=colour))).keep(seat.member)


def page(seat, name, text="", colour=None, **values):
    if colour:
        shown = picture(seat, colour)
        Figure.objects.create(
            campaign=seat.campaign, picture=shown, uploader=seat.member, name=f"{colour}.png"
        )
    return saving.create_entry(seat.member, name, text + f" ![[{colour}.png]]" * bool(colour), **values)


def play_darkmaster(gm, hero):
    gm.do("add_foes", name="Warg", hp=4777, count=1)
    gm.do("new_character", name=SECRET, body=50)
    gm.do("add_affliction", name=f"{SECRET} venom", kind="poison", level=3)
    gm.do("effect", who=hero, time="3h", condition="prone")
    gm.do("injure", who=hero, penalty=30)
    gm.do("lose", who=hero, part="left_eye")
    gm.edit("house_rules", saves_win_ties=True)


def play_battleaxe(gm, hero):
    gm.do("add_foes", name="Warg", wounds=77, count=1)
    gm.do("new_character", name=SECRET, height="5 ft 6")
    gm.do("effect", who=hero, time="3h", label="Shaken", modifier=-1)
    gm.edit(
        "chase", quarry_who=gm.character("Warg"), quarry_speed=4777, chaser_name="Hound", chaser_speed=150
    )


@built_once
def tell_story(ruleset):
    """The GM, a player and another player."""
    gm = sample_gm(ruleset)
    player, other = gm.invite(), gm.invite()
    hero = gm.party.characters[0]
    Character.objects.filter(pk=hero.pk).update(owner=player.member, portrait=picture(player))
    {"darkmaster": play_darkmaster, "battleaxe": play_battleaxe}[ruleset](gm, hero)
    Character.objects.filter(pk=gm.character(SECRET).pk).update(hidden=True, portrait=picture(gm, "black"))
    gm.do("add_item", who=gm.character(SECRET), name=f"{SECRET} ring", count=1)
    gm.edit("remind", text=f"{SECRET} ambush", after="400d")
    saving.save(
        Character.objects.get(pk=hero.pk), gm.member, {"notes": "Owes [[Miller]]", "gm_notes": SECRET}
    )

    miller = page(player, "Miller", "Grinds corn.", kind="person")
    herb = {"kind": "mending", "environment": "Scree", "season": "autumn"}
    save_herb(player.member, name="Полынь", description="Bitter.", picture=picture(player, "grey"), **herb)
    save_herb(gm.member, name=f"{SECRET} root", hidden=True, **herb | {"environment": f"{SECRET} cave"})
    text = "We met [[Miller]] and picked [[полынь]]."
    night = page(player, "First night", text, "blue", tags=["old roads"], at=gm.campaign.clock)
    saving.save(night, gm.member, {"gm_notes": f"{SECRET} [[{SECRET} plot]]"})
    saving.save(miller, player.member, {"name": "Old Hob"})
    page(gm, f"{SECRET} plot", "See [[Old Hob]].", "red", visibility="gm", tags=[SECRET])
    page(gm, f"{SECRET} dream", visibility="chosen", chosen=[other.member])
    page(gm, "A letter", "For one.", visibility="chosen", chosen=[player.member])
    page(gm, "My screen", SECRET, visibility="private")
    page(player, "My diary", "Dear diary.", visibility="private")
    page(other, f"{PRIVATE} diary", PRIVATE, "yellow", visibility="private", tags=[PRIVATE])
    return gm, player, other


def exported(seat):
    return b"".join(seat.get("export/zip/").streaming_content)


def imported(data):
    return Seat(import_campaign(UserFactory(), BytesIO(data)))


def files_of(data):
    with zipfile.ZipFile(BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def tables_in(data):
    return json.loads(files_of(data)["campaign.json"])["tables"]


def zipped(files):
    with zipfile.ZipFile(packed := BytesIO(), "w", zipfile.ZIP_DEFLATED) as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return packed.getvalue()


def sealed(files):
    """With checksums that match, as a determined editor would make them."""
    with zipfile.ZipFile(packed := BytesIO(), "w") as writer:
        packing = Packing(writer)
        for name in files.keys() - {"manifest.json"}:
            packing.add(name, files[name])
        packing.seal()
    return packed.getvalue()


def edited(data, edit):
    files = files_of(data)
    contents = json.loads(files["campaign.json"])
    edit(contents["tables"])
    return sealed(files | {"campaign.json": json.dumps(contents).encode()})
