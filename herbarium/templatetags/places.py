from typing import Any

from django import template
from django.db.models import Q
from django.template import Context

from campaign.journal.models import Entry
from campaign.play.party import Party
from herbarium.maps.atlas import Atlas
from herbarium.models import Area, Herb, Map

MOST_HERBS = 40

register = template.Library()


@register.inclusion_tag("herbarium/small_map.html", takes_context=True)
def small_map(context: Context, area: Area) -> dict[str, Any]:
    """The place's own map or else the nearest that shows it, as a link to its page. With neither, nothing."""
    shown_map = Atlas(context["member"]).shown_for(area)
    return {"shown_map": shown_map, "area": area, "campaign": context["campaign"], "size": "thumbnail"}


@register.simple_tag(takes_context=True)
def place_of(context: Context, page: Entry) -> dict[str, Any]:
    """What the page of a place shows beside its text."""
    member = context["member"]
    seen, party = Area.objects.visible_to(member), Party.of(member)
    area = next((one for one in party.all(Area) if one.page_id == page.pk and not one.withdrawn), None)
    if not area:
        return {}
    herbs = Herb.objects.visible_to(member)
    usual = herbs.growing_in(area.environment).filter(only_in=None) if area.environment else herbs.none()
    growing = herbs.filter(Q(only_in=area) | Q(pk__in=usual)).defer("description", "gm_notes")
    diseases = member.campaign.ruleset.diseases(party) if member.is_gm and area.disease else {}
    return {
        "area": area,
        "has_map": Map.objects.filter(area=area, binned=False).exists(),
        "outer": seen.filter(pk=area.within_id or 0).first(),
        "inner": seen.filter(within=area).order_by("page__folded"),
        "herbs": growing.order_by("-only_in", "folded")[:MOST_HERBS],
        "disease": member.is_gm and diseases.get(area.disease, "" if diseases else area.disease),
    }
