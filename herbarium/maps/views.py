from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.accounts.access import Request, seated
from campaign.forms.post_data import posted, posted_with_files
from campaign.models import Member
from campaign.pictures.models import Picture
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import whole_number
from herbarium.maps.atlas import Atlas, ShownMap
from herbarium.maps.forms import MapForm, PinForm, hang_map
from herbarium.models import Area, Map, Pin


def _may_replace(member: Member, map_: Map | None) -> bool:
    """A map has no history, so a player replaces only their own."""
    return not map_ or member.is_gm or Picture.objects.filter(pk=map_.picture_id, uploader=member).exists()


@seated
def map_page(request: Request, member: Member, area_id: int) -> HttpResponse:
    area, atlas = get_object_or_404(Area.objects.visible_to(member), pk=area_id), Atlas(member)
    if not (map_ := atlas.maps.get(area.pk)):
        return redirect("edit_map", member.campaign_id, area.pk)
    pins = Pin.objects.visible_to(member).filter(map=map_)
    if "remove" in request.POST:
        with locked(member):
            pins.filter(pk=whole_number(request.POST["remove"]) or 0).delete()
        return redirect(map_)
    moving = pins.filter(pk=whole_number(request.GET.get("pin", "")) or 0).first()
    form = PinForm(member, posted(request), moving)
    if form.is_valid():
        try:
            with locked(member):
                form.save(map_, moving)
            return redirect(map_)
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    context = {
        "area": area,
        "shown_map": ShownMap(atlas, map_),
        "wider": [one for one in atlas.maps_showing(area.pk) if one != map_],
        "form": form,
        "moving": moving,
        "may_replace": _may_replace(member, map_),
    }
    return render(request, "herbarium/map.html", context)


@seated
def edit_map(request: Request, member: Member, area_id: int) -> HttpResponse:
    area = get_object_or_404(Area.objects.visible_to(member), pk=area_id)
    maps = Map.objects.filter(area=area)
    if not _may_replace(member, map_ := maps.first()):
        raise PermissionDenied
    # A player's removal would take the GM's pins with it.
    if map_ and member.is_gm and "remove" in request.POST:
        with locked(member):
            Picture.objects.filter(pk__in=map_.pictures).delete()
        messages.success(request, f"{area} no longer has a map.")
        return redirect(area)
    form = MapForm(member, map_, *posted_with_files(request))
    if not form.is_valid():
        return render(request, "herbarium/edit_map.html", {"area": area, "map": map_, "form": form})
    with locked(member):
        if not _may_replace(member, maps.first()):
            raise PermissionDenied
        if picture := form.cleaned_data["picture"]:
            hang_map(area, picture, member)
        if member.is_gm:
            maps.update(km_across=form.cleaned_data["km_across"])
    return redirect("map", member.campaign_id, area.pk)
