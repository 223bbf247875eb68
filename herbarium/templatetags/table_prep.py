"""What the Table has beside the party: the present place, open quests and pinned pages."""

from typing import Any, NamedTuple

from django import template
from django.db.models import QuerySet
from django.template import Context
from django.utils.crypto import salted_hmac

from campaign.accounts.access import prepared_by_seat
from campaign.journal.models import Entry
from campaign.journal.quests import open_quests
from campaign.journal.rendering import drawn_from
from campaign.models import Member
from herbarium.maps.atlas import Atlas, maps_for
from herbarium.models import Area

MOST_QUESTS, MOST_PINNED = 6, 12
# Past this many characters, a place's text is a tap away.
LONGEST_SHOWN = 8000

register = template.Library()


class PresentPlace(NamedTuple):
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


def _map_of(member: Member, area: Area) -> list[Any]:
    """What the small map shows."""
    if not (maps_for(member) and (shown := Atlas(member).shown_for(area))):
        return []
    pins = [(one.x, one.y, one.is_here, one.pin.secret, one.pin.topic.name) for one in shown.marks]
    way = [(one.x, one.y) for one in shown.way]
    return [shown.map.pk, str(shown.map), shown.map.picture_id, shown.height, pins, way]


def _place(member: Member, on_screen: str) -> PresentPlace | None:
    area = next(iter(_here(member)), None)
    if not (area and (page := area.page)):
        return None
    texts = [page.name, page.text, page.gm_notes if member.is_gm else ""]
    is_long = sum(map(len, texts)) > LONGEST_SHOWN
    has_links = not is_long and any("[" in text for text in texts)
    links = drawn_from(member, page.topic.pk, texts[1:]) if has_links else []
    drawn = [member.pk, member.is_gm, area.pk, texts, links, _map_of(member, area)]
    stamp = salted_hmac(__name__, ascii(drawn), algorithm="sha256").hexdigest()[:16]
    return PresentPlace(area, page, is_long, stamp, stamp in on_screen)


@register.simple_tag(takes_context=True)
def table_prep(context: Context) -> dict[str, Any]:
    member = context["member"]
    quests, pinned = open_quests(member), _pinned(member)
    return {
        "place": _place(member, context["request"].headers.get("X-Redraw", "")),
        "quests": quests[:MOST_QUESTS],
        "has_more_quests": len(quests) > MOST_QUESTS,
        "pinned": pinned[:MOST_PINNED],
        "has_more_pinned": len(pinned) > MOST_PINNED,
    }
