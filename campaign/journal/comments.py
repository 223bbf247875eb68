from typing import Any

from django import forms
from django.http import QueryDict

from campaign.journal import unread
from campaign.journal.models import Comment, Topic, Visibility
from campaign.journal.models.comment import LONGEST_COMMENT
from campaign.journal.secrets.secret_boxes import has_unclear_mark, secret_boxes
from campaign.journal.secrets.secret_links import Veiled
from campaign.journal.topic_types import type_of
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
    # Who read the page when the form was drawn.
    readers = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, member: Member, row: Any, data: QueryDict | None = None) -> None:
        self.member, self.readers_now = member, _readers_of(row)
        self.readers_then = set(data.get("readers", "").split()) if data else set()
        if data is not None:
            data = data.copy()
            data["readers"] = self.readers_now
        super().__init__(data, initial={"readers": self.readers_now})

    def clean_text(self) -> str:
        text, then, now = self.cleaned_data["text"], self.readers_then, set(self.readers_now.split())
        if then and not (Visibility.EVERYONE in then or now <= then):
            raise forms.ValidationError(
                "This page has gained readers since you opened it. Send it again if they may read this too."
            )
        if now <= {Visibility.GM.value, Visibility.PRIVATE.value} and self.member.is_gm:
            return text
        if secret_boxes(text) or has_unclear_mark(text):
            raise forms.ValidationError(
                "A comment has no secret part: all who read this page would see it. Nothing is saved yet."
            )
        # As on a page, a link with words of its own does not give a secret's name away.
        return Veiled(text, lambda link: link.words).text


def _readers_of(row: Any) -> str:
    if getattr(row, "visibility", "") == Visibility.EVERYONE:
        return Visibility.EVERYONE.value  # Most pages are, and this spares them a query.
    visibility, chosen = type_of(row).audience(row)
    return " ".join(map(str, [visibility, *chosen]))


def add_comment(topic: Topic, member: Member, text: str) -> Comment:
    """The caller holds the campaign's lock, so that the readers are those of this moment."""
    visibility, chosen = topic.topic_type.audience(topic.row)
    comment = topic.comments.create(
        campaign_id=topic.campaign_id, author=member, text=text, visibility=visibility
    )
    comment.chosen.add(*chosen)
    unread.announce(comment, chosen)
    return comment
