"""Open pages ask whether the campaign's revision is still the one that they have `seen`."""

from collections.abc import Callable
from functools import lru_cache, wraps
from time import time
from typing import Any, cast

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Exists, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django_htmx.http import trigger_client_event

from campaign.accounts.access import Request, SeatedView, seated, seats_in
from campaign.accounts.models import User
from campaign.models import Member
from campaign.models.prepared import Answers, prepared_records, sharing
from campaign.models.records import fingerprint
from campaign.time.clock import Scene

Handler = Callable[[HttpRequest], HttpResponseBase]

# With the redraw, a blow is then on every screen within a second.
FIGHT_POLL_MS = 600
# A restored backup uses its revisions again, but nobody signs in to it and plays as quickly as this.
SHARED_SECONDS = 4
MOST_POLLERS = 5000
# Each poll that the gate has let through, with the arguments for `_if_still_seated`.
_POLLERS: dict[bytes, tuple[int, int, str, str]] = {}


@seated
def poll(request: Request, member: Member) -> HttpResponseBase:
    response = HttpResponse(status=204)
    if request.GET.get("seen") != str(member.campaign.revision):
        trigger_client_event(response, "stale")
    return _as_answer(response, request, member)


def answers_polls(view: SeatedView) -> SeatedView:
    """The page takes its own polls, and spares a stale one a second request by answering with its redraw."""

    @wraps(view)
    def page_or_answer(request: Request, member: Member, **arguments: Any) -> HttpResponseBase:
        if "seen" not in request.GET or "HTTP_X_REDRAW" not in request.META:
            return view(request, member, **arguments)
        if request.GET["seen"] == str(member.campaign.revision):
            return _as_answer(HttpResponse(status=204), request, member)
        with sharing(answers_at(member.campaign.pk, member.campaign.revision, int(time() / SHARED_SECONDS))):
            response = view(request, member, **arguments)
        response["X-Revision"] = member.campaign.revision
        return _as_answer(response, request, member)

    return page_or_answer


@lru_cache(32)
def answers_at(campaign_id: int, revision: int, period: int) -> Answers:
    """One change makes every open Table ask much the same of the database."""
    return {}


class KnownPolls:
    """Middleware. One query tells whether a poll that has passed the gate before still would.

    With nothing new, that is all that it takes. A stale one goes on, without signing in over again.
    """

    def __init__(self, whole_way: Handler) -> None:
        self.whole_way = whole_way

    def __call__(self, request: Any) -> HttpResponseBase:
        if "seen" in request.GET and (known := _POLLERS.get(_poller(request))):
            for revision, showing, scene in _if_still_seated(*known):
                if request.GET["seen"] == str(revision):
                    return _with_news(HttpResponse(status=204), revision, showing, scene)
                request.poller = User.from_db(DEFAULT_DB_ALIAS, ["id", "password"], known[1:3])
        return self.whole_way(request)

    def process_view(self, request: Any, *view: Any) -> None:
        # Only now, since Django's own middleware would replace it.
        if hasattr(request, "poller"):
            request.user = request.poller


def _poller(request: HttpRequest) -> bytes:
    session, meta = request.COOKIES.get(settings.SESSION_COOKIE_NAME), request.META
    return fingerprint(session, meta.get("HTTP_HOST"), request.method, request.path, "HTTP_X_REDRAW" in meta)


@prepared_records
def _if_still_seated(campaign_id: int, user_id: int, password: str, session: str) -> QuerySet:
    is_signed_in = Exists(Session.objects.filter(pk=session, expire_date__gt=Now()))
    seats = seats_in(campaign_id, user_id).filter(is_signed_in, user__password=password, user__is_active=True)
    return seats.order_by().values_list("campaign__revision", "campaign__showing", "campaign__scene")


def _as_answer(response: HttpResponseBase, request: Request, member: Member) -> HttpResponseBase:
    campaign, user = member.campaign, cast(User, request.user)
    if len(_POLLERS) >= MOST_POLLERS:
        _POLLERS.clear()
    _POLLERS[_poller(request)] = campaign.pk, user.pk, user.password, request.session.session_key or ""
    return _with_news(response, campaign.revision, campaign.showing, campaign.scene)


def _with_news(response: HttpResponseBase, revision: int, showing: int, scene: str) -> HttpResponseBase:
    if showing:
        response["X-Showing"] = f"{showing} {revision}"
    if scene == Scene.FIGHT:
        response["X-Poll-Again"] = FIGHT_POLL_MS
    return response
