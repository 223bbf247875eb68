from typing import Any

from django.db.models import Field, Q, QuerySet

from campaign.archive.rows import Row, Rows
from campaign.archive.tables import GM_REDACTIONS, LEFT_OUT, REDACTIONS, Table, every_row, register
from campaign.archive.values import Rule, between, or_null, rule_for, some_of, text
from campaign.journal.models import (
    Alias,
    Comment,
    Entry,
    Figure,
    Link,
    Meaning,
    Quest,
    Reveal,
    Revision,
    Tag,
    Topic,
)
from campaign.journal.models.entry import in_audience
from campaign.journal.rendering import LinkTargets, names_in
from campaign.journal.topic_types import NOTES, TOPIC_TYPES
from campaign.models import Member
from campaign.models.folded import LONGEST_KEY
from campaign.time.clock import LAST_MOMENT


def with_bin(rows: Any, member: Member) -> QuerySet:
    return rows.model.objects.visible_to(member) | rows.model.objects.visible_to(member, binned=True)


def _past(revisions: Any, member: Member) -> QuerySet:
    return revisions.model.objects.filter(topic__campaign=member.campaign_id).readable_by(member)


def _known(rows: Any, member: Member) -> QuerySet:
    return rows.filter(in_audience(member, rows.model, "topic__entry__"))


def _is_by_a_gm(entry: Row, rows: Rows) -> bool:
    return bool(entry["author"]) and rows["campaign.member"][entry["author"] - 1]["is_gm"]


def _has_one_row(topic: Row, rows: Rows) -> bool:
    return sum(topic[key] is not None for key in TOPIC_TYPES) == 1


def _column_rule(field: Field) -> Rule:
    return or_null(rule_for(field)) if field.null else rule_for(field)


def _suits_its_type(revision: Row, rows: Rows) -> bool:
    """Whether it has every value of its topic's type, each of a kind that the history can show."""
    topic = rows["journal.topic"][revision["topic"] - 1]
    topic_type = next(topic_type for key, topic_type in TOPIC_TYPES.items() if topic[key])
    columns = {field.name: field for field in topic_type.model._meta.fields if not field.is_relation}
    rules = {name: _column_rule(columns[name]) if name in columns else text() for name in topic_type.fields}
    return some_of(rules)(revision["values"]) and revision["values"].keys() == rules.keys()


def _drop_gm_notes(rows: Rows, member: Member) -> None:
    for revision in rows.changing("journal.revision"):
        revision["values"][NOTES] = ""


def _veil_links(rows: Rows, member: Member) -> None:
    targets, texts, names = LinkTargets(member), {}, {}
    if member.is_gm and not targets.private:
        return
    for key, topic_type in TOPIC_TYPES.items():
        topics = {topic[key]: topic["id"] for topic in rows["journal.topic"] if topic[key]}
        for row in rows.changing(topic_type.model._meta.label_lower) if topic_type.text else ():
            topic = topics.get(row["id"])
            row[topic_type.text] = targets.veil(topic, row[topic_type.text]).text
            texts[topic], names[topic] = topic_type.text, names_in([row[topic_type.text]])
    for revision in rows.changing("journal.revision"):
        topic, values = revision["topic"], revision["values"]
        values[texts[topic]] = targets.veil(topic, values[texts[topic]]).text
    for link in rows.changing("journal.link"):
        is_shown = member.is_gm and (
            link["secret"] or (link["source"], link["folded"]) not in targets.private
        )
        if not is_shown and link["folded"] not in names[link["source"]]:
            link.update(folded="", written=False)


def _in_open_text(rows: QuerySet, member: Member) -> QuerySet:
    return rows.filter(secret=False, written=True)


LEFT_OUT["journal.unread"] = "An imported campaign starts with nothing unread."
LEFT_OUT["journal.passage"] = "An import makes the search index anew."
LEFT_OUT["journal.showing"] = "What is on the screens lasts a few hours."
REDACTIONS.extend([_drop_gm_notes, _veil_links])
GM_REDACTIONS.append(_veil_links)
register(
    Table(
        Entry,
        for_gm=with_bin,
        for_players=with_bin,
        backfill={"as_gm": _is_by_a_gm},
        gm_fields=(NOTES,),
    ),
    Table(
        Entry.chosen.through,
        path="entry__campaign",
        for_players=lambda rows, member: rows.filter(
            Q(member=member.pk) | Q(entry__author=member.pk, entry__as_gm=False)
        ),
    ),
    Table(Tag, path="entry__campaign", for_players=every_row),
    Table(Quest, for_players=every_row, rules={"due": or_null(between(0, LAST_MOMENT))}),
    Table(Reveal, path="topic__campaign", for_players=every_row),
    Table(Topic, for_players=every_row, left_out=("name", "summary"), is_sound=_has_one_row),
    Table(
        Revision,
        path="topic__campaign",
        for_gm=_past,
        for_players=_past,
        left_out=("key",),
        rules={"values": lambda values: type(values) is dict},
        is_sound=_suits_its_type,
    ),
    Table(
        Revision.chosen.through,
        path="revision__topic__campaign",
        for_players=lambda rows, member: rows.filter(member=member.pk),
    ),
    Table(Alias, path="topic__campaign", for_gm=_known, for_players=_known),
    Table(
        Alias.chosen.through,
        path="alias__topic__campaign",
        for_players=lambda rows, member: rows.filter(member=member.pk),
    ),
    Table(Comment, for_gm=_known, for_players=_known),
    Table(
        Comment.chosen.through,
        path="comment__campaign",
        for_players=lambda rows, member: rows.filter(member=member.pk),
    ),
    Table(Link, path="source__campaign", for_players=_in_open_text, rules={"folded": text(LONGEST_KEY)}),
    Table(Meaning, path="topic__campaign", for_players=every_row),
    # One with no topic is part of somebody's draft.
    Table(
        Figure,
        for_gm=lambda rows, member: rows.exclude(topic=None),
        for_players=lambda rows, member: _in_open_text(rows, member).exclude(topic=None),
    ),
)
