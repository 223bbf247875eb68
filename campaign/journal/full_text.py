"""Search: every word asked for is somewhere in the text, whatever its case or accents."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.accounts.access import prepared_by_seat
from campaign.journal.models import Alias, Passage, Topic
from campaign.journal.models.topic import Visible
from campaign.models import Event, Line, Member
from campaign.models.event import LineQuerySet, read_by
from campaign.models.folded import in_order
from campaign.words import fold

LONGEST_QUERY, MOST_WORDS = 200, 8
BEFORE, AFTER = 50, 110
# Of the names that start alike, how many are fetched to put their numbers in order.
MOST_SORTED = 200


class SearchResult(NamedTuple):
    title: str
    label: str
    url: str
    snippet: str
    secret: bool = False


@lru_cache(2**14)
def _fold_letter(letter: str) -> str:
    return " " if letter.isspace() else fold(letter)


def fold_letters(text: str) -> str:
    """`fold`, a letter at a time, so that a place in the result can be traced back to `text`."""
    return text.lower() if text.isascii() else "".join(map(_fold_letter, text))


def words_of(query: str) -> list[str]:
    """Quotation marks hold a phrase together."""
    typed = re.findall(r'["“”„]([^"“”„]+)["“”„]|([^\s"“”„]+)', query[:LONGEST_QUERY].replace("\0", " "))
    return [word for phrase, one in typed if (word := fold(phrase or one))][:MOST_WORDS]


def _has(words: Sequence[str]) -> Q:
    # As a Value, a word reaches the database unchanged, which `prepared` needs.
    return Q(*(("folded__contains", Value(word)) for word in words))


def snippet(text: str, folded: str, words: list[str]) -> SafeString:
    """The stretch of `text` around its first match, with the matches marked."""
    pattern = re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))))
    first = found.start() if (found := pattern.search(folded)) else 0
    if len(folded) != len(text):
        ends = accumulate(map(len, map(_fold_letter, text)))
        first = next((place for place, end in enumerate(ends) if end > first), 0)
    start = max(0, first - BEFORE)
    start = start and (text.find(" ", start, first) + 1 or start)
    window = text[start : first + AFTER]
    ends_at = list(accumulate(map(len, map(_fold_letter, window))))
    parts, done = ["…"] if start else [], 0
    for match in pattern.finditer(fold_letters(window)):
        opens = max(done, bisect_right(ends_at, match.start()))
        closes = max(opens + 1, bisect_right(ends_at, match.end()))
        parts += [escape(window[done:opens]), format_html("<mark>{}</mark>", window[opens:closes])]
        done = closes
    parts += [escape(window[done:]), "…" if first + AFTER < len(text) else ""]
    return mark_safe("".join(parts))


def names(member: Member, words: list[str], limit: int) -> list[Topic]:
    """Topics by name, those that start with the words first."""
    topics = Topic.objects.filter(_has(words)).visible_to(member).order_by("folded", "pk")
    starting = topics.filter(folded__startswith=" ".join(words)).values_list("folded", "pk")
    first = [pk for _, pk in sorted((in_order(key), pk) for key, pk in starting[:MOST_SORTED])[:limit]]
    starts = sorted(Topic.objects.filter(pk__in=first), key=lambda topic: first.index(topic.pk))
    if len(starts) == limit:
        return starts
    also = (one.topic for one in _also_named(member, *words, limit=limit))
    return list(dict.fromkeys([*starts, *topics[:limit], *also]))[:limit]


@prepared_by_seat(Passage, along="topic")
def _also_named(member: Member, *words: str, limit: int) -> QuerySet[Passage]:
    topics = Alias.objects.filter(_has(words)).visible_to(member).values("topic")
    passages = Passage.objects.filter(topic__in=topics, secret=False)
    return passages.order_by("topic__folded")[:limit]


@prepared_by_seat(Passage, along="topic")
def _holding(member: Member, *words: str, limit: int) -> QuerySet[Passage]:
    passages = Passage.objects.filter(_has(words), Visible(member), campaign=member.campaign_id)
    readable = passages if member.is_gm else passages.filter(secret=False)
    return readable.order_by("-pk")[:limit]


@prepared_by_seat(Passage, along="topic")
def _named(member: Member, *words: str, limit: int) -> QuerySet[Passage]:
    topics = Topic.objects.filter(_has(words)).visible_to(member)
    passages = Passage.objects.filter(topic__in=topics, secret=False)
    return passages.order_by("topic__folded")[:limit]


def in_texts(member: Member, words: list[str], limit: int) -> list[SearchResult]:
    """Those named by the words, and then the newest that hold them."""
    found = _holding(member, *words, limit=limit)
    if len(found) == limit:
        found += _named(member, *words, limit=limit)
    found = _also_named(member, *words, limit=limit) + found
    whole = " ".join(words)
    found.sort(key=lambda one: (one.topic.folded != whole, not all(w in one.topic.folded for w in words)))
    hits = []
    for one in list(dict.fromkeys(found))[:limit]:
        topic, skipped = one.topic, one.folded.index("\n") + 1
        words_shown = snippet(one.text, one.folded[skipped:], words)
        hits.append(
            SearchResult(
                topic.name, topic.topic_type.label, topic.get_absolute_url(), words_shown, one.secret
            )
        )
    return hits


def standing_lines(member: Member, test: Q) -> LineQuerySet:
    """Led by the lines, which is twice as quick as a join from the events, and can end early."""
    events = Event.objects.filter(pk=OuterRef("event"), campaign=member.campaign_id, version_of=None)
    return Line.objects.filter(test, Exists(events.standing())).readable_by(member)


@prepared_by_seat(Line)
def _lines(member: Member, *words: str, limit: int) -> QuerySet[Line]:
    return standing_lines(member, _has(words)).order_by("-pk")[:limit]


def _lines_read(member: Member, words: list[str], limit: int) -> list[Line]:
    """The index holds every reader's words, so some that it finds are not this one's to find."""
    wanted = limit
    while True:
        rows = _lines(member, *words, limit=wanted)
        told = [(line, fold(line.sentence)) for line in read_by(member, rows)]
        found = [line for line, text in told if all(word in text for word in words)]
        if len(found) >= limit or len(rows) < wanted:
            return found[:limit]
        wanted *= 8


def in_chronicle(member: Member, words: list[str], limit: int) -> list[SearchResult]:
    campaign = member.campaign
    return [
        SearchResult(
            campaign.calendar.moment_name(line.at),
            "Chronicle",
            f"{campaign.url('chronicle')}?before={line.event_id + 1}",
            snippet(line.sentence, fold_letters(line.sentence), words),
            line.secret,
        )
        for line in _lines_read(member, words, limit)
    ]
