from django.db import models

from campaign.journal.models.topic import Topic
from campaign.models import Member


class Unread(models.Model):
    """Others wrote in or under `topic` from `since` until `latest`, and `member` has not opened it since.

    It is only a hint: what is shown comes from the revisions and comments that they may read.
    """

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="+")
    since = models.DateTimeField()
    latest = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "topic"], name="unread_once")]
