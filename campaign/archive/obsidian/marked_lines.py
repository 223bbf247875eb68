"""Whether one line says that it is the GM's."""

import re
from itertools import takewhile

from campaign.journal.markup import labels

# "**Secret:** …", "GM note — …" and "**Hidden** …".
_LABEL = re.compile(
    r"([^:.!?–—]{1,60}?)(?:[:：—→]|\s(?:[-–=]|--|[-=]>)\s)|\W{0,4}?[*_=]{1,3}([^*_=]{1,60})[*_=]"
)
_WITHIN = re.compile(r"[(\[{]([^()\[\]{}:|]{2,40})[:)\]}|]|[.!?;*:] ([^:.!?;]{2,40}):")
# '"Psst! Over here," he says' is a line of the story.
_SPEECH = re.compile(r"[*_]{0,3}[\"“„«‘']")
MOST_LABEL_WORDS = 5


def _label_of(line: str) -> str:
    found = _LABEL.match(re.sub(r"</?(?:b|strong)>", "**", line.removeprefix("<p>")))
    label = (found[1] or found[2]) if found else ""
    return label if len(labels.words(label).split()) <= MOST_LABEL_WORDS else ""


def is_marked(line: str) -> bool:
    label = _label_of(line)
    within = (one or other for one, other in _WITHIN.findall(line))
    return (
        labels.has_sign(line)
        or _has_mark_at_an_end(line)
        or labels.looks_secret(label)
        # With no colon, "**Hidden Valley** lies east" is a sentence.
        or (labels.tells_of_unseen(label) and ":" in line[: len(label) + 8])
        or any(map(labels.is_bare_mark, within))
    )


def _has_mark_at_an_end(line: str) -> bool:
    """Such as "SECRET A spy", "Secret! A spy", ">! A spy" and "A spy - secret", but not "GM Dave ran it"."""
    shouted = " ".join(takewhile(str.isupper, re.findall(r"\w\w+", line[:60])))
    opening = "" if _SPEECH.match(line) else re.split(r"(?<=\w)(?:[.!;,>]+ | \| |::|\[)", line[:60])[0]
    return (
        bool(re.match(r"! |\W*Secretly\b", line))
        or (len(shouted) > 3 and labels.looks_secret(shouted))
        or labels.is_plain_mark(opening)
        or labels.is_plain_mark(re.split(r" [-–—^] ?", line[-60:])[-1])
    )
