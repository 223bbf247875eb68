from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign.accounts.access import Request, seated
from campaign.models import Member
from campaign.play.party import Party
from herbarium.models import Area


@seated
def areas(request: Request, member: Member) -> HttpResponse:
    binned = Area.objects.filter(campaign=member.campaign, binned=True) if member.is_gm else []
    context = {"areas": Party.of(member).all(Area), "binned": binned}
    return render(request, "herbarium/areas.html", context)


@seated
def area(request: Request, member: Member, area_id: int) -> HttpResponse:
    found = next((one for one in Party.of(member).all(Area) if one.pk == area_id), None)
    if found is None:
        raise Http404
    return render(request, "herbarium/area.html", {"area": found})
