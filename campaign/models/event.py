from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q

from campaign.lines import Phrase, Reader
from campaign.lines.kinds import VEILED, from_json, to_json
from campaign.models.campaign import Campaign, Member
from campaign.models.folded import Folded

EVERYONE = "*"
# Two values of `Event.action`.
END_NIGHT = "end_night"
# The slugs of the actions that are `is_routine`, filled as they register.
ROUTINE: set[str] = set()
CORRECTION = "correction"
# The stamp on undo records. New tables, and new columns with defaults, leave it alone. A migration that
# renames, drops or redefines a column of game state must rewrite the records that name it.
SCHEMA = "03cef2c874e86128"
# A query on lines names this, to use the indexes of the story.
IS_STORY = Q(story__gt="")


def overlap(these: Iterable[str], those: Iterable[str]) -> bool:
    these, those = set(these), set(those)
    return bool(these and those and (EVERYONE in these | those or these & those))


def _not_taken_back(event: str = "") -> Q:
    """What a GM undoes is gone for players. What a player undid themselves stays, struck out."""
    by_its_player = {f"{event}by_gm": False, f"{event}undone_by": models.F(f"{event}member")}
    return Q(**{f"{event}undone_at": None}) | Q(**by_its_player)


class LineQuerySet(models.QuerySet["Line"]):
    def readable_by(self, member: Member) -> "LineQuerySet":
        """For lines already narrowed to the member's campaign."""
        if member.is_gm:
            return self
        return self.filter(secret=False).exclude(character__hidden=True).exclude(actor__hidden=True)

    def visible_to(self, member: Member) -> "LineQuerySet":
        lines = self.filter(event__campaign=member.campaign_id, event__version_of=None)
        return lines if member.is_gm else lines.filter(_not_taken_back("event__")).readable_by(member)


class EventQuerySet(models.QuerySet["Event"]):
    def visible_to(self, member: Member) -> "EventQuerySet":
        events = self.filter(campaign=member.campaign_id, version_of=None)
        if member.is_gm:
            return events
        lines = Line.objects.filter(event=models.OuterRef("pk")).readable_by(member)
        return events.filter(_not_taken_back(), models.Exists(lines))

    def made_in_error(self, model: type[models.Model]) -> list[int]:
        """The ids of the rows that were made only by what a GM has undone or corrected."""

        def made(events: "EventQuerySet") -> set[int]:
            changes = (change for changes in events.values_list("changes", flat=True) for change in changes)
            return {pk for label, pk, _, _, created in changes if created and label == model._meta.label}

        gone = self.filter(undone_at__isnull=False).exclude(Q(version_of=None) & _not_taken_back())
        return sorted(made(gone) - made(self.filter(pk__in=gone.values("version_of")).standing()))

    def standing(self) -> "EventQuerySet":
        return self.filter(undone_at=None)


class Event(models.Model):
    """One action, as the chronicle tells it and as undo needs it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    by_gm = models.BooleanField()
    action = models.CharField(max_length=40)
    at = models.BigIntegerField()
    created = models.DateTimeField(auto_now_add=True)
    rolled = models.BooleanField(default=False)
    typed = models.BooleanField(default=False)
    # Every die was one that the players may not know of.
    secret_dice = models.BooleanField(default=False)
    # A player changed something here that no GM has looked at yet.
    unseen = models.BooleanField(default=False)
    # The campaign's revision when this happened, and when it was undone.
    revision = models.BigIntegerField()
    undone_at = models.BigIntegerField(null=True)
    undone_by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")

    # The key of the form, and a digest of what was posted under it.
    key = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)

    # The undo record. An imported event has none, and so no `schema`.
    schema = models.CharField(max_length=16)
    inputs = models.JSONField(default=dict)
    choice = models.CharField(max_length=40, blank=True)
    offers = models.JSONField(default=list)
    faces = models.JSONField(default=list)
    changes = models.JSONField(default=list)
    subjects = models.JSONField(default=list)

    # A correction rewrites events in place. What each was before is kept as a `version_of` it, which
    # never stands. `kept_by` is the correction. A correction's `inputs` hold the events that it undid
    # or redid, each with its `undone_at`. The first release gave those a `kept_by` instead.
    corrected = models.BooleanField(default=False)
    version_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="+", db_index=False)
    kept_by = models.ForeignKey("self", models.CASCADE, null=True, related_name="+", db_index=False)

    objects = EventQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_event_for_a_key")]
        # The partial ones hold few rows, and cannot lure a planner away from `latest_events`.
        indexes = [
            models.Index(fields=["campaign", "-id"], name="latest_events"),
            models.Index(fields=["campaign", "revision"], name="events_by_revision"),
            models.Index(
                fields=["campaign", "undone_at"], name="undone", condition=Q(undone_at__isnull=False)
            ),
            models.Index(fields=["campaign", "id"], name="nights", condition=Q(action=END_NIGHT)),
            models.Index(fields=["campaign", "id"], name="unseen_events", condition=Q(unseen=True)),
            models.Index(fields=["version_of"], name="versions", condition=Q(version_of__isnull=False)),
            models.Index(fields=["kept_by"], name="kept_versions", condition=Q(kept_by__isnull=False)),
        ]

    @property
    def stands(self) -> bool:
        return self.undone_at is None

    @property
    def has_record(self) -> bool:
        return self.schema == SCHEMA

    @property
    def is_correction(self) -> bool:
        return self.action == CORRECTION

    @property
    def is_on_trust(self) -> bool:
        """Whether it rests on a player's word, and not on the rules or the server's dice."""
        is_edit = bool(self.changes) and not self.rolled and self.action not in ROUTINE
        return not self.by_gm and (self.typed or is_edit)


class Line(models.Model):
    """A sentence of an event and its arithmetic: about `character`, done by `actor`."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="lines")
    # Its event's, for the indexes. It is deleted with its event.
    campaign = models.ForeignKey(
        Campaign, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    character = models.ForeignKey("characters.Character", models.CASCADE, null=True, related_name="+")
    actor = models.ForeignKey("characters.Character", models.CASCADE, null=True, related_name="+")
    at = models.BigIntegerField()
    kind = models.CharField(max_length=60, blank=True, default="")
    values = models.JSONField(default=dict)
    # The words of a line with no kind, which the first release wrote.
    text = models.TextField(blank=True)
    sums = models.TextField(blank=True)
    folded = Folded("searchable")
    rule = models.CharField(max_length=8, blank=True)
    # "good", "bad" or nothing.
    tone = models.CharField(max_length=8, blank=True)
    # What a recap would mention: "note", "fell", "died", "saved", "found", "foes", "quest", "level",
    # "night", or time that passed: "fight", "days", or "time" if less than one.
    story = models.CharField(max_length=8, blank=True)
    secret = models.BooleanField(default=False)
    total = models.IntegerField(null=True)
    outcome = models.CharField(max_length=20, blank=True)

    objects = LineQuerySet.as_manager()

    # Until `read_by` says who reads it, it gives away nothing.
    reader = Reader()

    class Meta:
        # A line of an event that was played again is newer than those of later events.
        ordering = ["event_id", "pk"]
        indexes = [
            models.Index(fields=["campaign", "id"], name="lines_of_campaign"),
            models.Index(fields=["campaign", "event", "id"], name="story_by_event", condition=IS_STORY),
            models.Index(fields=["campaign", "at", "id"], name="story_by_date", condition=IS_STORY),
            models.Index(fields=["character", "id"], name="story_of_character", condition=IS_STORY),
        ]

    @classmethod
    def of(cls, phrase: Phrase, **details: Any) -> "Line":
        line = cls(kind=phrase.kind.key, values=to_json(phrase.values), **details)
        line.phrase = phrase
        return line

    @cached_property
    def phrase(self) -> Phrase | None:
        return from_json({"kind": self.kind, "values": self.values}) if self.kind else None

    def words(self, reader: Reader) -> tuple[str, str]:
        """Its sentence and its arithmetic."""
        return (reader.say(self.phrase), reader.sums(self.phrase)) if self.phrase else (self.text, self.sums)

    @property
    def sentence(self) -> str:
        return self.reader.say(self.phrase or self.text)

    @property
    def arithmetic(self) -> str:
        return self.reader.sums(self.phrase) if self.phrase else self.sums

    @property
    def searchable(self) -> str:
        """Every telling. A search checks what it finds here against its reader's own."""
        return " ".join(dict.fromkeys(Reader(is_gm=gm).say(self.phrase or self.text) for gm in (True, False)))


def read_by(member: Member, lines: Iterable[Line]) -> list[Line]:
    """Those of `lines` that say anything to `member`, ready to be shown."""
    reader, lines = member.reader, list(lines)
    for line in lines:
        line.reader = reader
    return [line for line in lines if line.kind != VEILED.key or line.sentence]
