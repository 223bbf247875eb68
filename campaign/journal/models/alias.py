from django.db import models

from campaign.journal.models.entry import Visibility, in_audience
from campaign.journal.models.topic import Topic, Visible
from campaign.models import Member
from campaign.models.folded import Folded


class AliasQuerySet(models.QuerySet["Alias"]):
    def visible_to(self, member: Member) -> "AliasQuerySet":
        known = in_audience(member, Alias, "topic__entry__")
        return self.filter(known, Visible(member), topic__campaign=member.campaign_id)


class Alias(models.Model):
    """Another name that finds and links a topic, such as one that it had before a rename or a merge.

    Like a revision, it is for those who see the topic now and also could when it had that name.
    """

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=120)
    folded = Folded(db_index=True)
    visibility = models.CharField(max_length=10, choices=Visibility)
    chosen = models.ManyToManyField(Member, related_name="+")

    objects = AliasQuerySet.as_manager()
