from typing import Any

from django.db import models
from django.utils import timezone

from campaign.journal.models.entry import Visibility, in_audience
from campaign.journal.models.topic import Topic, Visible
from campaign.journal.topic_types import NOTES
from campaign.models import Member


class RevisionQuerySet(models.QuerySet["Revision"]):
    def readable_by(self, member: Member) -> "RevisionQuerySet":
        """For revisions of a topic that the member can see."""
        revisions = self.filter(in_audience(member, Revision, "topic__entry__"))
        return revisions if member.is_gm else revisions.filter(secret=False)

    def visible_to(self, member: Member) -> "RevisionQuerySet":
        return self.filter(Visible(member)).readable_by(member)


class Revision(models.Model):
    """A topic as one save left it.

    It is for those who see the topic now and also could then, so sharing a page never shares its past.
    Of `values`, "gm_notes" is for GMs alone: read them through `values_for`.
    """

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="revisions")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    visibility = models.CharField(max_length=10, choices=Visibility)
    chosen = models.ManyToManyField(Member, related_name="+")
    # Nothing changed but the GM-only notes.
    secret = models.BooleanField(default=False)
    # The key of the form that made the topic, so that sending it twice makes one.
    key = models.CharField(max_length=64, blank=True, db_index=True)
    picture = models.ForeignKey("pictures.Picture", models.SET_NULL, null=True, related_name="+")
    values = models.JSONField()

    objects = RevisionQuerySet.as_manager()

    def values_for(self, member: Member) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if member.is_gm or name != NOTES}
