"""What the Table has beside the party: the present place, open quests and pinned pages."""

from typing import Any, NamedTuple

from django import template
from django.db.models import QuerySet
from django.template import Context
from django.utils.crypto import salted_hmac

from campaign.accounts.access import prepared_by_seat
from campaign.journal.models import Entry
from campaign.journal.quests import open_quests
from campaign.models import Member
from herbarium.maps.atlas import maps_for, pins_for
from herbarium.models import Area

MOST_QUESTS, MOST_PINNED = 6, 12
# Past this many characters, a place's text is a tap away.
LONGEST_SHOWN = 8000

register = template.Library()


class Place(NamedTuple):
    area: Area
    page: Entry
    is_long: bool
    # Changes with what is drawn of it, so that a redraw can leave it alone.
    stamp: str
    is_on_screen: bool


@prepared_by_seat(Area, along="page")
def _here(member: Member) -> QuerySet[Area]:
    return Area.objects.visible_to(member).filter(here=True)


@prepared_by_seat(Entry, without=("text", "gm_notes"))
def _pinned(member: Member) -> QuerySet[Entry]:
    return Entry.objects.visible_to(member).filter(pinned=True).order_by("folded")[: MOST_PINNED + 1]


def _place(member: Member, on_screen: str) -> Place | None:
    area = next(iter(_here(member)), None)
    if not (area and (page := area.page)):
        return None
    texts = [page.name, page.text, page.gm_notes if member.is_gm else ""]
    maps = maps_for(member)
    drawn = [
        [getattr(row, field.attname) for field in row._meta.concrete_fields]
        for row in [*maps, *(pins_for(member) if maps else [])]
    ]
    stamp = salted_hmac(
        __name__, ascii([member.pk, member.is_gm, area.pk, texts, drawn]), algorithm="sha256"
    ).hexdigest()[:16]
    return Place(area, page, sum(map(len, texts)) > LONGEST_SHOWN, stamp, stamp in on_screen)


@register.simple_tag(takes_context=True)
def beside_play(context: Context) -> dict[str, Any]:
    member = context["member"]
    quests, pinned = open_quests(member), _pinned(member)
    return {
        "place": _place(member, context["request"].headers.get("X-Redraw", "")),
        "quests": quests[:MOST_QUESTS],
        "has_more_quests": len(quests) > MOST_QUESTS,
        "pinned": pinned[:MOST_PINNED],
        "has_more_pinned": len(pinned) > MOST_PINNED,
    }
