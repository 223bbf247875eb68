from datetime import timedelta
from functools import lru_cache
from pathlib import PurePath
from secrets import token_hex
from typing import Any

from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.text import slugify

from campaign.accounts.access import borrow
from campaign.journal.topic_types import TOPIC_TYPES, TopicType
from campaign.models import Campaign, Member
from campaign.models.folded import Folded
from campaign.pictures.models import Picture

# How long a draft can count on the pictures in it.
UPLOADS_WAIT = timedelta(days=30)


@lru_cache(1024)
def _gate(campaign_id: int, member_id: int, is_gm: bool, borrowed: bool) -> tuple[str, tuple[Any, ...]]:
    """Compiled once for each seat: the ORM takes longer to write this SQL than a search takes to run."""
    member = Member(pk=member_id, campaign_id=campaign_id, is_gm=is_gm)
    gates = Q()
    for key, topic_type in TOPIC_TYPES.items():
        rows = topic_type.visible_to(borrow(member) if borrowed else member)
        gates |= Q(Exists(rows.filter(pk=OuterRef(key))))
    return Topic.objects.filter(gates).values("id").query.sql_with_params()


class Visible(models.Func):
    """Whether the topic in `field` passes the gate of its own type, which holds it to the campaign too."""

    output_field = models.BooleanField()

    def __init__(self, member: Member, field: str = "topic") -> None:
        super().__init__(field)
        self.gate = _gate(member.campaign_id, member.pk, member.is_gm, member.borrowed)

    def as_sql(self, compiler: Any, *args: Any, **options: Any) -> Any:
        (topics, values), (column, _) = self.gate, compiler.compile(self.source_expressions[0])
        return f"EXISTS (SELECT 1 FROM ({topics}) seen WHERE seen.id = {column})", values


class TopicQuerySet(models.QuerySet["Topic"]):
    def visible_to(self, member: Member) -> "TopicQuerySet":
        return self.filter(Visible(member, "id"), campaign=member.campaign_id)


class Topic(models.Model):
    """Stands for the one entry, herb or character that it points to, and is seen by whoever sees that.

    Links, revisions and search point here, so that they need not know what kind of thing it is.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    entry = models.OneToOneField("journal.Entry", models.CASCADE, null=True, related_name="topic")
    herb = models.OneToOneField("herbarium.Herb", models.CASCADE, null=True, related_name="topic")
    character = models.OneToOneField("characters.Character", models.CASCADE, null=True, related_name="topic")
    name = models.CharField(max_length=120)
    folded = Folded()
    # The start of its open text, without marks.
    summary = models.TextField(blank=True)

    objects = TopicQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "folded"], name="topics_by_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.topic_type.url(self.campaign_id, self.row_id)

    @property
    def topic_type(self) -> TopicType:
        return next(topic_type for key, topic_type in TOPIC_TYPES.items() if getattr(self, f"{key}_id"))

    @property
    def row_id(self) -> int:
        return getattr(self, f"{self.topic_type.key}_id")

    @property
    def row(self) -> Any:
        return getattr(self, self.topic_type.key)


class Passage(models.Model):
    """A topic's open text, or its GM-only notes if `secret`, folded for search. `rebuild` makes these."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="passages")
    secret = models.BooleanField()
    # A first line with its name and keywords, and then `text`, letter by letter.
    folded = models.TextField()
    # Without its marks, for snippets.
    text = models.TextField(default="")


class Link(models.Model):
    """A [[name]] in the open text of `source`, or in its GM-only notes if `secret`, and seen with that text.

    It leads to the first of its `meanings` that the reader can see, or else to whatever has that name now.
    """

    source = models.ForeignKey(Topic, models.CASCADE, related_name="links")
    folded = models.TextField()
    secret = models.BooleanField()
    writer = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # One that has left the text is kept for its meanings, in case a revision brings it back.
    written = models.BooleanField(default=True)

    class Meta:
        indexes = [models.Index(fields=["folded", "-source"], name="latest_links")]


class Meaning(models.Model):
    """What a link led to before that was renamed or merged. Seen by whoever sees both link and topic."""

    link = models.ForeignKey(Link, models.CASCADE, related_name="meanings")
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]


class FigureQuerySet(models.QuerySet["Figure"]):
    def visible_to(self, member: Member) -> "FigureQuerySet":
        shown = Q(Visible(member), written=True)
        if not member.is_gm:
            shown &= Q(secret=False)
        if not member.borrowed:
            shown |= Q(topic=None, uploader=member.pk)
        return self.filter(shown, campaign=member.campaign_id)

    def sweep(self, campaign_id: int) -> None:
        """Remove old uploads, and the pictures of those that no text took. Hold the campaign's lock."""
        old = self.filter(campaign=campaign_id, topic=None, created__lt=timezone.now() - UPLOADS_WAIT)
        if pictures := list(old.values_list("picture", flat=True)):
            old.delete()
            taken = self.filter(campaign=campaign_id).values("picture")
            Picture.objects.filter(pk__in=pictures).exclude(pk__in=taken).delete()


class Figure(models.Model):
    """A picture that a text of `topic` shows as ![[name]] or ![words](name), and is seen with that text.

    Until a text is saved with it, it has no topic and only its uploader sees it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    topic = models.ForeignKey(Topic, models.CASCADE, null=True, related_name="figures")
    picture = models.ForeignKey("pictures.Picture", models.CASCADE, related_name="+")
    uploader = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=255)
    folded = Folded()
    # It is in the GM-only notes and not in the open text.
    secret = models.BooleanField(default=False)
    # It is in one of the texts now, and not only in their history.
    written = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    objects = FigureQuerySet.as_manager()

    @staticmethod
    def of(picture: Picture, file_name: str, uploader: Member) -> "Figure":
        stem = slugify(PurePath(file_name).stem, allow_unicode=True)[:40] or "picture"
        return Figure.objects.create(
            campaign_id=uploader.campaign_id,
            picture=picture.keep(uploader),
            uploader=uploader,
            name=f"{stem}-{token_hex(4)}.webp",
        )

    @property
    def markdown(self) -> str:
        return f"![[{self.name}|{self.name.rpartition('-')[0].replace('-', ' ')}]]"
