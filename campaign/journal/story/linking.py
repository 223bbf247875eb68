"""Plain paragraphs as Markdown, with each name a link the first time."""

import re
from itertools import islice

from campaign.journal.markup import wiki_link
from campaign.journal.models import Topic
from campaign.models import Member
from campaign.words import fold

LONGEST_NAME, NAMES_AT_ONCE = 6, 5000
_INLINE_MARKS = re.compile(r"[\\`*_\[<~]|&(?=#?\w+;)")
_BLOCK_MARKS = re.compile(r"^(\d+(?=[.)] )|(?=[#>+-]))")


def _names_in(paragraphs: list[str], reader: Member) -> set[str]:
    """Looks up each run of words, so that it takes no longer among many pages than among few."""
    runs = set()
    for said in {one for text in paragraphs for one in re.split(r"(?<=\w{4}[.!?]) ", fold(text))}:
        words = [word.span() for word in re.finditer(r"\w+", said)]
        for place, (start, _) in enumerate(words):
            for _, end in words[place : place + LONGEST_NAME]:
                runs.add(said[start:end])
                if said.startswith((")", "?", "!"), end):
                    runs.add(said[start : end + 1])
    topics, left = Topic.objects.visible_to(reader).values_list("name", flat=True), iter(runs)
    names: set[str] = set()
    while batch := list(islice(left, NAMES_AT_ONCE)):
        names.update(topics.filter(folded__in=batch))
    return names


def linked(paragraphs: list[str], reader: Member) -> str:
    """[[Links]] that were typed in a note stay links."""
    names = _names_in(paragraphs, reader)
    known = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    pattern, unlinked = re.compile(rf"(\[\[[^\[\]]+\]\]|(?<!\w)(?:{known})(?!\w))"), set(names)

    def written(place: int, part: str) -> str:
        if place % 2 and part in unlinked:
            unlinked.remove(part)
            return wiki_link(part)
        return part if place % 2 and part not in names else _INLINE_MARKS.sub(r"\\\g<0>", part)

    texts = ("".join(written(*part) for part in enumerate(pattern.split(one))) for one in paragraphs)
    return "\n\n".join(_BLOCK_MARKS.sub(r"\1\\", text) for text in texts)
