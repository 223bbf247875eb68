"""What each revision changed, as one member may read it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.journal.merging import MOST_PIECES, pieces, shared_ends
from campaign.journal.models import Revision, Visibility
from campaign.journal.shelves import NOTES, Shelf
from campaign.models import Member

CONTEXT = 60
# Chinese and Japanese have no spaces to part their words.
_WORDS = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+\s*|\s+|.")


class Difference(NamedTuple):
    label: str
    html: SafeString
    secret: bool = False


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[str, str]]:
    """Stretches of the two, side by side. A stretch is unchanged if its sides are equal."""
    start, end = shared_ends(old, new)
    yield "".join(old[:start]), "".join(old[:start])
    was, now = old[start : len(old) - end], new[start : len(new) - end]
    if max(len(was), len(now)) > MOST_PIECES:
        yield "".join(was), "".join(now)
    else:
        for _, a, b, c, d in SequenceMatcher(None, was, now).get_opcodes():
            yield "".join(was[a:b]), "".join(now[c:d])
    yield "".join(old[len(old) - end :]), "".join(old[len(old) - end :])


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
    """Lines are compared first, and then the words of those that differ."""
    runs: list[tuple[str, str]] = []
    for was, now in _runs(pieces(old), pieces(new)):
        runs += [(was, now)] if was == now else _runs(_WORDS.findall(was), _WORDS.findall(now))
    alike = groupby(filter(any, runs), lambda run: run[0] == run[1])
    joined = [["".join(side) for side in zip(*group, strict=True)] for _, group in alike]
    parts = (
        _unchanged(was, place == 0, place == len(joined) - 1) if was == now else _changed(was, now)
        for place, (was, now) in enumerate(joined)
    )
    return mark_safe("".join(parts))


def differences(shelf: Shelf, member: Member, before: Revision | None, after: Revision) -> list[Difference]:
    was, now, found = before.values_for(member) if before else {}, after.values_for(member), []
    for name, label in shelf.fields.items():
        if name in now and was.get(name) != now[name]:
            old, new = (shelf.in_words(name, side.get(name), member.campaign) for side in (was, now))
            if old != new:
                html = diff(old, new) if name in (shelf.text, NOTES) else mark_safe(_changed(old, new))
                found.append(Difference(label, html, name == NOTES))
    if before and before.visibility != after.visibility:
        readers = (Visibility(one.visibility).label for one in (before, after))
        found.append(Difference("Who reads it", mark_safe(_changed(*readers))))
    if (before and before.picture_id) != after.picture_id:
        found.append(Difference("Picture", escape("A new picture" if after.picture_id else "Taken away")))
    return found
