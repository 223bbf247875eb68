"""A member at the table, who does everything by requesting pages and posting forms."""

import html
import re
from copy import copy, deepcopy

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.base import VALID_KEY_CHARS
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.forms.models import model_to_dict
from django.test import Client
from django.test.client import ClientHandler
from django.utils.crypto import get_random_string

from campaign.models import Campaign, Event, Line
from campaign.models.event import read_by
from campaign.models.prepared import prepared
from campaign.models.state import state_models
from campaign.play.loader import belongs
from campaign.play.new_campaign import create_campaign
from campaign.play.pipeline import campaign_now, new_key
from campaign.play.script import Script, as_posted
from campaign.time.calendar import Date
from health.darkmaster.afflictions.models.affliction import Affliction
from tests.factories import MemberFactory, UserFactory

# Any short word or figure can turn up in these by chance.
TOKENS = re.compile(r'(name="(?:csrfmiddlewaretoken|key)" value|data-stamp)="[^"]*"')
# Each client would load the middleware for itself.
HANDLER = ClientHandler(enforce_csrf_checks=False)


@prepared(Event)
def latest_in(campaign_id):
    return Event.objects.filter(campaign=campaign_id).order_by("-pk")[:1]


def signed_in(user):
    """As `force_login` leaves a client, in one query where that takes a dozen."""
    client, session = Client(), SessionStore()
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    key, expires = get_random_string(32, VALID_KEY_CHARS), session.get_expiry_date()
    Session.objects.create(pk=key, session_data=session.encode(dict(session.items())), expire_date=expires)
    client.handler = HANDLER
    client.cookies[settings.SESSION_COOKIE_NAME] = key
    return client


class Seat(Script):
    def __init__(self, member):
        super().__init__(member)
        self.url = member.campaign.get_absolute_url()
        self.client = signed_in(member.user)

    def __deepcopy__(self, memo):
        return type(self)(deepcopy(self.member, memo))

    @classmethod
    def as_gm(cls, ruleset="darkmaster", month=1):
        return cls(create_campaign(UserFactory(), "The Long Road", ruleset, Date(1, month, 1)))

    def invite(self, **fields):
        return Seat(MemberFactory(campaign=self.campaign, **fields))

    @property
    def campaign(self):
        return campaign_now(self.member)

    @property
    def latest(self):
        return next(iter(latest_in(self.member.campaign_id)), None)

    def patient(self, name):
        return self.character(name).patient

    def get(self, path="", /, **query):
        return self.client.get(self.url + path, as_posted(query))

    def page(self, path="", /, **query):
        response = self.get(path, **query)
        assert response.status_code == 200
        return html.unescape(TOKENS.sub(r'\1=""', response.text))

    def send(self, path, /, **values):
        body = as_posted(values).urlencode()
        return self.client.post(self.url + path, body, content_type="application/x-www-form-urlencoded")

    def post(self, slug, /, **values):
        defaults = {"key": new_key(), "clock": self.campaign.clock, "confirmed": True}
        return self.send(f"do/{slug}/", **defaults | values)

    def do(self, slug, /, **values):
        response = self.post(slug, **values)
        assert response.status_code == 302, f"{slug} {values}: {response.status_code} {complaints(response)}"
        return self.latest

    def rest(self, time, scene="safe", activity="rest", **values):
        return self.do("rest", time=time, scene=scene, activity=activity, **values)

    def affliction(self, key_or_name):
        return next(one for one in self.party.all(Affliction) if key_or_name in (one.key, one.name))

    def refused(self, slug, /, **values):
        """Assert that the action is turned down and changes nothing. Returns the reason."""
        before = self.state(), self.latest
        response = self.post(slug, **values)
        assert response.status_code in (200, 403, 404), f"{slug} {values} was not refused"
        assert (self.state(), self.latest) == before
        return complaints(response) if response.status_code == 200 else str(response.status_code)

    def undo(self, event, **values):
        return self.send(f"chronicle/{event.pk}/undo/", **values)

    def redo(self, event):
        return self.send(f"chronicle/{event.pk}/redo/")

    def choose(self, event, choice, **values):
        return self.send(f"chronicle/{event.pk}/choose/", choice=choice, **values)

    def told(self, event=None):
        """What this member can read of an event, by default the latest."""
        member = copy(self.member)
        member.campaign = self.campaign
        lines = Line.objects.visible_to(self.member).filter(event=event or self.latest)
        return " ".join(f"{line.sentence} {line.arithmetic}".strip() for line in read_by(member, lines))

    def state(self):
        """All game state outside the bin, as plain values."""
        return state_of(self.party)


def state_of(party):
    for model in state_models():
        if model.parent == "campaign" and belongs(model, party.campaign.ruleset_key):
            party.all(model)
    rows = [row for _, siblings in party.walk() for row in siblings if not row.lasting]
    state = {(row._meta.label, row.pk): {name: row.__dict__[name] for name in row.tracked()} for row in rows}
    return state | model_to_dict(party.campaign, Campaign.GAME_STATE)


def complaints(response):
    found = re.findall(r'role="alert">([^<]+)', response.text)
    return html.unescape(" ".join(found))
