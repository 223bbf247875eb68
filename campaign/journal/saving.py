"""The one path that every change of an entry, a herb or a sheet's notes takes."""

import hashlib
from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db.models import F, Q

from campaign.journal import aliases, index, unread
from campaign.journal.markup import wiki_link
from campaign.journal.models import Entry, Topic, Visibility
from campaign.journal.secrets import hiding, secret_boxes
from campaign.journal.topic_types import NOTES, TOPIC_TYPES, Values, type_of
from campaign.models import Event, Member
from campaign.models.event import CORRECTION
from campaign.models.folded import key_of
from campaign.models.prepared import QueryRunner, prepared
from campaign.play.pipeline import locked

LONGEST_TEXT = 200_000
LONGEST_NOTES = 50_000


def save(row: Any, member: Member, values: Values, key: str = "") -> Topic:
    """Write `values` to `row`, which may be new, as a revision by `member`. The caller has checked them.

    Before it takes the lock, a caller that changes a text calls `index.read_ahead`.
    """
    with locked(member):
        topic_type = type_of(row)
        is_rewritten = not row.pk or topic_type.text in values or NOTES in values
        if row.pk:
            topic = index.topic_of(row)
            _begin_history(topic, row, None)
            if key_of(values.get("name", row.name)) != topic.folded:
                index.hold_links(topic)
                aliases.add(topic, [row.name], topic_type.audience(row))
        if isinstance(row, Entry) and row.author_id == member.pk and row.is_kept_by(member):
            values = values | {"as_gm": member.is_gm}
        was = topic_type.read(row) if row.pk and member.is_gm and is_rewritten else None
        topic_type.write(row, values)
        topic = index.refresh(row, member) if is_rewritten else index.relabel(row)
        if topic_type.text in values:
            standing = secret_boxes.revealed_in(values[topic_type.text])
            topic.reveals.exclude(number__in=standing).delete()
        if was:
            hiding.withdraw(topic, was, topic_type.read(row))
        _revise(topic, row, member, key)
    return topic


def set_notes_apart(entry: Entry) -> None:
    """Give the GM-only notes of an entry that GMs are about to lose a page of their own."""
    topic, gms = index.topic_of(entry), Member.objects.filter(campaign=entry.campaign_id, is_gm=True)
    last = topic.revisions.filter(author__in=gms).order_by("pk").last()
    gm = last.author if last and last.author else gms.earliest("pk")
    page = Entry.objects.create(
        campaign=gm.campaign, name=f"Notes on {entry.name}"[:120], visibility=Visibility.GM
    )
    index.lend_texts(topic, index.topic_of(page), secret=True)
    text = f"The GM-only notes of {wiki_link(entry.name)} were moved here when its author made it private."
    values = {"text": text, NOTES: entry.gm_notes}
    type_of(page).write(page, values)
    _revise(index.refresh(page), page, gm)


def create_entry(member: Member, name: str, text: str = "", tags: Iterable[str] = (), **values: Any) -> Entry:
    """`values` are other fields of `Entry`. With `at` it is a dated entry, and otherwise a page."""
    entry = Entry(campaign=member.campaign, author=member)
    kind = {"kind": Entry.Kind.ENTRY.value} if values.get("at") is not None else {}
    save(entry, member, {"name": name, "text": text, "tags": ", ".join(tags)} | kind | values)
    return entry


def follow_event(instance: Event, **signal: Any) -> None:
    """Index what an action, an undo or a redo has made or renamed. A correction may have done either."""
    named = {label for label, _, _, after, created in instance.changes if created or "name" in (after or {})}
    for topic_type in TOPIC_TYPES.values():
        if topic_type.model._meta.label in named or instance.action == CORRECTION:
            for row in _new_or_renamed(topic_type.model)(instance.campaign_id):
                if (topic := index.known_topic(row)) and topic.folded != key_of(row.name):
                    index.hold_links(topic)
                    _keep_old_name(topic, row, instance)
                _begin_history(index.relabel(row), row, instance.member)


@cache
def _new_or_renamed(model: Any) -> QueryRunner:
    stale = Q(topic=None) | ~Q(topic__name=F("name"))
    return prepared(model)(lambda campaign_id: model._default_manager.filter(stale, campaign=campaign_id))


def _keep_old_name(topic: Topic, row: Any, event: Event) -> None:
    """A name that an undo or a correction takes back was a mistake, and is not kept."""
    for label, pk, before, *_ in event.changes if event.undone_at is None else ():
        if (label, pk) == (row._meta.label, row.pk) and (before or {}).get("name") == topic.name:
            was_secret = before.get("hidden") or before.get("foe")
            if event.action != CORRECTION:
                aliases.add(topic, [topic.name], (Visibility.GM, []) if was_secret else None)


def stamp(text: str) -> str:
    """Lets a button say which text it was pressed for."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _begin_history(topic: Topic, row: Any, author: Member | None) -> None:
    """For what came from an action or an import, or was revealed by one to readers who have no revision."""
    if not any(topic.topic_type.read(row).values()):
        return
    readers = topic.revisions.order_by("pk").values_list("visibility", flat=True).last()
    if readers != topic.topic_type.audience(row)[0]:
        _revise(topic, row, author)


def _revise(topic: Topic, row: Any, author: Member | None, key: str = "") -> None:
    values, (visibility, chosen) = topic.topic_type.read(row), topic.topic_type.audience(row)
    picture = getattr(row, "picture_id", None)
    last = topic.revisions.order_by("pk").last()
    secret = not any(value for name, value in values.items() if name != NOTES)
    if last:
        was = last.visibility, sorted(one.pk for one in last.chosen.all())
        is_alike = (was, last.picture_id) == ((visibility, chosen), picture)
        if is_alike and last.values == values:
            return
        shown = topic.revisions.filter(secret=False).order_by("pk").last() if last.secret else last
        secret = is_alike and (shown or last).values | {NOTES: ""} == values | {NOTES: ""}
        if was != (visibility, chosen):
            hiding.narrow(topic, (visibility, chosen))
    revision = topic.revisions.create(
        author=author, values=values, visibility=visibility, secret=secret, picture_id=picture, key=key
    )
    revision.chosen.add(*chosen)
    unread.announce(revision, chosen, secret)
