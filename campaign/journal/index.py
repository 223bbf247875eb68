"""Keeps topics, links, figures and the text for search in step with what they stand for."""

from typing import Any

from django.db import transaction
from django.utils.text import Truncator

from campaign.journal.finding import fold_letters
from campaign.journal.markup import Text
from campaign.journal.models import Figure, Link, Meaning, Topic
from campaign.journal.shelves import NOTES, SHELVES, shelf_of
from campaign.models import Campaign, Member
from campaign.words import fold

SUMMARY = 180
MOST_FIGURES = 500


def topic_of(row: Any) -> Topic:
    named = {"campaign_id": row.campaign_id, "name": row.name}
    return Topic.objects.get_or_create(named, **{shelf_of(row).key: row})[0]


def hold_links(topic: Topic) -> None:
    """Before `topic` loses its name, fix what the links with that name meant to those who wrote them."""
    links = Link.objects.filter(source__campaign=topic.campaign_id, folded=topic.folded)
    held = set(Meaning.objects.filter(link__in=links).values_list("link", "topic"))
    known: dict[int | None, list[int]] = {}
    meanings = []
    for link in links.select_related("writer"):
        if link.writer_id not in known:
            writer = link.writer or Member(pk=0, campaign_id=topic.campaign_id, is_gm=True)
            namesakes = Topic.objects.visible_to(writer).filter(folded=topic.folded).order_by("pk")
            known[link.writer_id] = list(namesakes.values_list("pk", flat=True))
        if topic.pk in known[link.writer_id]:
            fresh = [pk for pk in known[link.writer_id] if (link.pk, pk) not in held]
            meanings += [Meaning(link=link, topic_id=pk) for pk in fresh]
    Meaning.objects.bulk_create(meanings)


def hand_on(duplicate: Topic, kept: Topic, secret: bool) -> None:
    """Ready `kept` to take in a duplicate's texts, as its GM-only notes if `secret`, and the links to it."""
    hold_links(duplicate)
    links = Meaning.objects.filter(topic=duplicate).values_list("link", flat=True)
    Meaning.objects.bulk_create([Meaning(link_id=link, topic=kept) for link in links])
    for one in Meaning.objects.filter(link__source=duplicate, link__written=True).select_related("link"):
        own, _ = kept.links.get_or_create(folded=one.link.folded, secret=secret or one.link.secret)
        Meaning.objects.get_or_create(link=own, topic_id=one.topic_id)
    for figure in duplicate.figures.filter(written=True).exclude(folded__in=kept.figures.values("folded")):
        figure.pk, figure.topic, figure.secret = None, kept, secret or figure.secret
        figure.save()


def refresh(row: Any, writer: Member | None = None) -> Topic:
    """Index `row` as it is now. With no writer, its texts may show any picture that its topic has."""
    shelf, topic = shelf_of(row), topic_of(row)
    texts = {False: Text(getattr(row, shelf.text)), True: Text(row.gm_notes)} if shelf.text else {}
    plain = {secret: text.plain for secret, text in texts.items()}
    topic.name, topic.summary = row.name, Truncator(plain.get(False, "")[: 2 * SUMMARY]).chars(SUMMARY)
    topic.save()
    headings = {False: fold(f"{row.name} {shelf.keywords(row)}"), True: ""}
    passages = {
        (secret, f"{headings[secret]}\n{fold_letters(words)}", words)
        for secret, words in ({False: ""} | plain).items()
        if words or not secret
    }
    # Search lists the newest first, so a change to the notes alone must not renew the open text.
    kept = {(one.secret, one.folded, one.text): one.pk for one in topic.passages.all()}
    topic.passages.filter(pk__in=[pk for passage, pk in kept.items() if passage not in passages]).delete()
    for secret, folded, text in passages - set(kept):
        topic.passages.create(campaign_id=topic.campaign_id, secret=secret, folded=folded, text=text)
    if texts:
        _note_links(topic, {(key, secret) for secret, text in texts.items() for key in text.links}, writer)
        _note_figures(topic, texts[False].figures, texts[True].figures, writer)
    return topic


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
    if once_shown := (shown - allowed) & set(figures):
        for revision in topic.revisions.readable_by(writer).iterator():
            values = revision.values_for(writer)
            allowed |= once_shown & Text(f"{values[topic.shelf.text]}\n\n{values.get(NOTES, '')}").figures
    return allowed


@transaction.atomic
def rebuild(campaign: Campaign) -> None:
    """Index a whole campaign, after an import. Topics, links and meanings that are there are kept."""
    for shelf in SHELVES.values():
        for row in shelf.model._default_manager.filter(campaign=campaign):
            refresh(row)
