"""Secret boxes leave the open texts, and the history, search, links and pictures that went with them."""

from copy import deepcopy
from typing import Any

from django.db import migrations

from campaign.journal.gist import gist_of, summary_of
from campaign.journal.secrets.stored_boxes import TEXTS, put_boxes_away

HISTORY = ("id", "author", "visibility", "picture", "secret", "values")


def put_away(apps: Any, editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias)

    players = set(rows("campaign.Member").filter(is_gm=False).values_list("pk", flat=True))
    for key, field in TEXTS.items():
        topics = rows("journal.Topic").exclude(**{key: None})
        things = rows(topics.model._meta.get_field(key).related_model._meta.label)
        marked = {
            *topics.filter(**{f"{key}__{field}__contains": "[!"}),
            *topics.filter(**{f"revisions__values__{field}__icontains": "[!"}),
        }
        for topic in marked:
            thing, revisions = things.filter(topic=topic), rows("journal.Revision").filter(topic=topic)
            row = thing.values(field, "gm_notes", *["visibility"] * (key == "entry")).get()
            history = list(revisions.order_by("pk").values(*HISTORY))
            text, stored = row[field], deepcopy(history)
            put_boxes_away(field, row, history, players)
            for now in (now for now, was in zip(history, stored, strict=True) if now != was):
                revisions.filter(pk=now["id"]).update(values=now["values"], secret=now["secret"])
            if row[field] != text:
                thing.update(**row)
                _index(rows, topic, row[field], row["gm_notes"])


def _index(rows: Any, topic: Any, open_text: str, gm_notes: str) -> None:
    text, notes = gist_of(open_text), gist_of(gm_notes)
    rows("journal.Topic").filter(pk=topic.pk).update(summary=summary_of(text))
    passages = rows("journal.Passage").filter(topic=topic)
    heading = "".join(one.folded.partition("\n")[0] for one in passages.filter(secret=False))
    passages.delete()
    for secret, first, gist in ((False, heading, text), (True, "", notes)):
        own = {"campaign_id": topic.campaign_id, "topic": topic, "secret": secret}
        passages.create(folded=f"{first}\n{gist.folded}", text=gist.plain, **own)
    links = rows("journal.Link").filter(source=topic)
    for link in list(links.filter(secret=False, written=True)):
        if link.folded in notes.links:
            values = {"written": True, "writer_id": link.writer_id}
            links.update_or_create(values, source=topic, folded=link.folded, secret=True)
        links.filter(pk=link.pk).update(written=link.folded in text.links)
    rows("journal.Figure").filter(topic=topic, folded__in=notes.figures - text.figures).update(secret=True)


class Migration(migrations.Migration):
    dependencies = [
        ("journal", "0003_authors_dates_and_earlier_names"),
        ("herbarium", "0003_join_areas_and_pages"),
    ]

    operations = [
        # An area is now found through its page.
        migrations.RemoveField("topic", "area"),
        migrations.RunPython(put_away, migrations.RunPython.noop),
    ]
