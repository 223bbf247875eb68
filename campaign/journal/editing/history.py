"""What each revision changed, as one member may read it."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.journal.editing.merge import stretches
from campaign.journal.models import Revision, Visibility
from campaign.journal.topic_types import NOTES, TopicType, Values
from campaign.models import Member

CONTEXT = 60


class Difference(NamedTuple):
    label: str
    html: SafeString
    secret: bool = False


def _changed(old: str, new: str) -> str:
    marks = [("del", "removed", old), ("ins", "added", new)]
    return "".join(
        format_html('<{0}><span class="unseen">{1}: </span>{2}</{0}>', *mark) for mark in marks if mark[2]
    )


def _unchanged(text: str, is_first: bool, is_last: bool) -> str:
    """Only the ends that touch a change are shown."""
    head, tail = "" if is_first else text[:CONTEXT], "" if is_last else text[-CONTEXT:]
    if len(text) < len(head + tail) + CONTEXT:
        return escape(text)
    return escape(f"{head.rsplit(' ', 1)[0]} […] {tail.split(' ', 1)[-1]}".strip(" "))


def diff(old: str, new: str) -> SafeString:
    joined = stretches(old, new)
    parts = (
        _unchanged(was, place == 0, place == len(joined) - 1) if was == now else _changed(was, now)
        for place, (was, now) in enumerate(joined)
    )
    return mark_safe("".join(parts))


def differences(
    topic_type: TopicType,
    member: Member,
    before: Revision | None,
    after: Revision,
    read: Callable[[Revision], Values],
) -> list[Difference]:
    was, now, found = read(before) if before else {}, read(after), []
    for name, label in topic_type.fields.items():
        if name in now and was.get(name) != now[name]:
            old, new = (topic_type.in_words(name, side.get(name), member.campaign) for side in (was, now))
            if old != new:
                html = diff(old, new) if name in (topic_type.text, NOTES) else mark_safe(_changed(old, new))
                found.append(Difference(label, html, name == NOTES))
    if before and before.visibility != after.visibility:
        readers = (Visibility(one.visibility).label for one in (before, after))
        found.append(Difference("Who reads it", mark_safe(_changed(*readers))))
    if (before and before.picture_id) != after.picture_id:
        found.append(Difference("Picture", escape("A new picture" if after.picture_id else "Taken away")))
    return found
