"""Keeps topics, links, figures and the text for search in step with what they stand for."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from campaign.journal import aliases
from campaign.journal.gist import gist_of, summary_of
from campaign.journal.models import Figure, Link, Meaning, Passage, Topic, Visibility
from campaign.journal.topic_types import NOTES, TOPIC_TYPES, Values, type_of
from campaign.models import Campaign, Member
from campaign.models.pacing import giving_way
from campaign.models.prepared import prepared
from campaign.words import fold

MOST_FIGURES = 500


def read_ahead(row: Any, values: Values) -> None:
    """Parse the texts that `row` would have with these values, so that nobody waits for it under the lock."""
    for name in (type_of(row).text, NOTES):
        gist_of(values.get(name, getattr(row, name, "")))


@prepared(Topic)
def _topics(row_id: int, *, key: str) -> QuerySet[Topic]:
    return Topic.objects.filter(**{key: row_id})


@prepared(Passage)
def _passages(topic_id: int, *, secret: bool) -> QuerySet[Passage]:
    return Passage.objects.filter(topic=topic_id, secret=secret)


def known_topic(row: Any) -> Topic | None:
    return next(iter(_topics(row.pk, key=type_of(row).key)), None)


def topic_of(row: Any) -> Topic:
    named = {"campaign_id": row.campaign_id, "name": row.name}
    return known_topic(row) or Topic.objects.get_or_create(named, **{type_of(row).key: row})[0]


def hold_links(topic: Topic) -> None:
    """Before `topic` loses its name, fix what the links with that name meant to those who wrote them."""
    links = Link.objects.filter(source__campaign=topic.campaign_id, folded=topic.folded)
    held = set(Meaning.objects.filter(link__in=links).values_list("link", "topic"))
    any_gm = Member(pk=0, campaign_id=topic.campaign_id, is_gm=True)
    known: dict[int, list[int]] = {}
    meanings = []
    for link in links.select_related("writer"):
        # GM-only notes are a GM's words, even where a player's merge moved them.
        writer = link.writer if link.writer and (link.writer.is_gm or not link.secret) else any_gm
        if writer.pk not in known:
            namesakes = Topic.objects.visible_to(writer).filter(folded=topic.folded).order_by("pk")
            known[writer.pk] = list(namesakes.values_list("pk", flat=True))
        if topic.pk in known[writer.pk]:
            fresh = [pk for pk in known[writer.pk] if (link.pk, pk) not in held]
            meanings += [Meaning(link=link, topic_id=pk) for pk in fresh]
    Meaning.objects.bulk_create(meanings)


def hand_on(duplicate: Topic, kept: Topic, secret: bool) -> None:
    """Ready `kept` to take in a duplicate's names, links, comments and texts, these for GMs if `secret`."""
    hold_links(duplicate)
    aliases.inherit(duplicate, kept)
    links = Meaning.objects.filter(topic=duplicate).values_list("link", flat=True)
    Meaning.objects.bulk_create([Meaning(link_id=link, topic=kept) for link in links])
    lend_texts(duplicate, kept, secret)
    duplicate.comments.update(topic=kept, **({"visibility": Visibility.GM} if secret else {}))


def lend_texts(source: Topic, kept: Topic, secret: bool) -> None:
    """Let the links and pictures of `source` mean the same in the texts of `kept`."""
    for one in Meaning.objects.filter(link__source=source, link__written=True).select_related("link"):
        own, _ = kept.links.get_or_create(folded=one.link.folded, secret=secret or one.link.secret)
        Meaning.objects.get_or_create(link=own, topic_id=one.topic_id)
    for figure in source.figures.filter(written=True).exclude(folded__in=kept.figures.values("folded")):
        figure.pk, figure.topic, figure.secret = None, kept, secret or figure.secret
        figure.save()


def refresh(row: Any, writer: Member | None = None) -> Topic:
    """Index `row` as it is now. With no writer, its texts may show any picture that its topic has."""
    topic_type, known = type_of(row), known_topic(row)
    topic = known or Topic(campaign_id=row.campaign_id, **{topic_type.key: row})
    text, notes = gist_of(getattr(row, topic_type.text, "")), gist_of(getattr(row, NOTES, ""))
    topic.name, topic.summary = row.name, summary_of(text)
    topic.save()
    _keep_passage(topic, False, f"{_heading(row)}\n{text.folded}", text.plain)
    _keep_passage(topic, True, notes.plain and f"\n{notes.folded}", notes.plain)
    links = {(key, False) for key in text.links} | {(key, True) for key in notes.links}
    if topic_type.text and (known or links):
        _note_links(topic, links, writer)
    if topic_type.text and (known or text.figures or notes.figures):
        _note_figures(topic, text.figures, notes.figures, writer)
    return topic


def relabel(row: Any) -> Topic:
    """`refresh` for a row whose texts are as they were, which spares parsing them."""
    topic = known_topic(row)
    if not (topic and (passage := _passage_of(topic, False))):
        return refresh(row)
    topic.name, (_, _, words) = row.name, passage.folded.partition("\n")
    topic.save()
    _keep_passage(topic, False, f"{_heading(row)}\n{words}", passage.text)
    return topic


def _heading(row: Any) -> str:
    return fold(f"{row.name} {type_of(row).keywords(row)}")


def _passage_of(topic: Topic, secret: bool) -> Passage | None:
    return next(iter(_passages(topic.pk, secret=secret)), None)


def _keep_passage(topic: Topic, secret: bool, folded: str, text: str) -> None:
    """Search lists the newest first, so a change to the notes alone must not renew the open text."""
    if kept := _passage_of(topic, secret):
        if (kept.folded, kept.text) == (folded, text):
            return
        kept.delete()
    if folded:
        topic.passages.create(campaign_id=topic.campaign_id, secret=secret, folded=folded, text=text)


def _note_links(topic: Topic, written: set[tuple[str, bool]], writer: Member | None) -> None:
    known = {(link.folded, link.secret): link for link in topic.links.prefetch_related("meanings")}
    fresh = Link.objects.bulk_create(
        Link(source=topic, folded=key, secret=secret, writer=writer) for key, secret in written - set(known)
    )
    if writer and writer.is_gm:
        # A link that moves between the notes and the open text still means what it did.
        twins = [(link, twin) for link in fresh if (twin := known.get((link.folded, not link.secret)))]
        Meaning.objects.bulk_create(
            Meaning(link=link, topic_id=one.topic_id) for link, twin in twins for one in twin.meanings.all()
        )
    changed = [link for key, link in known.items() if link.written != (key in written)]
    for link in changed:
        link.written = not link.written
    Link.objects.bulk_update(changed, ["written"])


def _note_figures(topic: Topic, shown: set[str], noted: set[str], writer: Member | None) -> None:
    figures = {figure.folded: figure for figure in topic.figures.all()}
    if writer:
        allowed = _figures_for(topic, figures, shown, noted, writer)
        shown = {name for name in shown if name in allowed}
    for name, figure in figures.items():
        state = (name in shown or name in noted, name not in shown)
        if not figure.pk or state != (figure.written, figure.secret):
            figure.written, figure.secret = state
            figure.save()


def _figures_for(
    topic: Topic, figures: dict[str, Figure], shown: set[str], noted: set[str], writer: Member
) -> set[str]:
    """The names that `writer` may show, adding to `figures`: guessing a name must not uncover a picture."""
    allowed = {name for name, figure in figures.items() if figure.written and not figure.secret}
    wanted = (shown - allowed) | (noted - set(figures) if writer.is_gm else set())
    if not wanted:
        return allowed
    for seen in Figure.objects.visible_to(writer).filter(folded__in=sorted(wanted)[:MOST_FIGURES]):
        copy = Figure(campaign_id=topic.campaign_id, topic=topic, picture_id=seen.picture_id, name=seen.name)
        if figures.setdefault(seen.folded, copy).picture_id == seen.picture_id:
            allowed.add(seen.folded)
    once_shown = (shown - allowed) & set(figures)
    for revision in topic.revisions.readable_by(writer).order_by("-pk").iterator() if once_shown else []:
        values = revision.values_for(writer)
        for text in (values[topic.topic_type.text], values.get(NOTES, "")):
            allowed |= once_shown & gist_of(text).figures if "![" in text else set()
        if once_shown <= allowed:
            break
    return allowed


def rebuild(campaign: Campaign) -> None:
    """Index a whole campaign, after an import. Topics, links and meanings that are there are kept."""
    for topic_type in TOPIC_TYPES.values():
        rows = topic_type.model._default_manager.filter(campaign=campaign)
        # Row by row, since the texts may not fit in memory, and on SQLite all wait for a transaction.
        for pk in giving_way(rows.values_list("pk", flat=True)):
            row = rows.get(pk=pk)
            read_ahead(row, {})
            with transaction.atomic():
                refresh(row)
