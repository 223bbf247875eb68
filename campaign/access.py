"""The way in to every page of a campaign."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from campaign.models import Member


class Request(HttpRequest):
    htmx: HtmxDetails
    member: Member


SeatedView = Callable[Concatenate[Request, Member, ...], HttpResponseBase]
View = Callable[..., HttpResponseBase]


def seated(view: SeatedView) -> View:
    """Hand the view the user's seat in the campaign. To a stranger the campaign does not exist."""

    @wraps(view)
    def with_seat(request: Request, campaign_id: int, **arguments: Any) -> HttpResponseBase:
        seats = Member.objects.select_related("campaign").filter(campaign__deleted=None)
        request.member = get_object_or_404(seats, campaign=campaign_id, user=request.user)
        return view(request, request.member, **arguments)

    return with_seat


def gm_only(view: SeatedView) -> View:
    @wraps(view)
    def as_gm(request: Request, member: Member, **arguments: Any) -> HttpResponseBase:
        if not member.is_gm:
            raise PermissionDenied
        return view(request, member, **arguments)

    return seated(as_gm)


def seat(request: HttpRequest) -> dict[str, Any]:
    """Give templates the member and the campaign."""
    member = getattr(request, "member", None)
    return {"member": member, "campaign": member.campaign} if member else {}
