from django.http import HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request, seated
from campaign.chronicle.reports import reports
from campaign.models import Event, Member
from campaign.play.party import Party
from health.battleaxe.actions.chase import GROUNDS
from health.battleaxe.models import Chase
from health.battleaxe.track import Track

LATEST_EVENTS = 6


@seated
def chase(request: Request, member: Member) -> HttpResponse:
    context: dict[str, object] = {"reports": reports(Event.objects.all(), member, LATEST_EVENTS)}
    if latest := Chase.latest(Party.of(member)):
        quarry = latest.quarry.character
        context |= {
            "chase": latest,
            "track": Track.of(latest),
            "sides": [("Chaser", latest.chaser), ("Quarry", latest.quarry)],
            "grounds": GROUNDS,
            "ground": "obstacles" if latest.obstacles else "open",
            "steers": member.is_gm or bool(quarry and quarry.is_run_by(member)),
        }
    return render(request, "battleaxe/chase.html", context)
