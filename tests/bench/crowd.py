"""Fills a throwaway installation with many small campaigns, in a process of its own."""

import json
from io import BytesIO

from django.db import transaction

from campaign.accounts.models import User
from campaign.archive.exporting import export
from campaign.archive.importing import import_campaign
from campaign.play.script import Script
from tests.bench.build import seated
from tests.bench.heroes import hurt_party

ONE_FIGHTS_IN = 10


@transaction.atomic
def build(campaigns, tabs):
    """Prints what a tab needs to know of each."""
    export(hurt_party("keeper").member, archive := BytesIO())
    found = []
    for number in range(campaigns):
        gm = import_campaign(User.objects.create(username=f"keeper{number}"), BytesIO(archive.getvalue()))
        script = Script(gm)
        if number % ONE_FIGHTS_IN == 0:
            script.do("add_foes", creature="Orc Soldier", count=10)
            script.do("scene", scene="fight")
        found.append(seated(script, players=len(range(number, tabs, campaigns)) - 1))
    print(json.dumps(found))
