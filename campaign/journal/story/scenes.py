"""Lines that belong together, as clauses: a fight, a day's finds, a misfortune and its end."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, groupby

from campaign.journal.story.clauses import (
    BECOMES,
    FINDS,
    FOES_ADDED,
    FOES_SHOWN,
    IDENTIFIES,
    Beat,
    Clause,
    arrivals,
    band,
    brought_on,
    counted,
    discovery,
    haul,
    kind_of,
)
from campaign.lines import Phrase
from campaign.lines.merging import sentence
from campaign.time.clock import MINUTE, spell
from campaign.words import listing

DOWN = ("fell", "died")
SEARCHES = (("searching", "turn{s} up"), ("over in", "come{s} upon"), ("in", "find{s}"))


class Verbatim(str):
    """Someone's own words, which stay as they are."""


def _fates(beats: list[Beat]) -> Iterator[tuple[Beat, Clause]]:
    """Those who fare alike, one after another, share a clause."""

    def fate(beat: Beat) -> object:
        return sentence(beat.phrase).without("who") if beat.phrase and beat.phrase.kind.together else id(beat)

    for shared, run in groupby(beats, fate):
        alike = list(run)
        names = {beat.line.character_id: beat.value("who") for beat in alike}
        if isinstance(shared, Phrase) and shared.kind.together and len(names) > 1:
            yield alike[0], alike[0].retell(shared.kind.together(**shared.values, who=list(names.values())))
        else:
            yield from ((beat, beat.clause) for beat in alike)


def _joined(beats: list[Beat]) -> list[str]:
    """Two things that happen to someone in a row make one sentence."""
    clauses: list[str] = []
    last: Beat | None = None
    has_subject = False
    for beat, clause in _fates(beats):
        is_same = last and beat.line.character_id and last.line.character_id == beat.line.character_id
        if last and is_same and clause.predicate:
            turns = last.story in DOWN and beat.story == "saved"
            link = "but in the end" if turns else "and then" if has_subject else "and"
            clauses[-1] += f", {link} {clause.predicate if has_subject else clause.whole}"
            last = None
        elif last and last.story == beat.story == "days":
            clauses[-1] += f", and {clause.predicate if has_subject and clause.predicate else clause.whole}"
            last = None
        else:
            clauses.append(clause.whole)
            last, has_subject = beat, bool(clause.predicate)
    return clauses


def _finds(beats: list[Beat]) -> Iterator[str]:
    by_area = groupby([one for one in beats if one.kind == FINDS], lambda beat: beat.word("area"))
    for (area, run), (where, verb) in zip(by_area, cycle(SEARCHES)):
        finders: dict[str, list[Beat]] = {}
        for beat in run:
            finders.setdefault(beat.word("who"), []).append(beat)
        hauls: dict[str, list[str]] = {}
        for who, finds in finders.items():
            hauls.setdefault(haul(finds), []).append(who)
        one, each = verb.format(s="s"), f"each {verb.format(s='')}"
        first, *others = (f"{listing(who)} {each if who[1:] else one} {what}" for what, who in hauls.items())
        yield f"{where} {area}, {first}" + (f", while {listing(others)}" if others else "")
    rest = (beat for beat in beats if beat.kind != FINDS)
    yield from dict.fromkeys(discovery(one) if one.kind == IDENTIFIES else one.clause.whole for one in rest)


def happenings(beats: list[Beat]) -> Iterator[str]:
    last = ""
    for story, run in groupby(beats, lambda beat: beat.story if beat.story in ("note", "found") else ""):
        alike = list(run)
        if story == "note":
            yield from (Verbatim(beat.line.sentence) for beat in alike)
        else:
            first, *others = (_finds if story else _joined)(alike)
            is_setback = last == "found" and alike[0].story in DOWN
            yield from (f"but then {first}" if is_setback else first, *others)
        last = story


def _foes_down(beats: list[Beat], coming: list[Beat]) -> Iterator[str]:
    """Each foe once, under whoever felled it."""
    fallen: dict[int | None, Beat] = {}
    for beat in beats:
        fallen.setdefault(beat.line.character_id, beat)
    victors: dict[str, list[str]] = {}
    for beat in fallen.values():
        victors.setdefault(beat.victor, []).append(beat.word("who"))
    others = victors.pop("", [])
    if deeds := [f"{by} brings down {band(foes)}" for by, foes in victors.items()]:
        yield listing(deeds)
    added, shown = brought_on(coming)
    is_everyone = Counter(map(kind_of, set(others))) == added + Counter(map(kind_of, set(shown)))
    if others[1:] and not deeds and is_everyone:
        yield "by the end, every foe is down"
    elif others:
        yield f"{band(others)} {'go' if len(set(others)) > 1 else 'goes'} down{' as well' * bool(deeds)}"


def fight(beats: list[Beat]) -> Iterator[str]:
    """Who came, what happened to the party, who felled whom, and how long it took."""
    coming = [one for one in beats if one.kind in (FOES_ADDED, FOES_SHOWN)]
    rounds = [one for one in beats if one.story == "fight"]
    risen = {one.line.character_id: one.story == "saved" for one in beats if one.is_of_foe}
    of_foes = [one for one in beats if one.is_of_foe and one.value("who") and one.story in (*DOWN, "saved")]
    down = [one for one in of_foes if not risen[one.line.character_id] and _is_felling(one)]
    apart = {*map(id, [*coming, *rounds, *down])}
    rest = [one for one in beats if id(one) not in apart]
    if hidden := arrivals([one for one in coming if one.value("hidden")]):
        yield f"lying in wait: {hidden}"
    seen = [one for one in coming if not one.value("hidden")]
    if foes := arrivals(seen):
        yield f"the party comes up against {foes}"
    elif rounds:
        yield "a fight breaks out"
    yield from happenings(rest)
    yield from _foes_down(down, seen)
    if rounds:
        time = sum(one.line.values["time"] for one in rounds)
        lasts = f"the fighting lasts {counted(time, 'round') if time <= 2 * MINUTE else spell(time)}"
        yield lasts if any(one.story in DOWN for one in rest) else f"{lasts}, and none of the party falls"


def _is_felling(beat: Beat) -> bool:
    return beat.story == "died" or beat.kind == BECOMES
