"""Ticking the boxes of a text while reading it, whatever others have written around them since."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from django.utils.crypto import salted_hmac

from campaign.journal.markup.tasks import TickBox

_BOX = re.compile(r"\[[ xX]\]")


def _lines(markdown: str) -> list[str]:
    return re.split(r"\r\n?|\n", markdown)


def keys_of(markdown: str, tasks: Iterable[TickBox]) -> dict[int, str]:
    """By line, what each task is known by: its words, and its place among those with the same words."""
    lines = _lines(markdown)
    words = {task.line: _BOX.split(lines[task.line], maxsplit=1)[-1].strip() for task in tasks}
    alike, before, keys = Counter(words.values()), Counter[str](), {}
    for line, said in words.items():
        # Keyed, since the words may hold a link whose target the reader is not to know.
        keys[line] = salted_hmac(
            __name__, f"{before[said]} {alike[said]} {said}", algorithm="sha256"
        ).hexdigest()[:12]
        before[said] += 1
    return keys


def ticked(markdown: str, tasks: Iterable[TickBox], wanted: Mapping[str, bool]) -> str | None:
    """The text with these boxes ticked or cleared, or None if one of them is no longer in it."""
    lines, places = _lines(markdown), {key: line for line, key in keys_of(markdown, tasks).items()}
    if wanted.keys() - places.keys():
        return None
    for key, is_done in wanted.items():
        lines[places[key]] = _BOX.sub("[x]" if is_done else "[ ]", lines[places[key]], count=1)
    return "\n".join(lines)
