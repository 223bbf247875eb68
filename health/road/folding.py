"""Telling a day's many small rolls as one line."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign.lines import LineKind
from campaign.play.log import Log, LogLine
from herbarium.models.area import FIND_UNNAMED

WITH_SUMS = LineKind("with_sums", "{lines:join } {lines:sums}")
# For the sentence and the sums of a line that others are folded into.
NEWS, ROLLS = "{news:? {news:join  }}", "{rolls:?{rolls:join  · }}"


def _stands_alone(line: LogLine) -> bool:
    return bool(line.secret or line.story) or line.kind is FIND_UNNAMED


@contextmanager
def folded_into(line: LogLine, log: Log) -> Iterator[None]:
    """What is told meanwhile becomes the line's `news`, or its `rolls` if it has sums."""
    start = len(log.lines)
    yield
    folded = [one for one in log.lines[start:] if not _stands_alone(one)]
    log.lines[start:] = filter(_stands_alone, log.lines[start:])
    line.fill(
        news=[one.phrase for one in folded if not one.kind.sums],
        rolls=[WITH_SUMS(lines=[one.phrase]) for one in folded if one.kind.sums],
    )
    if first := next((one for one in folded if one.total is not None), None):
        line.total, line.outcome = first.total, first.outcome
