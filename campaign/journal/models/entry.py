from django.core.validators import RegexValidator
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from campaign.models import Campaign, Member
from campaign.models.campaign import address
from campaign.models.folded import Folded

WRITTEN_DATE = RegexValidator(r"\A([0-9]{1,4} .+ -?[0-9]{1,9})?\Z")


class Visibility(models.TextChoices):
    EVERYONE = "everyone", "Everyone"
    GM = "gm", "GM only"
    CHOSEN = "chosen", "Chosen players"
    PRIVATE = "private", "Only me"


def in_audience(member: Member, model: type[models.Model], entry: str = "") -> Q:
    """The rows of `model`, which has `visibility` and `chosen`, that are meant for `member`.

    `entry` starts the lookups from a row to the fields of its entry.
    """
    shared, own = ~Q(visibility=Visibility.PRIVATE), Q(**{f"{entry}author": member.pk})
    if member.is_gm:
        return shared | own
    seats = model._meta.get_field("chosen").remote_field.through.objects  # type: ignore[union-attr]
    chosen = seats.filter(member=member.pk, **{str(model._meta.model_name): OuterRef("pk")})
    invited = Q(visibility=Visibility.EVERYONE) | Q(Exists(chosen), visibility=Visibility.CHOSEN)
    own &= Q(**{f"{entry}as_gm": False}) | ~shared
    return invited | (own & shared if member.borrowed else own)


class EntryQuerySet(models.QuerySet["Entry"]):
    def visible_to(self, member: Member, binned: bool = False) -> "EntryQuerySet":
        return self.filter(in_audience(member, Entry), campaign=member.campaign_id, binned=binned)


class Entry(models.Model):
    """A dated entry of the journal, or an undated page of the wiki.

    A player always reads what they began as a player, and GMs read it unless it is private.
    `gm_notes` is for GMs alone.
    """

    class Kind(models.TextChoices):
        ENTRY = "entry", "Dated entry"
        PERSON = "person", "Person"
        PLACE = "place", "Place"
        LORE = "lore", "Lore"
        QUEST = "quest", "Quest"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    # Its author has written in it as a GM, and so has no claim to it as a player.
    as_gm = models.BooleanField(default=False)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.LORE.value)
    name = models.CharField(max_length=120)
    folded = Folded()
    # The game date as it was written, the moment of the clock that it falls on, and the real day.
    # A page has none of them.
    game_date = models.CharField(max_length=80, blank=True, default="", validators=[WRITTEN_DATE])
    at = models.BigIntegerField(null=True)
    played_on = models.DateField(null=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.EVERYONE.value)
    chosen = models.ManyToManyField(Member, related_name="+")
    pinned = models.BooleanField(default=False)
    binned = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    text = models.TextField(blank=True)
    gm_notes = models.TextField(blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "-at", "-id"], name="entries_by_date"),
            models.Index(fields=["campaign", "folded"], name="pages_by_name", condition=Q(at=None)),
            models.Index(fields=["campaign", "folded"], name="pinned_entries", condition=Q(pinned=True)),
            models.Index(fields=["campaign", "kind"], name="entries_by_kind"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("entry", self.campaign_id, self.pk)

    def is_kept_by(self, member: Member) -> bool:
        """Whether `member` decides who reads it."""
        is_own = self.author_id == member.pk and (not self.as_gm or self.visibility == Visibility.PRIVATE)
        return member.is_gm or is_own


class Tag(models.Model):
    """Seen by whoever sees its entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=40)
    folded = Folded(db_index=True)

    class Meta:
        ordering = ["pk"]
