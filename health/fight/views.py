from django.http import HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request, gm_only
from campaign.models import Member
from campaign.play.party import Party
from campaign.words import fold
from health.fight.rules import rules_of
from health.models import Encounter


@gm_only
def bestiary(request: Request, member: Member) -> HttpResponse:
    party = Party.of(member)
    rules, wanted = rules_of(party), request.GET.get("named", "").strip()
    own = {row.name: row for row in rules.own_creatures(party)}
    creatures = [(name, one, own.get(name)) for name, one in rules.bestiary(party).items()]
    context = {
        "encounters": sorted(party.all(Encounter), key=lambda one: (one.met, not one.is_here)),
        "creatures": sorted(
            (one for one in creatures if fold(wanted) in fold(one[0])),
            key=lambda one: (not one[2], fold(one[0])),
        ),
        "has_creatures": bool(creatures),
        "wanted": wanted,
    }
    return render(request, "health/bestiary.html", context)
