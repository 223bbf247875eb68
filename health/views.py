from django.http import HttpResponse
from django.shortcuts import render

from campaign.access import Request, seated
from campaign.clock import Scene
from campaign.models import Event, Member
from campaign.play.entries import entries
from campaign.play.party import Party

LATEST_EVENTS = 8


@seated
def table(request: Request, member: Member) -> HttpResponse:
    party = Party(member.campaign)
    present = [one for one in party.visible_to(member) if not one.retired]
    heroes = [(one, one.is_run_by(member)) for one in present if not one.foe]
    context = {
        "party": party,
        # A player's own come first, which on a phone is all that fits.
        "heroes": sorted(heroes, key=lambda pair: (pair[0].offstage, not pair[1])),
        "foes": [one for one in present if one.foe],
        "needs_character": not (member.is_gm or any(mine for _, mine in heroes)),
        "scenes": Scene.choices,
        "entries": entries(Event.objects.all(), member, LATEST_EVENTS),
    }
    return render(request, "health/table.html", context)
