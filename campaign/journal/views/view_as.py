from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from campaign.accounts.access import Request, own_seat, seat_of, view_as
from campaign.models import Member


def view_as_player(request: Request, campaign_id: int) -> HttpResponse:
    """Goes by the user's own seat, since a borrowed one could not post its way back."""
    gm = own_seat(request, campaign_id)
    request.member = seat_of(request, campaign_id)
    if not gm.is_gm:
        raise PermissionDenied
    seats = Member.objects.filter(campaign=campaign_id, is_gm=False)
    present = seats.exclude(user=None)
    # An imported seat can be tried before its player is back, but not beside them.
    awaited = seats.exclude(reservation=None).exclude(name__in=present.values("name"))
    players = {one.ref: one for one in (*present, *awaited)}
    if request.method != "POST":
        return render(request, "journal/view_as.html", {"players": players.values()})
    chosen = request.POST.get("player", "")
    if chosen and chosen not in players:
        raise Http404
    view_as(request, campaign_id, players.get(chosen))
    return redirect("journal", campaign_id)
