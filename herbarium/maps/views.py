from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaign.accounts.access import Request, gm_only, seated
from campaign.forms.post_data import posted, posted_with_files
from campaign.journal.models.topic import Visible
from campaign.journal.paging import page_of
from campaign.models import Member
from campaign.pictures.models import Picture
from campaign.play.pipeline import locked
from campaign.refusal import Refusal
from campaign.words import whole_number
from herbarium.maps import history
from herbarium.maps.atlas import Atlas, ShownMap
from herbarium.maps.forms import MapForm, PinForm
from herbarium.models import Area, FormerPicture, Map, Pin
from herbarium.models.map import ACROSS

FORMER_PINS = 50


def _may_replace(member: Member, map_: Map | None) -> bool:
    """Only a GM can put a picture back, so a player replaces only their own."""
    return not map_ or member.is_gm or Picture.objects.filter(pk=map_.picture_id, uploader=member).exists()


def _posted(request: Request, name: str) -> int:
    return whole_number(request.POST.get(name, "")) or 0


def _say_kept(request: Request, member: Member, what: str) -> None:
    who = "You" if member.is_gm else "A GM"
    messages.success(request, f"{what}. {who} can put it back from the map’s history.")


@seated
def map_page(request: Request, member: Member, area_id: int) -> HttpResponse:
    area, atlas = get_object_or_404(Area.objects.visible_to(member), pk=area_id), Atlas(member)
    if not (map_ := atlas.maps.get(area.pk)):
        return redirect("edit_map", member.campaign_id, area.pk)
    pins = Pin.objects.visible_to(member).filter(map=map_)
    if "remove" in request.POST:
        with locked(member):
            if pin := pins.filter(pk=_posted(request, "remove")).first():
                history.remove_pin(pin, member)
                _say_kept(request, member, f"The pin of {pin.topic.name} is removed")
        return redirect(map_)
    moving = pins.filter(pk=whole_number(request.GET.get("pin", "")) or 0).first()
    form = PinForm(member, posted(request), moving)
    if form.is_valid():
        try:
            with locked(member):
                if form.save(map_, moving):
                    _say_kept(request, member, f"The pin of {form.cleaned_data['name']} has moved")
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
    maps = Map.objects.filter(area=area, binned=False)
    if not _may_replace(member, map_ := maps.first()):
        raise PermissionDenied
    # A player's removal would take the GM's pins with it.
    if map_ and member.is_gm and "remove" in request.POST:
        with locked(member):
            maps.update(binned=True)
        messages.success(request, f"{area} no longer has a map. Add a map offers to put it back.")
        return redirect(area)
    form = MapForm(member, map_, *posted_with_files(request))
    if not form.is_valid():
        was_removed = not map_ and Map.objects.kept_for(member).filter(area=area).exists()
        context = {"area": area, "map": map_, "form": form, "was_removed": was_removed}
        return render(request, "herbarium/edit_map.html", context)
    with locked(member):
        if not _may_replace(member, maps.first()):
            raise PermissionDenied
        if picture := form.cleaned_data["picture"]:
            history.hang_map(area, picture, member)
        if member.is_gm:
            maps.update(km_across=form.cleaned_data["km_across"])
    return redirect("map", member.campaign_id, area.pk)


@gm_only
def map_history(request: Request, member: Member, area_id: int) -> HttpResponse:
    area = get_object_or_404(Area.objects.visible_to(member), pk=area_id)
    maps = Map.objects.filter(area=area)
    if not (map_ := maps.first()):
        return redirect("edit_map", member.campaign_id, area.pk)
    pins = (
        map_.former_pins.filter(Visible(member)).select_related("topic", "changed_by__user").order_by("-pk")
    )
    pictures = map_.former_pictures.select_related("changed_by__user").order_by("-pk")
    if request.method != "POST":
        page = page_of(request, pins, FORMER_PINS)
        context = {"area": area, "map": map_, "pictures": pictures, "page": page, "across": ACROSS}
        return render(request, "herbarium/map_history.html", context)
    with locked(member):
        # Not through `map_`, whose picture may have changed since it was read.
        if picture := FormerPicture.objects.filter(map=map_, pk=_posted(request, "picture")).first():
            history.put_picture_back(picture, member)
        elif pin := pins.filter(pk=_posted(request, "pin")).first():
            history.put_pin_back(pin, member)
            messages.success(request, f"The pin of {pin.topic.name} is back.")
            return redirect(request.get_full_path())
        elif "unbin" in request.POST:
            maps.update(binned=False)
        else:
            messages.error(request, "That has been put back already.")
            return redirect(request.get_full_path())
    return redirect(map_)
