"""A sample campaign with one of everything, and a marker word in all that players may not see."""

from datetime import timedelta

from django.utils import timezone

from campaign.accounts.models import Invitation
from campaign.journal import saving
from campaign.journal.models import Revision
from campaign.journal.topic_types import type_of
from campaign.models import Event
from campaign.pictures.models import Picture
from campaign.play.action import actions_of
from characters.models import Character
from health.darkmaster.afflictions.models.affliction import Affliction
from health.darkmaster.fight.models.table import Edition
from health.darkmaster.fight.tables import STOCK_TABLES
from health.darkmaster.hero.armory import WEAPONS
from health.models import AskedRoll, Encounter, Reminder
from herbarium.models import Area, Environment, Herb
from tests.built_once import built_once
from tests.dialogs import Dialogs
from tests.journal.desk import change, now, path_of, press, write
from tests.pictures.files import upload
from tests.sample import sample_gm

MARKER = "Zyzzyva"
# Those of a link to a secret page.
WORDS = "the old woman"
# A foe's figure.
FIGURE = "4321"
SHEETS = {"darkmaster": {"body": 50}, "battleaxe": {"height": "170 cm"}}
FOES = {"darkmaster": {"hp": FIGURE, "tsr": 1}, "battleaxe": {"wounds": 9, "stamina": 9}}


@built_once
class World:
    """`shown` has an open row for each argument of a route, and `links` one for each field of a form."""

    def __init__(self, ruleset):
        self.ruleset = ruleset
        self.gm = gm = sample_gm(ruleset)
        self.player, self.other = gm.invite(), gm.invite()
        hero, healer = gm.party.characters[:2]
        gm.send(f"characters/{hero.pk}/hand-over/", owner=self.player.member)
        gm.client.post(f"{hero.get_absolute_url()}portrait/", {"picture": upload()})
        if ruleset == "darkmaster":
            self.other.do("roll_stats", dice="10 20 30 40 50 60")
        self.links = {"by": hero, "to": healer} | self._stock(hero)
        entry = saving.create_entry(self.player.member, "Open page", "See [[Knitreed]].", tags=["open"])
        self.links["page"] = saving.create_entry(gm.member, "Open quest", "- [ ] Go", kind="quest").pk
        gm.edit("set_deadline", page=self.links["page"], after="2 days")
        press(gm, entry, "show")
        press(self.other, entry, "comment", text="An open comment")
        expires = timezone.now() + timedelta(days=1)
        self.invitation = Invitation.objects.create(campaign=gm.campaign, expires=expires)
        own = {"campaign": gm.campaign}
        self.shown = {
            "campaign_id": gm.campaign.pk,
            "character_id": hero.pk,
            "area_id": self.links["area"].pk,
            "herb_id": Herb.objects.visible_to(self.player.member).first().pk,
            "environment_id": Environment.objects.filter(**own).first().pk,
            "event_id": gm.do("effect", who=hero, label="Blessing", time=5, modifier=1).pk,
            "invitation_id": self.invitation.pk,
            "seat_id": self.other.member.pk,
            "picture_id": Picture.objects.filter(**own).last().pk,
            "entry_id": entry.pk,
            "key": "entry",
            "row_id": entry.pk,
            "revision_id": Revision.objects.filter(topic__entry=entry).get().pk,
            "slug": "forage",
        }
        self.links["effect"] = gm.character(hero.name).effects[0]

    def _stock(self, hero):
        gm = self.gm
        area = gm.party.all(Area)[0]
        gm.do("add_counter", who=hero, name="Silver", value=3)
        gm.do("add_item", who=hero, name="Lantern", count=2)
        gm.do("add_dose", who=hero, kind="mending", count=1)
        gm.do("add_loot", name="Silver cup", count=1)
        gm.do("add_dose", who=hero, kind="clotting", conserved=True, count=1)
        gm.do("give_dose", who=hero, dose=gm.character(hero.name).doses[-1], to="party", count=1)
        gm.do("remind", text=MARKER, after="2h", day=1, month=1, year=1)
        gm.edit("ask_roll")
        gm.do("mark", mark="frightened", on=hero)
        links = {"area": area, "reminder": gm.party.all(Reminder)[-1], "skill": "healer"}
        links |= {"roll": gm.party.all(AskedRoll)[0], "encounter": gm.party.all(Encounter)[0]}
        if self.ruleset == "darkmaster":
            rot = next(one for one in gm.party.all(Affliction) if one.key == "barrow_rot")
            gm.do("afflict", who=hero, to=rot)
            gm.do("forage", by=hero, area=area, kind="mending", modifier=100, dice="50")
            gm.edit("weapon", who=hero, name="Eel Spear", bonus=5)
            gm.do("weapon_row", **WEAPONS["Rapier"]._asdict() | {"highest": 135})
            edged = [row | {"heavy": "1"} for row in STOCK_TABLES.attacks["edged"]]
            Edition.of(gm.campaign.pk).revised("attacks", {"edged": edged}).save()
            gm.do("spell", who=hero, name="Ward", lore="healing", cost=0, effect="save")
            patient = gm.patient(hero.name)
            links |= {"injury": patient.injuries[0], "wound": patient.wounds[0], "bout": patient.bouts[0]}
            links |= {"affliction": rot, "spell": patient.spells[0]}
        else:
            links["mark"] = gm.patient(hero.name).marks[0]
        who = gm.character(hero.name)
        return links | {"who": who, "item": who.items[0], "dose": who.doses[-1], "counter": who.counters[0]}

    def forms(self, seat):
        """Each action that opens for this seat, with the query that opens it."""
        dialogs = Dialogs(seat)
        for slug in actions_of(self.ruleset):
            links = self.links | ({"skill": "tsr"} if slug == "save" else {})
            if slug in ("weapon", "armor"):
                del links["item"]
            if slug in ("expose", "afflict"):
                links["to"] = links["affliction"]
            if dialogs.opens(slug, links):
                yield slug, links

    def poison_in_secret(self):
        """The player's hero is dying of a poison that is not known, and carries its antitoxin."""
        gm, hero = self.gm, self.links["who"]
        parts = {
            "level": 1,
            "penalty": 5,
            "bars_hp": True,
            "dying_time": "9 days",
            "time": "8 days",
        }
        gm.do("add_affliction", name=f"{MARKER} venom", kind="poison", **parts)
        venom = gm.affliction(f"{MARKER} venom")
        gm.do("add_dose", who=hero, kind="antitoxin", poison=venom.key, count=2)
        gm.do("give_dose", who=hero, dose=gm.character(hero.name).doses[-1], to="party", count=1)
        gm.do("expose", who=hero, to=venom, modifier=-100, dice="10")
        who = gm.character(hero.name)
        self.links |= {"bout": who.patient.bouts[-1], "dose": who.doses[-1]}

    def hide_things(self):
        """Returns the ids of what is now hidden, by the argument of a route that would name each."""
        gm, since = self.gm, self.gm.latest.pk
        gm.do("new_character", name=f"{MARKER} the spy", hidden=True, **SHEETS[self.ruleset])
        gm.do("add_foes", name="Troll", count=1, **FOES[self.ruleset])
        spy, troll = gm.party.characters[-2:]
        gm.client.post(f"{spy.get_absolute_url()}portrait/", {"picture": upload()})
        for who in (spy, troll):
            gm.do("add_item", who=who, name=MARKER, count=FIGURE)
            gm.do("effect", who=who, label=MARKER, time="9d", modifier=-1)
        gm.do("add_dose", who=spy, kind="clotting", name=MARKER, count=1)
        gm.do("add_dose", who=self.links["who"], kind="mending", name=MARKER, look="grey leaves", count=1)
        gm.do("note", text=MARKER, secret=True)
        if self.ruleset == "battleaxe":
            for who in (spy, troll):
                gm.do("missing_part", who=who, part=f"{MARKER} hand", words=MARKER)
        gm.edit("creature", name=f"{MARKER} beast", **FOES[self.ruleset])
        gm.do("encounter", name=f"{MARKER} ambush", area=self.links["area"], creature_0=f"{MARKER} beast")
        gm.edit("ask_roll", who=[spy, troll])
        if self.ruleset == "darkmaster":
            origins = {"kin": "Orc", "culture": "Hill", "vocation": "Wizard", "rolled": True}
            gm.do("make_hero", name=f"{MARKER} the seer", hidden=True, dice="50 50 50 50 50 50", **origins)
        if self.ruleset == "darkmaster":
            gm.do("add_affliction", name=f"{MARKER} pox", kind="poison", level=1, onset="9 days")
            gm.do(
                "expose", who=self.links["who"], to=gm.affliction(f"{MARKER} pox"), modifier=-100, dice="10"
            )
            gm.do("critical", who=troll, hp=1, rate=1, penalty=5, injury=MARKER)
            for who in (spy, troll):
                gm.edit("armor", who=who, name=f"{MARKER} mail", melee=7)
                gm.do("wear", who=who, armor=[f"{MARKER} mail"])
                gm.do("spell", who=who, name=f"{MARKER} charm", lore="healing", cost=0, effect="step_down")
            gm.do("fall", who=[spy, troll], metres=1, dice="20 20")
        secret = f"{MARKER} knows [[Open page]] and [[{self.links['who']}]]."
        entries = [
            saving.create_entry(gm.member, f"{MARKER} plot", secret, [MARKER], visibility="gm", at=0),
            saving.create_entry(self.other.member, f"{MARKER} diary", secret, [MARKER], visibility="private"),
        ]
        entries.append(write(gm, f"{MARKER} quest", f"- [ ] {MARKER}", kind="quest", visibility="gm"))
        gm.edit("set_deadline", page=entries[-1].pk, after="1 day")
        herb = Herb.objects.create(campaign=gm.campaign, name=f"{MARKER}wort", kind="mending", hidden=True)
        saving.save(herb, gm.member, {"description": secret})
        press(gm, entries[0], "comment", text=secret), press(gm, herb, "comment", text=secret)
        self.noted = noted = [
            Herb.objects.get(pk=self.shown["herb_id"]),
            Character.objects.get(pk=self.shown["character_id"]),
            type(entries[0]).objects.get(pk=self.shown["entry_id"]),
        ]
        for row in noted:
            saving.save(row, gm.member, {"gm_notes": secret})
        gm.do("add_area", name=f"{MARKER} pass", environment="Marsh", vegetation="scarce", hidden=True)
        way = gm.party.all(Area)[-1]
        search = {f"doing_{self.links['who'].ref}": "mending", f"where_{self.links['who'].ref}": way}
        gm.edit("travel", to=way, km=90, through=way, **search)
        gm.do("provisions", living="packs")
        gm.do("rest", time="1r", scene="safe", activity="rest")
        lair = self._hide_a_place()
        entries.append(lair.page)
        return {
            "character_id": [spy.pk, troll.pk],
            "herb_id": [herb.pk],
            "area_id": [lair.pk, lair.within_id],
            "entry_id": [entry.pk for entry in entries],
            "event_id": list(Event.objects.filter(pk__gt=since).values_list("pk", flat=True)),
            "picture_id": [Character.objects.get(pk=spy.pk).portrait_id, lair.map.picture_id],
            "revision_id": [Revision.objects.order_by("pk").last().pk],
        }

    def _hide_a_place(self):
        gm, vale = self.gm, Area.objects.get(campaign=self.gm.campaign, name="The Vale of Eels")
        place = {"environment": f"{MARKER} bog", "vegetation": "lush", "within": vale, "hidden": True}
        gm.do("add_area", name=f"{MARKER} lair", **place)
        lair = Area.objects.latest("pk")
        gm.client.post(f"{gm.url}areas/{lair.pk}/map/edit/", {"picture": upload()})
        gm.send(f"areas/{vale.pk}/map/", name=lair.name, x=1, y=1)
        return lair

    def take_slips_back(self):
        """Show players secrets by mistake, and mend each. Returns ids, as `hide_things` does."""
        gm, player, since = self.gm, self.player, self.gm.latest.pk
        gm.undo(gm.do("note", text=f"{MARKER} did it"))
        gm.undo(gm.do("new_character", name=f"{MARKER} the thief", **SHEETS[self.ruleset]))
        gm.undo(gm.do("add_foes", name=f"{MARKER} hound", count=1, **FOES[self.ruleset]))
        for row in self.noted:
            field, notes = type_of(row).text, now(row).gm_notes
            press(gm, row, "reveal", seen=saving.stamp(notes))
            assert MARKER in player.page(path_of(row))
            change(gm, row, gm_notes=notes, **{field: f"Ask [[{MARKER} plot|{WORDS}]]."})
        hidden_again = change(gm, write(gm, f"{MARKER} ford", MARKER), name="Ford", visibility="gm")
        press(gm, hidden_again, "comment", text=MARKER)
        change(gm, hidden_again, text="Wet.", visibility="everyone")
        rank = f"members/{player.member.pk}/rank/"
        gm.send(rank, rank="gm")
        began = write(player, f"{MARKER} scheme", MARKER, visibility="gm")
        gm.send(rank, rank="player")
        pages = [hidden_again.pk, began.pk]
        events = Event.objects.filter(pk__gt=since).values_list("pk", flat=True)
        return {"entry_id": pages, "event_id": list(events)}


@built_once
def world_with_secrets(ruleset):
    """A world, and the ids of what is hidden in it."""
    world = World(ruleset)
    return world, world.hide_things()
