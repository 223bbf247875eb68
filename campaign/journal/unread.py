"""Which entries and herbs hold something that a member has not read."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When

from campaign.accounts.access import Request, borrow, prepared_by_seat
from campaign.journal.models import Comment, Revision, Topic, Unread, Visibility
from campaign.journal.models.topic import Visible
from campaign.models import Member
from campaign.models.prepared import prepared, prepared_records

NEW, CHANGED, DISCUSSED = "New", "Changed", "New comments"


def mark(topic: Topic, members: Iterable[int], when: datetime) -> None:
    Unread.objects.bulk_create(
        [Unread(member_id=pk, topic=topic, since=when, latest=when) for pk in members],
        update_conflicts=True,
        unique_fields=["member", "topic"],
        update_fields=["latest"],
    )


def announce(written: Revision | Comment, chosen: list[int], secret: bool = False) -> None:
    """Mark its topic for the others who may read it. `secret` keeps it to the GMs."""
    topic = written.topic
    if topic.character_id or not written.author_id or written.visibility == Visibility.PRIVATE:
        return
    others = Member.objects.filter(campaign=topic.campaign_id).exclude(pk=written.author_id)
    if secret:
        others = others.filter(is_gm=True)
    elif written.visibility != Visibility.EVERYONE:
        others = others.filter(Q(is_gm=True) | Q(pk__in=[*chosen, topic.entry and topic.entry.author_id]))
    mark(topic, others.values_list("pk", flat=True), written.created)


def rows_of(member: Member) -> QuerySet[Any]:
    """Each with its `news`. What was taken back or hidden meanwhile is none."""
    revisions = Revision.objects.filter(topic=OuterRef("topic")).readable_by(member)
    comments = Comment.objects.filter(topic=OuterRef("topic")).readable_by(member)
    changed = Exists(revisions.filter(created__gte=OuterRef("since")))
    known = Exists(revisions.filter(created__lt=OuterRef("since")))
    discussed = Exists(comments.filter(created__gte=OuterRef("since")))
    news = Case(When(~changed, Value(DISCUSSED)), When(known, Value(CHANGED)), default=Value(NEW))
    return Unread.objects.filter(changed | discussed, Visible(member), member=member.pk).annotate(news=news)


@prepared_by_seat(Unread)
def first_of(member: Member) -> QuerySet[Unread]:
    return rows_of(member)[:1]


@prepared_records
def _news(campaign_id: int, seat: int, *, is_gm: bool, borrowed: bool) -> QuerySet[Any]:
    member = Member(pk=seat, campaign_id=campaign_id, is_gm=is_gm)
    return rows_of(borrow(member) if borrowed else member).values_list("topic__entry", "topic__herb", "news")


def marks(member: Member) -> dict[tuple[str, int], str]:
    """For lists: the news of each entry and herb that has any."""
    found = _news(member.campaign_id, member.pk, is_gm=member.is_gm, borrowed=member.borrowed)
    return {("entry", entry) if entry else ("herb", herb): news for entry, herb, news in found}


@prepared(Unread)
def _hints(seat: int, topic_id: int) -> QuerySet[Unread]:
    return Unread.objects.filter(member=seat, topic=topic_id)


def note_read(request: Request, row: Any) -> None:
    """Call it before drawing the page. A redraw, or a GM who looks through the seat, reads nothing."""
    member = request.member
    is_reading = request.method == "GET" and "X-Redraw" not in request.headers and not member.borrowed
    for hint in _hints(member.pk, row.topic.pk) if is_reading and hasattr(row, "topic") else ():
        Unread.objects.filter(pk=hint.pk, latest=hint.latest).delete()
