from django.db import models
from django.utils import timezone

from campaign.journal.models.topic import Topic, Visible
from campaign.models import Member


class RevealQuerySet(models.QuerySet["Reveal"]):
    def visible_to(self, member: Member) -> "RevealQuerySet":
        return self.filter(Visible(member), topic__campaign=member.campaign_id)


class Reveal(models.Model):
    """When a secret came into the open. It holds no words: they are `revealed_in(text)[number]`.

    It goes when its box leaves the text, however that happens.
    """

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="reveals")
    number = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    objects = RevealQuerySet.as_manager()
