"""Texts as one reader sees them: where their links lead, and what links back."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.safestring import SafeString

from campaign.accounts.access import prepared_by_seat
from campaign.journal.editing.ticking import keys_of
from campaign.journal.markup import Surroundings, Text, wiki_link
from campaign.journal.models import Alias, Figure, Link, Meaning, Topic, Visibility
from campaign.journal.models.topic import Visible
from campaign.journal.secrets.secret_links import Veiled, WrittenLink, links_in
from campaign.models import Campaign, Member
from campaign.models.prepared import prepared_records
from campaign.pictures.models import picture_url


class Written(NamedTuple):
    """A text of the topic `source`, if that exists yet. `secret` marks its GM-only notes."""

    source: int | None
    markdown: str
    secret: bool = False


def any_player(campaign: Campaign) -> Member:
    """A seat that sees only what everyone does."""
    return Member(pk=0, campaign=campaign)


@prepared_records
def _meanings(campaign_id: int, *sources: int) -> QuerySet[Any]:
    """Of the links in these texts or, given none, in the whole campaign."""
    own = Q(link__source__in=sources) if sources else Q(topic__campaign=campaign_id)
    return Meaning.objects.filter(own).values_list("link__source", "link__secret", "link__folded", "topic")


def _called(names: Sequence[str]) -> Q:
    return Q(folded__in=names) if names else Q()


@prepared_by_seat(Alias)
def _aliases(member: Member, *names: str) -> QuerySet[Alias]:
    return Alias.objects.visible_to(member).filter(_called(names)).order_by("-pk")


@prepared_by_seat(Topic)
def _topics(member: Member, *keys: Any, names: int) -> QuerySet[Topic]:
    """The first `names` of the keys are names, and the rest are ids."""
    wanted = _called(keys[:names]) & Q(campaign=member.campaign_id)
    if ids := keys[names:]:
        wanted |= Q(pk__in=ids)
    return Topic.objects.filter(wanted, Visible(member, "id"))


class LinkTargets:
    """Where the links with these names, in the texts of `sources`, lead for `member`.

    Without `names`, it knows every link of the campaign.
    """

    def __init__(
        self, member: Member, sources: Iterable[int | None] = (), names: set[str] | None = None
    ) -> None:
        self.member = member
        self.meant: dict[tuple[int | None, bool, str], list[int]] = defaultdict(list)
        self.named: dict[str, Topic] = {}
        self.seen: dict[int, Topic] = {}
        self.aliases: dict[tuple[str, int], None] = {}
        if names == set():
            return
        texts, called = set(filter(None, sources)) if names else (), names or ()
        held = _meanings(member.campaign_id, *texts) if texts or not names else []
        for source, secret, name, topic in held:
            self.meant[source, secret, name].append(topic)
        self.aliases = dict.fromkeys((one.folded, one.topic_id) for one in _aliases(member, *called))
        meant = {pk for pks in self.meant.values() for pk in pks} | {pk for _, pk in self.aliases}
        keys = [*called, *meant] if names else []
        self.seen = {one.pk: one for one in _topics(member, *keys, names=len(called))}
        # Of namesakes the oldest wins, so that a new one takes nobody's links.
        self.named = {name: self.seen[pk] for name, pk in self.aliases if pk in self.seen}
        self.named |= {one.folded: one for _, one in sorted(self.seen.items(), reverse=True)}

    def follow(self, source: int | None, secret: bool, name: str) -> Topic | None:
        meant = (self.seen[pk] for pk in self.meant.get((source, secret, name), []) if pk in self.seen)
        return next(meant, None) or self.named.get(name)

    @cached_property
    def private(self) -> set[tuple[int | None, str]]:
        """The source and name of each link that someone else wrote to an "only me" entry of their own."""
        theirs = Topic.objects.filter(entry__visibility=Visibility.PRIVATE, entry__author=OuterRef("writer"))
        called = Q(folded=OuterRef("folded")) | Q(aliases__folded=OuterRef("folded"))
        links = Link.objects.filter(source__campaign=self.member.campaign_id, secret=False)
        links = links.filter(Exists(theirs.filter(called))).exclude(writer=self.member.pk)
        return set(links.values_list("source", "folded"))

    def veil(self, source: int | None, markdown: str, *, as_source: bool = True) -> Veiled:
        """An open text in which a link with words of its own that leads a player nowhere is its words.

        As source, a link by a name that was never theirs to know also takes today's name.
        For a GM, only a link to another member's "only me" entry is its words.
        """

        def instead(link: WrittenLink) -> str:
            for key, heading in zip(link.keys, ("", "".join(link.target.partition("#")[1:])), strict=True):
                if topic := self.follow(source, False, key):
                    if (
                        self.member.is_gm
                        or not as_source
                        or key == topic.folded
                        or (key, topic.pk) in self.aliases
                    ):
                        return ""
                    return f"{wiki_link(topic.name)[:-2]}{heading}{link.words and '|'}{link.words}]]"
            if self.member.is_gm and not (link.words and any((source, k) in self.private for k in link.keys)):
                return ""
            return link.words

        return Veiled(markdown, instead)


def names_in(texts: Iterable[str]) -> set[str]:
    return {key for text in texts for link in links_in(text) for key in link.keys}


def sources_for(member: Member, writings: Sequence[Written]) -> list[Veiled]:
    """The Markdown of open texts, as the member may have it in an editor, a history or an export."""
    names = names_in(one.markdown for one in writings)
    targets = LinkTargets(member, [one.source for one in writings], names)
    return [targets.veil(one.source, one.markdown) for one in writings]


def draw(
    member: Member, writings: Sequence[Written], readers: str = "", *, may_tick: bool = False
) -> list[SafeString]:
    """HTML for texts that the member may read, in a fixed number of queries.

    `readers` is the `Visibility` of unsaved texts, for the pages that their dashed links begin.
    """
    texts = [Text(one.markdown) for one in writings]
    links = [text.links for text in texts]
    names = names_in(one.markdown for one in writings).union(*links)
    targets = LinkTargets(member, [one.source for one in writings], names)
    shown = set().union(*(text.figures for text in texts))
    figures = list(Figure.objects.visible_to(member).filter(folded__in=shown)) if shown else []
    new_page = member.campaign.url("new_entry")
    drawn = []
    for (source, markdown, secret), text, names in zip(writings, texts, links, strict=True):
        tasks = keys_of(markdown, text.tasks) if may_tick else {}
        if not secret and (veiled := targets.veil(source, markdown, as_source=False)).covers:
            text = Text(veiled.text)
        topics = {name: topic for name in names if (topic := targets.follow(source, secret, name))}
        own_last = sorted(figures, key=lambda figure: figure.topic_id == source)
        pictures = {one.folded: picture_url(one.campaign_id, one.picture_id) for one in own_last}
        origin = {"from": str(source)} if source else {}
        if secret or readers not in ("", Visibility.EVERYONE):
            origin = {"visibility": Visibility.GM if secret or readers == Visibility.CHOSEN else readers}
        drawn.append(text.html(Surroundings(topics, pictures, new_page, origin, tasks)))
    return drawn


@lru_cache(maxsize=64)
def _named_by(markdown: str) -> tuple[frozenset[str], frozenset[str]]:
    """Its links and its pictures."""
    text = Text(markdown)
    return frozenset(text.links | names_in([markdown])), frozenset(text.figures)


def drawn_from(member: Member, source: int, texts: Sequence[str]) -> list[Any]:
    """What `draw` reads of other pages for a topic's texts, at less cost than drawing them."""
    named = [_named_by(text) for text in texts if "[" in text]
    names = {name for links, _ in named for name in links}
    shown = {name for _, figures in named for name in figures}
    targets = LinkTargets(member, [source], names)
    leads = (targets.follow(source, secret, name) for name in sorted(names) for secret in (False, True))
    figures = Figure.objects.visible_to(member).filter(folded__in=shown).order_by("pk") if shown else []
    return [[one and (one.pk, one.name) for one in leads], [(one.pk, one.picture_id) for one in figures]]


@prepared_by_seat(Link, along="source")
def _links_to(member: Member, topic_id: int, name: str, *, limit: int) -> QuerySet[Link]:
    links = Link.objects.filter(Visible(member, "source"), written=True).exclude(source=topic_id)
    links = links if member.is_gm else links.filter(secret=False)
    # Separate looks, since each has an index that ends it early.
    looks = (
        links.filter(folded=name).order_by("-source"),
        links.filter(folded__in=Alias.objects.filter(topic=topic_id).values("folded")).order_by("-source"),
        links.filter(meanings__topic=topic_id).order_by("-meanings__id"),
    )
    first, *others = (Link.objects.filter(pk__in=look[:limit]).values("pk") for look in looks)
    return Link.objects.filter(pk__in=first.union(*others))


def backlinks(member: Member, topic: Topic, limit: int) -> list[Topic]:
    """The latest topics with a link that the member can read and that leads them to `topic`."""
    found = _links_to(member, topic.pk, topic.folded, limit=limit)
    targets = LinkTargets(member, [link.source_id for link in found], {link.folded for link in found})
    leading = {one.source for one in found if targets.follow(one.source_id, one.secret, one.folded) == topic}
    return sorted(leading, key=lambda source: -source.pk)[:limit]
