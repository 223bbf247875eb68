from django.db import models
from django.utils import timezone

from campaign.journal.models.entry import Visibility, in_audience
from campaign.journal.models.topic import Topic, Visible
from campaign.models import Campaign, Member
from campaign.models.folded import Folded

LONGEST_COMMENT = 2000


class CommentQuerySet(models.QuerySet["Comment"]):
    def readable_by(self, member: Member) -> "CommentQuerySet":
        """For comments on a topic that the member can see."""
        return self.filter(in_audience(member, Comment, "topic__entry__"))

    def visible_to(self, member: Member) -> "CommentQuerySet":
        return self.filter(Visible(member)).readable_by(member)


class Comment(models.Model):
    """Plain words under an entry or a herb, for those who see that now and also could when they were said."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="comments")
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(default=timezone.now)
    visibility = models.CharField(max_length=10, choices=Visibility)
    chosen = models.ManyToManyField(Member, related_name="+")
    text = models.TextField(max_length=LONGEST_COMMENT)
    folded = Folded("text")

    objects = CommentQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return f"{self.topic.get_absolute_url()}#comment-{self.pk}"
