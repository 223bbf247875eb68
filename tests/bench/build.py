"""Fills a throwaway installation. Runs in a process of its own, with that installation's settings."""

import json
import random

from django.db import transaction
from django.test import Client

from campaign.accounts.models import User
from campaign.journal import saving
from campaign.models import Event, Line, Member
from campaign.play.new_campaign import create_campaign
from campaign.play.script import Script
from campaign.time.calendar import Date, Season
from characters.models import Character
from health.darkmaster.afflictions.models.affliction import Affliction
from herbarium.models import Area
from herbarium.topics import save_herb
from tests.bench.heroes import hurt_party

HERBS, ENTRIES, EVENTS = 100, 200, 5000
ENTRY_BYTES = 4000
# "damage" is in every entry, every herb and most of the chronicle.
PROSE = (
    "the party took damage at a ford and lay up under old oaks while rain came over the fells so that "
    "nobody slept before dawn when a shepherd brought bread cheese news of wolves and word from the road"
)


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def write_prose(gm, scale):
    chance, words = random.Random(1), PROSE.split()

    def prose(length):
        return f"{' '.join(chance.choices(words, k=length))[:length]} damage"

    for number in range(HERBS * scale):
        facts = {"kind": ("clotting", "mending")[number % 2], "season": Season.values[number % 4]}
        save_herb(gm, name=f"Herb {number}", environment="Forest", description=prose(300), **facts)
    for number in range(ENTRIES * scale):
        text = f"[[Hero {number % 6}]] " + "\n\n".join(prose(ENTRY_BYTES // 8) for _ in range(8))
        saving.create_entry(gm, f"Night {number}", text, tags=[f"arc {number % 7}"], at=number * 1000)


def lengthen_chronicle(campaign, total):
    """Copies of the events that were really played, with their lines."""
    played = [(event, list(event.lines.all())) for event in Event.objects.filter(campaign=campaign)]

    def copy(row, **changes):
        values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
        return type(row)(**values | {"id": None} | changes)

    originals = [played[number % len(played)] for number in range(total - len(played))]
    events = Event.objects.bulk_create(copy(event, key=f"copy{n}") for n, (event, _) in enumerate(originals))
    pairs = zip(events, originals, strict=True)
    Line.objects.bulk_create(copy(line, event_id=new.pk) for new, (_, lines) in pairs for line in lines)


def add_neighbours(count):
    """Newer campaigns that are full of both the words that the bench looks for."""
    for number in range(count):
        user = User.objects.create(username=f"next{number}")
        gm = create_campaign(user, "Next", "darkmaster", Date(1, 1, 1))
        Script(gm).do("note", text=f"A wyvern does damage, and {PROSE}")
        lengthen_chronicle(gm.campaign, EVENTS // 5)
        for page in range(ENTRIES // 20):
            saving.create_entry(gm, f"Wyvern {page}", f"{PROSE} " * (ENTRY_BYTES // len(PROSE)))


def seated(script, players):
    """Seats the players, the first six with a hero each. Returns what a tab needs to know of the campaign."""
    gm, party = script.member, script.party
    users = [User.objects.create(username=f"player{gm.pk}-{seat}") for seat in range(players)]
    seats = [Member.objects.create(campaign=gm.campaign, user=one, name=one.username) for one in users]
    heroes = [one.pk for one in party.characters if not one.foe]
    for hero, seat in zip(heroes, seats, strict=False):
        Character.objects.filter(pk=hero).update(owner=seat)
    return {
        "url": gm.campaign.get_absolute_url(),
        "sessions": [session_of(user) for user in [gm.user, *users]],
        "heroes": heroes,
        "counters": [one.counters[0].pk for one in party.characters if one.counters],
        "place": party.all(Area)[0].pk,
        "diseases": [one.pk for one in party.all(Affliction) if one.kind == "disease"],
    }


@transaction.atomic
def build(scale, players, neighbours=0):
    script = hurt_party("keeper")
    script.do("end_night")
    write_prose(script.member, scale)
    lengthen_chronicle(script.member.campaign, EVENTS * scale)
    add_neighbours(neighbours)
    print(json.dumps(seated(script, players)))
