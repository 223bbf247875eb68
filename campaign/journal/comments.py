from django import forms

from campaign.journal import unread
from campaign.journal.models import Comment, Topic
from campaign.journal.models.comment import LONGEST_COMMENT
from campaign.models import Member


class Lines(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        # A browser counts a line break as one character, and sends it as two.
        return super().to_python(value and value.replace("\r\n", "\n"))


class CommentForm(forms.Form):
    text = Lines(
        label="Your comment",
        max_length=LONGEST_COMMENT,
        widget=forms.Textarea({"rows": 3}),
        error_messages={"required": "Write something first."},
    )


def add_comment(topic: Topic, member: Member, text: str) -> Comment:
    """The caller holds the campaign's lock, so that the readers are those of this moment."""
    visibility, chosen = topic.topic_type.audience(topic.row)
    comment = topic.comments.create(
        campaign_id=topic.campaign_id, author=member, text=text, visibility=visibility
    )
    comment.chosen.add(*chosen)
    unread.announce(comment, chosen)
    return comment
