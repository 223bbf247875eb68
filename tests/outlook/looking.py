"""Looking ahead as a seat's browser would."""

import html
import re

from campaign.play.action import actions_of
from campaign.play.script import as_posted
from health.outlook.preview.dialog import preview_of


def form(seat, slug, /, **values):
    party = seat.party
    seat.member.campaign = party.campaign
    return actions_of(party.campaign.ruleset_key)[slug](party, seat.member, as_posted(values))


def foresee(seat, slug, /, **values):
    return preview_of(form(seat, slug, **values))


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def preview(seat, slug, /, **values):
    """The text that an open dialog shows once these values are filled in."""
    response = seat.send(f"outlook/preview/{slug}/", **values)
    assert response.status_code == 200
    return words(response.text)


def read(seat, path="", /, **query):
    response = seat.get(path, **query)
    assert response.status_code == 200
    return words(response.text)


def sicken(gm, character, key, **values):
    gm.do("afflict", who=character, to=gm.affliction(key), **values)
    return gm.patient(character.name).bouts[-1]
