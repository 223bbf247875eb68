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
from health.darkmaster.afflictions.models.affliction import Affliction
from herbarium.topics import save_herb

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


def hurt_party(name):
    """Six characters, hurt in ways that a year of rest heals wholly."""
    script = Script(create_campaign(User.objects.create(username=name), name, "darkmaster", Date(1, 1, 1)))
    script.do("add_area", name="Wood", environment="Forest", vegetation="abundant", here=True)
    for number in range(6):
        script.do(
            "new_character", name=f"Hero {number}", body=70 + 9 * number, healer=40, kit=True, bandages=2
        )
        who = script.party.characters[-1]
        script.do("add_dose", who=who, kind="mending", count=2)
        script.do("injure", who=who, penalty=25 + 7 * number, name="cracked ribs", treated=True)
        script.do("critical", who=who, hp=30 + 5 * number, penalty=10)
    return script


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


@transaction.atomic
def build(scale, players=0):
    """Prints what a tab needs to know of the campaign."""
    script = hurt_party("keeper")
    gm = script.member
    write_prose(gm, scale)
    lengthen_chronicle(gm.campaign, EVENTS * scale)
    users = [User.objects.create(username=f"player{seat}") for seat in range(players)]
    Member.objects.bulk_create(Member(campaign=gm.campaign, user=one, name=one.username) for one in users)
    campaign = {
        "url": gm.campaign.get_absolute_url(),
        "sessions": [session_of(user) for user in [gm.user, *users]],
        "heroes": [one.pk for one in script.party.characters],
        "diseases": [one.pk for one in script.party.all(Affliction) if one.kind == "disease"],
    }
    print(json.dumps(campaign))
