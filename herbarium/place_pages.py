"""A place is a page of the wiki and an `Area` of game state. This keeps the two as one."""

from typing import Any

from campaign.journal import aliases, index
from campaign.journal.models import Entry, Visibility
from campaign.models import Event
from campaign.models.event import CORRECTION
from campaign.models.folded import key_of
from herbarium.models import Area


def follow_page(instance: Entry, **signal: Any) -> None:
    page, is_private = instance, instance.visibility == Visibility.PRIVATE
    is_place = page.kind == Entry.Kind.PLACE and not (page.binned or is_private)
    values: dict[str, Any] = {"withdrawn": not is_place, "hidden": page.visibility != Visibility.EVERYONE}
    # What its author calls an "only me" page is not for the GM to read.
    values |= {} if is_private else {"name": page.name}
    areas = Area.objects.filter(campaign=page.campaign_id)
    if is_place:
        areas.filter(page=page, binned=True).update(binned=False, here=False)
    if not areas.filter(page=page).update(**values) and is_place:
        areas.create(campaign_id=page.campaign_id, page=page, position=areas.count(), **values)


def follow_event(instance: Event, **signal: Any) -> None:
    """After an action, an undo, a redo or a correction, bring the pages into line with their areas."""
    changed = [pk for label, pk, *_ in instance.changes if label == Area._meta.label]
    if not (changed or instance.is_correction):
        return
    areas = Area.objects.filter(campaign=instance.campaign_id)
    if not instance.is_correction:
        areas = areas.filter(pk__in=changed)
    for area in areas.select_related("page").defer("page__text", "page__gm_notes"):
        if area.page and area.page.visibility != Visibility.PRIVATE:
            _follow_name(area, area.page, instance)
            _follow_bin(area, area.page, instance)
        elif not (area.binned or area.withdrawn):
            _begin_page(area)


def _is_taken_back(event: Event) -> bool:
    return not event.stands or event.action == CORRECTION


def _begin_page(area: Area) -> None:
    visibility = Visibility.GM if area.hidden else Visibility.EVERYONE
    pages = Entry.objects.filter(campaign=area.campaign_id, visibility=visibility, binned=False)
    # A dashed link begins a page of lore, so the place may have been written about already.
    page = pages.filter(kind=Entry.Kind.LORE, folded=key_of(area.name), area=None).first()
    if page:
        pages.filter(pk=page.pk).update(kind=Entry.Kind.PLACE)
    else:
        page = Entry(
            campaign_id=area.campaign_id, kind=Entry.Kind.PLACE, name=area.name, visibility=visibility
        )
        # `save` would give it an area of its own.
        Entry.objects.bulk_create([page])
        index.refresh(page)
    Area.objects.filter(pk=area.pk).update(page=page)


def _follow_name(area: Area, page: Entry, event: Event) -> None:
    if area.name == page.name:
        return
    topic = index.topic_of(page)
    if event.action != "edit_area" and topic.aliases.filter(folded=key_of(area.name)).exists():
        # The page was renamed in the editor, and playing its first event again must not take that back.
        Area.objects.filter(pk=area.pk).update(name=page.name)
        return
    if key_of(area.name) != topic.folded:
        index.hold_links(topic)
        if not _is_taken_back(event):
            aliases.add(topic, [page.name])
    page.name = area.name
    Entry.objects.filter(pk=page.pk).update(name=page.name, folded=key_of(page.name))
    index.relabel(page)


def _follow_bin(area: Area, page: Entry, event: Event) -> None:
    was_put_away = Event.objects.filter(campaign=area.campaign_id, action="bin_area").standing()
    is_mistake = area.binned and not page.binned and _is_taken_back(event) and event.action != "unbin_area"
    if is_mistake and not any(area.subject in one.subjects for one in was_put_away):
        topic = index.topic_of(page)
        if (
            page.text
            or page.gm_notes
            or topic.revisions.exists()
            or topic.comments.exists()
            or topic.pins.exists()
            or hasattr(area, "map")
        ):
            # Undo never takes what someone has written or drawn.
            Area.objects.filter(pk=area.pk).update(binned=False, here=False)
        else:
            page.delete()
    elif area.binned != page.binned and not area.withdrawn:
        Entry.objects.filter(pk=page.pk).update(binned=area.binned)
