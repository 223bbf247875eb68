"""The way in to every page of a campaign."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, Concatenate

from django.core.exceptions import PermissionDenied
from django.db.models import BigIntegerField, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import render
from django_htmx.middleware import HtmxDetails

from campaign.models import Member
from campaign.models.prepared import QueryRunner, QueryWriter, prepared, sharing


class Request(HttpRequest):
    htmx: HtmxDetails
    member: Member


SeatedView = Callable[Concatenate[Request, Member, ...], HttpResponseBase]
View = Callable[..., HttpResponseBase]


def seats_in(campaign_id: int, user_id: int) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign_id, user=user_id, campaign__deleted=None)


_seats = prepared(Member, along="campaign")(seats_in)


def own_seat(request: HttpRequest, campaign_id: int) -> Member:
    """The user's seat. To a stranger the campaign does not exist."""
    if campaign_id <= BigIntegerField.MAX_BIGINT and (seats := _seats(campaign_id, request.user.pk)):
        return seats[0]
    raise Http404


def seat_of(request: HttpRequest, campaign_id: int) -> Member:
    """The user's seat, or that of the player whom a GM is viewing the campaign as."""
    own = own_seat(request, campaign_id)
    viewed = request.session.get(f"view_as_{campaign_id}") if own.is_gm else None
    player = viewed and Member.objects.filter(campaign=campaign_id, pk=viewed, is_gm=False).first()
    if not player:
        return own
    player.campaign = own.campaign
    return borrow(player)


def view_as(request: HttpRequest, campaign_id: int, player: Member | None) -> None:
    request.session[f"view_as_{campaign_id}"] = player and player.pk


def borrow(member: Member) -> Member:
    member.borrowed = True
    return member


def prepared_by_seat(
    model: Any, along: str = "", without: Collection[str] = ()
) -> Callable[[QueryWriter], QueryRunner]:
    """As `prepared`, for a function that first takes a member. Each kind of seat has its own SQL."""

    def decorate(write: QueryWriter) -> QueryRunner:
        @prepared(model, along, without)
        def rows(
            campaign: int, seat: int, *marks: Any, is_gm: bool, borrowed: bool, **shape: Any
        ) -> QuerySet:
            member = Member(pk=seat, campaign_id=campaign, is_gm=is_gm)
            return write(borrow(member) if borrowed else member, *marks, **shape)

        # No other seat would ask the same.
        @sharing(None)
        def read(member: Member, *arguments: Any, **shape: Any) -> list[Any]:
            kind = {"is_gm": member.is_gm, "borrowed": member.borrowed}
            return rows(member.campaign_id, member.pk, *arguments, **kind, **shape)

        return read

    return decorate


def seated(view: SeatedView) -> View:
    """Hand the view its seat in the campaign. A borrowed seat only reads.

    The routes of a ruleset's app name it, and do not exist under another.
    """

    @wraps(view)
    def with_seat(
        request: Request, campaign_id: int, ruleset: str = "", **arguments: Any
    ) -> HttpResponseBase:
        request.member = seat_of(request, campaign_id)
        if ruleset not in ("", request.member.campaign.ruleset_key):
            raise Http404
        if request.member.borrowed and request.method not in ("GET", "HEAD"):
            return render(request, "journal/read_only.html", status=403)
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
    """Give templates the member and the campaign. A redraw needs only the page's live regions."""
    member = getattr(request, "member", None)
    is_redraw = "HTTP_X_REDRAW" in request.META
    return {"member": member, "campaign": member.campaign, "is_redraw": is_redraw} if member else {}
