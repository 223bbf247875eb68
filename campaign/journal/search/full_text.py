"""Search: every word asked for is somewhere in the text, whatever its case or accents."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Length

from campaign.accounts.access import prepared_by_seat
from campaign.journal.models import Alias, Comment, Passage, Topic
from campaign.journal.models.topic import Visible
from campaign.journal.search.search_index import Among, batch_of, candidates
from campaign.journal.search.snippets import fold_letters, snippet
from campaign.models import Event, Line, Member
from campaign.models.event import LineQuerySet
from campaign.models.folded import in_order
from campaign.models.prepared import prepared
from campaign.words import fold

LONGEST_QUERY, MOST_WORDS = 200, 8
# Of the names that start alike, how many are fetched to put their numbers in order.
MOST_SORTED = 200
# Of the texts that hold the words, how many of the newest are weighed against each other.
MOST_RANKED = 60


class SearchResult(NamedTuple):
    title: str
    label: str
    url: str
    snippet: str
    secret: bool = False


def words_of(query: str) -> list[str]:
    """Quotation marks hold a phrase together."""
    typed = re.findall(r'["“”„]([^"“”„]+)["“”„]|([^\s"“”„]+)', query[:LONGEST_QUERY].replace("\0", " "))
    return [word for phrase, one in typed if (word := fold(phrase or one))][:MOST_WORDS]


def _has(words: Sequence[str]) -> Q:
    # As a Value, a word reaches the database unchanged, which `prepared` needs.
    return Q(*(("folded__contains", Value(word)) for word in words))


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


def _newest(
    model: Any,
    read: Callable[..., list[Any]],
    member: Member,
    words: list[str],
    limit: int,
    test: Callable[[Any], bool] | None = None,
) -> list[Any]:
    """The index knows no secrets, so `read` keeps what is the member's of each batch.

    A costly `test` is put to no more rows than it takes to reach the limit."""

    def rows() -> Iterator[Any]:
        # Ids are cheap and rows are not, so a batch is large and read a part at a time.
        for batch in candidates(model, member.campaign_id, words, 4 * limit):
            yield from (found := read(member, batch, BigIntegerField.MAX_BIGINT, *words, limit=limit))
            while len(found) == limit:
                yield from (found := read(member, batch, found[-1].pk, *words, limit=limit))

    return list(islice(filter(test, rows()), limit))


def _part(rows: QuerySet[Any], batch: str, before: int, words: Sequence[str], limit: int) -> QuerySet[Any]:
    return rows.filter(Among(batch), _has(words), pk__lt=before).order_by("-pk")[:limit]


@prepared_by_seat(Passage, without=("text",))
def _holding(member: Member, batch: str, before: int, *words: str, limit: int) -> QuerySet[Passage]:
    passages = Passage.objects.filter(Visible(member))
    return _part(passages if member.is_gm else passages.filter(secret=False), batch, before, words, limit)


@prepared_by_seat(Passage, without=("text",))
def _named(member: Member, *words: str, limit: int) -> QuerySet[Passage]:
    topics = Topic.objects.filter(_has(words)).visible_to(member).order_by(Length("folded"), "folded")
    return Passage.objects.filter(topic__in=topics[:limit], secret=False)


@prepared(Passage, along="topic")
def _whole(batch: str) -> QuerySet[Passage]:
    return Passage.objects.filter(Among(batch))


def _weigher(words: list[str]) -> Callable[[Passage], tuple[int, ...]]:
    """A text's weight comes from itself alone. Statistics over other texts would betray the secret ones."""
    whole = " ".join(words)
    starts = [re.compile(rf"{word}(?<!\w{word})") for word in map(re.escape, words)]

    def weight(passage: Passage) -> tuple[int, ...]:
        text = passage.folded
        heading = text[: text.index("\n")]
        return (
            sum(word in heading for word in words),
            all(start.search(text) for start in starts),
            whole in text,
            # Twice as many mentions count, and one more among many does not.
            min(map(text.count, words)).bit_length(),
            passage.pk,
        )

    return weight


def in_texts(member: Member, words: list[str], limit: int) -> list[SearchResult]:
    """Those named by the words, and then those that say most about them."""
    whole, weight, most = " ".join(words), _weigher(words), max(limit, MOST_RANKED)
    held = _newest(Passage, _holding, member, words, most)
    best = sorted(held, key=weight, reverse=True)[:limit]
    # A name is in its text's heading, so only a cut list can lack one.
    best += _named(member, *words, limit=limit) if len(held) >= limit else []
    also = list(_also_named(member, *words, limit=limit))

    def rank(one: Passage) -> tuple[int, ...]:
        name = "" if one.secret else one.topic.folded
        # Those found by another name keep the order that the suggestions give them.
        by_other_name = len(also) - also.index(one) if one in also else 0
        return name == whole, all(word in name for word in words), by_other_name, *weight(one)

    found = {*also, *(_whole(batch_of([one.pk for one in best])) if best else ())}
    hits = []
    for one in sorted(found, key=rank, reverse=True)[:limit]:
        topic, skipped = one.topic, one.folded.index("\n") + 1
        shown = snippet(one.text, one.folded[skipped:], words)
        hits.append(
            SearchResult(topic.name, topic.topic_type.label, topic.get_absolute_url(), shown, one.secret)
        )
    return hits


@prepared_by_seat(Comment, along="topic")
def _comments(member: Member, batch: str, before: int, *words: str, limit: int) -> QuerySet[Comment]:
    return _part(Comment.objects.visible_to(member), batch, before, words, limit)


def in_comments(member: Member, words: list[str], limit: int) -> list[SearchResult]:
    return [
        SearchResult(one.topic.name, "Comment", one.get_absolute_url(), _marked(one.text, words))
        for one in _newest(Comment, _comments, member, words, limit)
    ]


def _marked(text: str, words: list[str]) -> str:
    return snippet(text, fold_letters(text), words)


def standing_lines(member: Member, test: Q) -> LineQuerySet:
    """Led by the lines, which is twice as quick as a join from the events, and can end early."""
    events = Event.objects.filter(pk=OuterRef("event"), campaign=member.campaign_id, version_of=None)
    return Line.objects.filter(test, Exists(events.standing())).readable_by(member)


@prepared_by_seat(Line, without=("folded",))
def _lines(member: Member, batch: str, before: int, *words: str, limit: int) -> QuerySet[Line]:
    return _part(standing_lines(member, Q()), batch, before, words, limit)


def in_chronicle(member: Member, words: list[str], limit: int) -> list[SearchResult]:
    campaign, reader = member.campaign, member.reader
    told: dict[int, str] = {}

    def holds(line: Line) -> bool:
        """The index holds every reader's words, so some that it finds are not this one's to find."""
        line.reader = reader
        told[line.pk] = line.sentence
        return all(map(fold(told[line.pk]).__contains__, words))

    return [
        SearchResult(
            campaign.calendar.moment_name(line.at),
            "Chronicle",
            campaign.url("chronicle", before=line.event_id + 1),
            _marked(told[line.pk], words),
            line.secret,
        )
        for line in _newest(Line, _lines, member, words, limit, holds)
    ]


# Where a search looks, in the order shown. An app adds its own in `AppConfig.ready`.
LOOKS: list[Callable[[Member, list[str], int], list[SearchResult]]] = [in_texts, in_comments, in_chronicle]
