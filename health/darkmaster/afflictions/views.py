from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaign.accounts.access import Request, gm_only
from campaign.models import Member
from campaign.play.party import Party
from health.darkmaster.afflictions.actions.editing import AddAffliction
from health.darkmaster.afflictions.models.affliction import Affliction


@gm_only
def afflictions(request: Request, member: Member) -> HttpResponse:
    found = sorted(Party.of(member, with_bin=True).all(Affliction), key=lambda one: one.binned)
    return render(request, "darkmaster/afflictions.html", {"afflictions": found})


@require_POST
@gm_only
def reading(request: Request, member: Member) -> HttpResponse:
    """The affliction form read back in plain words, as it is filled in."""
    data = request.POST.copy()
    data["name"] = "It"
    form = AddAffliction(Party.of(member, with_bin=True), member, data)
    return render(request, "darkmaster/affliction_fields.html#reading", {"form": form})
