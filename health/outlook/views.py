from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaign.accounts.access import Request, seated
from campaign.models import Member
from campaign.play.party import Party
from campaign.views.act import kind_for
from campaign.views.replies import dialog
from health.outlook.forecast.estimate import RUNS
from health.outlook.forecast.party import Outlook
from health.outlook.forecast.verdict import MARGIN
from health.outlook.needs.advice import advice_for
from health.outlook.preview.dialog import preview_of


@require_GET
@seated
def outlook(request: Request, member: Member, with_estimates: bool = False) -> HttpResponse:
    """The page comes at once, and then fetches itself with the estimates."""
    party = Party.of(member)
    span, scene = request.GET.get("span", ""), request.GET.get("scene", "")
    context: dict[str, Any] = {
        "outlook": Outlook(party, member, span, scene, with_estimates=with_estimates),
        "runs": RUNS,
        "margin": round(100 * MARGIN),
    }
    if request.htmx:
        return render(request, "health/outlook/forecasts.html", context)
    return render(request, "health/outlook/page.html", context | {"advice": advice_for(party, member)})


@require_GET
@seated
def needs(request: Request, member: Member) -> HttpResponse:
    context = {"title": "What needs doing", "advice": advice_for(Party.of(member), member)}
    return dialog(request, "health/outlook/all_needs.html", context)


@require_POST
@seated
def preview(request: Request, member: Member, slug: str) -> HttpResponse:
    """What an open dialog would do as it is now filled in. It takes no lock and saves nothing."""
    action = kind_for(member, slug).opened_by(member, request.POST)
    return render(request, "health/outlook/update.html", {"form": action, "preview": preview_of(action)})
