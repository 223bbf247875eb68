"""A journey of many stops as one story, where the chronicle has an entry for each stop."""

from collections.abc import Iterator
from itertools import groupby

from campaign.journal.story.clauses import ARRIVES, TRAVELS, Beat

# At one moment a cure comes before a new illness, and nothing after a death.
_AT_ONE_MOMENT = {"fell": 1, "died": 2}


def _in_order(beats: list[Beat]) -> Iterator[Beat]:
    """An entry of several days opens with how they ended."""
    for _, run in groupby(beats, lambda beat: beat.line.event_id):
        entry = list(run)
        if any(beat.story == "days" for beat in entry):
            entry.sort(key=lambda beat: (beat.line.at, _AT_ONE_MOMENT.get(beat.story, 0)))
        yield from entry


def _ways(beats: Iterator[Beat]) -> Iterator[list[Beat]]:
    """Runs that end with an arrival, or with whatever else breaks the march."""
    run: list[Beat] = []
    for beat in beats:
        run.append(beat)
        if beat.kind != TRAVELS and beat.story not in ("fell", "saved", "died", "found"):
            yield run
            run = []
    yield run


def _middle_stretches(run: list[Beat]) -> Iterator[Beat]:
    """All but the first and the last towards each place. The last takes over their kilometres."""
    stretches = [beat for beat in run if beat.kind in (TRAVELS, ARRIVES)]
    for _, alike in groupby(stretches, lambda beat: beat.word("to") or beat.word("area")):
        if later := list(alike)[1:]:
            *middle, last = later
            if last.phrase and last.kind == TRAVELS:
                km = sum(beat.value("km") for beat in later)
                last.phrase = last.phrase.kind(**last.phrase.values | {"km": km})
            yield from middle


def _relapses(run: list[Beat]) -> Iterator[Beat]:
    """All of an illness that comes and goes, but its first onset and its final cure."""
    courses: dict[tuple[int | None, str], list[Beat]] = {}
    for beat in run:
        if illness := beat.word("bout"):
            courses.setdefault((beat.line.character_id, illness), []).append(beat)
    for course in courses.values():
        while course and course[0].story != "fell":
            del course[0]
        yield from course[1:-1]
        if course[1:] and course[-1].story == "fell":
            yield course[-1]


def as_one_way(beats: list[Beat]) -> Iterator[Beat]:
    for run in _ways(_in_order(beats)):
        is_on_the_road = any(beat.kind in (TRAVELS, ARRIVES) for beat in run)
        dropped = {*map(id, [*_middle_stretches(run), *_relapses(run)])} if is_on_the_road else ()
        yield from (beat for beat in run if id(beat) not in dropped)
