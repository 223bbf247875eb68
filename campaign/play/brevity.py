"""Telling a long span briefly."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace

from campaign.lines.kinds import VEILED, Phrase
from campaign.lines.merging import REPEATED, ranged, sentence, shape
from campaign.play.log import LogLine

OFTEN = 3
# In a span with more lines than this, those that differ only in their figures count as alike.
MANY_LINES = 40
MOST_SUMS = 10


def briefly(lines: list[LogLine], even_if_few: bool = False) -> list[LogLine]:
    """What is said again and again is said once, where it was said last, with the latest arithmetic."""
    are_many = len(lines) > MANY_LINES
    if not (are_many or even_if_few):
        return lines
    alike: dict[Hashable, list[LogLine]] = defaultdict(list)
    sentences = {id(line): sentence(line.phrase) for line in lines}
    for line in lines:
        said = sentences[id(line)]
        alike[shape(said) if are_many else said, id(line.character), line.secret].append(line)
    instead: dict[int, LogLine | None] = {}
    for group in alike.values():
        # A count would betray a line that players do not have.
        if len(group) >= OFTEN and group[0].kind is not VEILED:
            said = ranged([sentences[id(line)] for line in group])
            instead |= dict.fromkeys(map(id, group)) | {id(group[-1]): _as_one(group, said)}
    return [kept for line in lines if (kept := instead.get(id(line), line))]


def _as_one(group: list[LogLine], said: Phrase) -> LogLine:
    latest = [line.phrase for line in group[-MOST_SUMS:] if line.kind.sums]
    phrase = REPEATED(line=said, times=len(group), latest=latest, cut=len(group) > MOST_SUMS)
    return replace(group[-1], kind=phrase.kind, values=phrase.values)
