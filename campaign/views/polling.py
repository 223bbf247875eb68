"""Open pages ask whether the campaign's revision is still the one that they have `seen`."""

from functools import wraps
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django_htmx.http import trigger_client_event

from campaign.accounts.access import Request, SeatedView, seated
from campaign.models import Campaign, Member
from campaign.time.clock import Scene

# With the redraw, a blow is then on every screen within a second.
FIGHT_POLL_MS = 600


@seated
def poll(request: Request, member: Member) -> HttpResponseBase:
    response = HttpResponse(status=204)
    if request.GET.get("seen") != str(member.campaign.revision):
        trigger_client_event(response, "stale")
    return _as_answer(response, member.campaign)


def answers_polls(view: SeatedView) -> SeatedView:
    """The page takes its own polls, and spares a stale one a second request by answering with its redraw."""

    @wraps(view)
    def page_or_answer(request: Request, member: Member, **arguments: Any) -> HttpResponseBase:
        if "seen" not in request.GET or "HTTP_X_REDRAW" not in request.META:
            return view(request, member, **arguments)
        if request.GET["seen"] == str(member.campaign.revision):
            return _as_answer(HttpResponse(status=204), member.campaign)
        response = view(request, member, **arguments)
        response["X-Revision"] = member.campaign.revision
        return _as_answer(response, member.campaign)

    return page_or_answer


def _as_answer(response: HttpResponseBase, campaign: Campaign) -> HttpResponseBase:
    if campaign.showing:
        response["X-Showing"] = f"{campaign.showing} {campaign.revision}"
    if campaign.scene == Scene.FIGHT:
        response["X-Poll-Again"] = FIGHT_POLL_MS
    return response
