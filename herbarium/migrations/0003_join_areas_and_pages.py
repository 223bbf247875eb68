"""Each area gets a page, and each page of a place an area. Namesakes become one."""

from typing import Any

from django.db import migrations
from django.db.models import Q

from campaign.models.folded import key_of
from campaign.words import fold


def join(apps: Any, editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias)

    areas, entries, topics = rows("herbarium.Area"), rows("journal.Entry"), rows("journal.Topic")
    is_gms_alone = Q(visibility="gm", kind="place") & (Q(author=None) | Q(author__is_gm=True))
    joinable = entries.filter(
        Q(visibility="everyone", kind__in=["place", "lore"]) | is_gms_alone, binned=False
    )
    # An area in the bin gets a page when it comes back.
    topics.filter(area__binned=True).delete()
    for area in list(areas.filter(binned=False).order_by("pk")):
        own = {"campaign_id": area.campaign_id}
        namesakes = joinable.filter(folded=key_of(area.name), **own).exclude(
            pk__in=areas.exclude(page=None).values("page")
        )
        page = namesakes.order_by("-kind", "visibility", "pk").first()
        page = page or entries.create(kind="place", name=area.name, **own)
        kept, other = topics.filter(entry=page).first(), topics.filter(area=area).first()
        if kept and page.visibility == "gm":
            _open_up(rows, page, kept)
        if kept and other:
            for label in ("journal.Alias", "journal.Meaning"):
                rows(label).filter(topic=other).update(topic=kept)
            other.delete()
        elif other:
            topics.filter(pk=other.pk).update(area=None, entry=page)
        elif not kept:
            topics.create(entry=page, name=page.name, **own)
        entries.filter(pk=page.pk).update(kind="place")
        areas.filter(pk=area.pk).update(page=page, name=page.name)
    alone = entries.filter(kind="place").exclude(pk__in=areas.exclude(page=None).values("page"))
    for page in list(alone.exclude(visibility="private").order_by("pk").defer("text", "gm_notes")):
        areas.create(
            campaign_id=page.campaign_id,
            page=page,
            name=page.name,
            hidden=page.visibility != "everyone",
            withdrawn=page.binned,
            position=areas.filter(campaign=page.campaign_id).count(),
        )


def _open_up(rows: Any, page: Any, topic: Any) -> None:
    """Players knew the area, so they get its page. All that was on the page goes to its GM-only notes."""
    tags = rows("journal.Tag").filter(entry=page)
    tagged = ", ".join(tags.values_list("name", flat=True))
    tags.delete()
    notes = "\n\n".join(filter(None, [page.text, page.gm_notes, tagged and f"Tags: {tagged}"]))
    rows("journal.Entry").filter(pk=page.pk).update(
        visibility="everyone", text="", gm_notes=notes, pinned=False
    )
    rows("journal.Topic").filter(pk=topic.pk).update(summary="")
    rows("journal.Link").filter(source=topic).update(secret=True)
    rows("journal.Figure").filter(topic=topic).update(secret=True)
    for label in ("journal.Revision", "journal.Alias"):
        rows(label).filter(topic=topic, visibility__in=["everyone", "chosen"]).update(visibility="gm")
    passages = rows("journal.Passage").filter(topic=topic)
    parts = [(one.folded.partition("\n")[2], one.text) for one in passages.order_by("secret")]
    passages.delete()
    own = {"campaign_id": page.campaign_id, "topic": topic}
    passages.create(secret=False, folded=f"{fold(page.name)}\n", text="", **own)
    if parts:
        folded, text = (" ".join(side) for side in zip(*parts, strict=True))
        passages.create(secret=True, folded=f"\n{folded}", text=text, **own)


class Migration(migrations.Migration):
    dependencies = [
        ("herbarium", "0002_places_maps_and_doses"),
        ("journal", "0003_authors_dates_and_earlier_names"),
    ]

    operations = [migrations.RunPython(join, migrations.RunPython.noop)]
