"""A campaign's members, its empty seats and its invitations."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from io import BytesIO

import segno
from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts import membership
from campaign.accounts.access import Request, gm_only, seated
from campaign.accounts.models import Invitation
from campaign.config.network import shared_url
from campaign.models import Member
from campaign.refusal import Refusal

LASTS = {1: "1 day", 7: "7 days", 30: "30 days"}
USUAL_DAYS = 7


class InviteForm(forms.Form):
    days = forms.TypedChoiceField(
        label="A new link lasts", choices=LASTS, coerce=int, initial=USUAL_DAYS, required=False
    )


def _seat(member: Member, ref: int | str) -> Member:
    seats = {seat.ref: seat for seat in member.campaign.members.all()}
    if str(ref) not in seats:
        raise Http404
    return seats[str(ref)]


def _link(request: Request, invitation: Invitation) -> str:
    return (shared_url(request) or f"{request.scheme}://{request.get_host()}") + invitation.get_absolute_url()


def _attempt(request: Request, change: Callable[[], None], told: str) -> HttpResponse:
    try:
        change()
        messages.success(request, told)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("members", request.member.campaign_id)


@seated
def members(request: Request, member: Member) -> HttpResponse:
    seats = member.campaign.members.select_related("user", "reservation")
    characters = member.characters.model.objects.visible_to(member).filter(foe=False).exclude(owner=None)
    played = list(characters.order_by("position").values_list("owner", "name"))
    rows = [(seat, [name for owner, name in played if owner == seat.pk]) for seat in seats]
    pages = sum((one.count_chosen(member) for one in membership.PAGES if member.is_gm), Counter[int]())
    context: dict[str, object] = {
        "present": [(seat, names) for seat, names in rows if seat.user_id],
        "empty": [
            (seat, names, pages[seat.pk])
            for seat, names in rows
            if not seat.user_id and (names or pages[seat.pk] or hasattr(seat, "reservation"))
        ],
        "only_gm": membership.is_only_gm(member),
    }
    if member.is_gm:
        invitations = Invitation.objects.open().filter(campaign=member.campaign).select_related("seat")
        context["invitations"] = [(one, _link(request, one)) for one in invitations.order_by("-pk")]
        context |= {"form": InviteForm(), "reachable": bool(shared_url(request))}
    return render(request, "accounts/members.html", context)


@require_POST
@gm_only
def invite(request: Request, member: Member) -> HttpResponse:
    form = InviteForm(request.POST)
    seat = _seat(member, request.POST["seat"]) if "seat" in request.POST else None

    def make() -> None:
        if not form.is_valid():
            raise Refusal(f"A link lasts {', '.join(LASTS.values())}: choose one.")
        membership.invite(member, timedelta(days=form.cleaned_data["days"] or USUAL_DAYS), seat)

    return _attempt(request, make, "The invitation is ready. Send its link, or show its code.")


@require_safe
@gm_only
def qr_code(request: Request, member: Member, invitation_id: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.open(), campaign=member.campaign, pk=invitation_id)
    drawing = BytesIO()
    # Dark on white in either theme: many cameras cannot read the reverse.
    segno.make_qr(_link(request, invitation)).save(drawing, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(drawing.getvalue(), content_type="image/svg+xml")


@require_POST
@gm_only
def revoke(request: Request, member: Member, invitation_id: int) -> HttpResponse:
    Invitation.objects.filter(campaign=member.campaign, pk=invitation_id).delete()
    messages.success(request, "That link no longer works.")
    return redirect("members", member.campaign_id)


@gm_only
def rank(request: Request, member: Member, seat_id: int) -> HttpResponse:
    seat = _seat(member, seat_id)
    if request.method != "POST":
        return render(request, "accounts/rank.html", {"seat": seat})
    is_gm = request.POST.get("rank") == "gm"
    told = f"{seat} is now a {'GM' if is_gm else 'player'}."
    return _attempt(request, lambda: membership.set_rank(member, seat, is_gm), told)


@gm_only
def remove(request: Request, member: Member, seat_id: int) -> HttpResponse:
    seat = _seat(member, seat_id)
    if seat == member:
        return redirect("leave", member.campaign_id)
    if request.method != "POST":
        return render(request, "accounts/remove.html", {"seat": seat})
    return _attempt(
        request, lambda: membership.remove(member, seat), f"{seat} is no longer in this campaign."
    )


@require_POST
@gm_only
def hand_over(request: Request, member: Member, seat_id: int) -> HttpResponse:
    empty, heir = _seat(member, seat_id), _seat(member, request.POST.get("heir", ""))
    told = f"{heir} has taken over from {empty}."
    return _attempt(request, lambda: membership.hand_over(member, empty, heir, "pages" in request.POST), told)


@seated
def leave(request: Request, member: Member) -> HttpResponse:
    if request.method == "POST":
        try:
            membership.leave(member)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect("members", member.campaign_id)
        messages.success(request, f"You have left {member.campaign}.")
        return redirect("home")
    return render(request, "accounts/leave.html", {"only_gm": membership.is_only_gm(member)})
