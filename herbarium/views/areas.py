from collections import defaultdict
from collections.abc import Iterator

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.accounts.access import Request, seated
from campaign.models import Member
from campaign.models.folded import in_order, key_of
from campaign.play.party import Party
from herbarium.models import Area, Map


def _nested(places: list[Area]) -> Iterator[tuple[Area, Area | None]]:
    """Each with the place that it is in, and after it."""
    by_id, inside = {place.pk: place for place in places}, defaultdict(list)
    for place in sorted(places, key=lambda place: in_order(key_of(place.name)), reverse=True):
        inside[place.within_id if place.within_id in by_id else None].append(place)
    pending = inside.pop(None, [])
    # Undo can leave two places inside each other.
    while pending or (pending := inside.popitem()[1] if inside else []):
        place = pending.pop()
        yield place, by_id.get(place.within_id or 0)
        pending += inside.pop(place.pk, [])


@seated
def areas(request: Request, member: Member) -> HttpResponse:
    seen = dict(Area.objects.visible_to(member).values_list("pk", "page__topic__summary"))
    maps = dict(Map.objects.visible_to(member).values_list("area", "picture"))
    places = _nested([place for place in Party.of(member).all(Area) if place.pk in seen])
    context = {
        "places": sorted(
            ((place, outer, seen[place.pk], maps.get(place.pk)) for place, outer in places),
            key=lambda row: not row[0].here,
        ),
        "binned": Area.objects.filter(campaign=member.campaign, binned=True) if member.is_gm else [],
    }
    return render(request, "herbarium/areas.html", context)


@seated
def area(request: Request, member: Member, area_id: int) -> HttpResponse:
    return redirect(get_object_or_404(Area.objects.visible_to(member), pk=area_id))
