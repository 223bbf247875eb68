"""Since you were here: what one member has missed."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.accounts.access import prepared_by_seat
from campaign.journal import unread
from campaign.journal.models import Reveal, Tag, Topic, Unread
from campaign.journal.rendering import Written, draw
from campaign.journal.search.full_text import standing_lines
from campaign.journal.secrets.secret_boxes import revealed_in
from campaign.journal.story import recaps
from campaign.models import Line, Member
from campaign.models.event import IS_STORY, read_by

MOST_PAGES, MOST_LINES, MOST_SHOWN_WHOLE, MOST_REVEALS = 100, 20, 3, 20
# By then a night of play is over, even if nobody has ended it.
A_NIGHT = timedelta(hours=6)


class NewPassage(NamedTuple):
    topic: Topic
    html: str


@prepared_by_seat(Line, along="event")
def _of_heroes(member: Member) -> QuerySet[Line]:
    heroes = Line._meta.get_field("character").related_model._base_manager
    own = heroes.filter(owner=member.pk, foe=False, binned=False)
    latest = standing_lines(member, IS_STORY & Q(character__in=own)).order_by("-pk")[:MOST_LINES]
    return Line.objects.filter(pk__in=latest)


def hero_lines(member: Member) -> list[Line]:
    """What befell a player's heroes at others' hands, oldest first. A GM was there for all of it."""
    lines = [] if member.is_gm else _of_heroes(member)
    missed = (
        one for one in lines if one.event.created > member.caught_up and one.event.member_id != member.pk
    )
    # An entry of several days opens with how they ended.
    return read_by(member, sorted(missed, key=lambda line: (line.event_id, line.at)))


def has_news(member: Member) -> bool:
    """The night in play is no news yet to someone who may be sitting at the table."""
    if unread.first_of(member):
        return True
    for line in hero_lines(member)[:1]:
        is_old = line.event.created < timezone.now() - A_NIGHT
        return is_old or recaps.nights(member).filter(pk__gt=line.event_id).exists()
    return False


def _reveals(member: Member, rows: list[Any]) -> list[tuple[Topic, str]]:
    hints = {row.topic_id: row for row in rows if row.news != unread.DISCUSSED}
    reveals = Reveal.objects.filter(topic__in=hints).order_by("-pk")
    found = []
    for reveal in [one for one in reveals if one.created >= hints[one.topic_id].since][:MOST_REVEALS]:
        topic = hints[reveal.topic_id].topic
        if box := revealed_in(getattr(topic.row, topic.topic_type.text)).get(reveal.number):
            found.append((topic, box.boxed("revealed")))
    return found


def digest(member: Member) -> dict[str, Any]:
    rows = list(unread.rows_of(member).select_related("topic").order_by("-since", "-pk")[: MOST_PAGES + 1])
    is_cut, rows = len(rows) > MOST_PAGES, rows[:MOST_PAGES]
    fresh = {row.topic.entry_id: row.topic for row in rows if row.news == unread.NEW and row.topic.entry_id}
    tags = Tag.objects.filter(entry__in=fresh, folded=recaps.RECAP).select_related("entry")
    nights = [tag.entry for tag in tags.order_by("-entry__at", "-entry")[:MOST_SHOWN_WHOLE]]
    told = [(fresh[entry.pk], entry.text) for entry in reversed(nights)]
    texts = told + _reveals(member, rows)
    drawn = draw(member, [Written(topic.pk, text) for topic, text in texts]) if texts else []
    passages = [NewPassage(topic, html) for (topic, _), html in zip(texts, drawn, strict=True)]
    rest = [row for row in rows if row.topic not in dict(told)]
    lines = hero_lines(member)
    return {
        "recaps": passages[: len(told)],
        "reveals": passages[len(told) :],
        "lines": lines,
        "lists": [
            ("In the journal", [row for row in rest if row.topic.entry_id]),
            ("In the Herbarium", [row for row in rest if row.topic.herb_id]),
        ],
        "is_cut": is_cut,
        "has_any": bool(rows or lines),
    }


def catch_up(member: Member, until: datetime) -> None:
    """What has come after `until`, when the member's page was drawn, stays unread."""
    Unread.objects.filter(member=member, latest__lte=until).delete()
    Member.objects.filter(pk=member.pk, caught_up__lt=until).update(caught_up=until)
