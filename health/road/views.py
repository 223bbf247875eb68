from django.http import HttpResponse
from django.views.decorators.http import require_GET

from campaign.accounts.access import Request, seated
from campaign.models import Member
from campaign.play.party import Party
from campaign.views.replies import dialog
from health.outlook.preview.plan import plan_for
from health.road.models.travel import Travel


@require_GET
@seated
def travel_plan(request: Request, member: Member) -> HttpResponse:
    party = Party.of(member)
    travel = Travel.of(party)
    context = {"title": "The way ahead", "travel": travel, "plan": travel and plan_for(party, member)}
    return dialog(request, "health/road/plan_page.html", context)
