"""Correct this, as a browser goes about it."""

import re

from campaign.play.pipeline import new_key
from tests.seat import complaints


def preview(gm, event, **changes):
    event.refresh_from_db()
    return gm.send(f"chronicle/{event.pk}/correct/", **{"key": new_key()} | event.inputs | changes)


def fingerprint(response):
    found = re.search(r'name="agreed" value="(\w+)"', response.text)
    assert found, complaints(response)
    return found[1]


def correct(gm, event, **changes):
    response = preview(gm, event, agreed=fingerprint(preview(gm, event, **changes)), **changes)
    assert response.status_code == 302, complaints(response)
    return gm.party.campaign.events.filter(action="correction").latest("pk")
