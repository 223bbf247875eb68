"""Scenes as paragraphs, with the words that lead from one to the next."""

from collections.abc import Iterator

from campaign.journal.story.clauses import Beat, counted
from campaign.journal.story.scenes import DOWN, Verbatim, fight, happenings
from campaign.journal.story.way import as_one_way
from campaign.time.clock import DAY, MINUTE
from campaign.words import capital

# What comes this soon after a fight's last line is still a part of it.
LULL = 5 * MINUTE
FULL_PARAGRAPH = 3


def _is_of_a_fight(beat: Beat) -> bool:
    return beat.story in ("foes", "fight") or (beat.is_of_foe and beat.story in DOWN)


def _scenes(beats: list[Beat]) -> Iterator[tuple[bool, list[Beat]]]:
    """Each with whether it is a fight. Any other ends with its day, or where a note opens a new one."""
    scene: list[Beat] = []
    is_fight, ends = False, 0
    for place, beat in enumerate(beats):
        at = beat.line.at
        if is_fight:
            # A note belongs to a fight only if that goes on after it.
            told = next((one for one in beats[place:] if one.story != "note"), beat)
            is_blow = _is_of_a_fight(told) or (told is beat and beat.story in (*DOWN, "saved"))
            # Once it has been ended, it gains only what becomes of those who fell in it.
            fallen = {one.line.character_id for one in scene if one.story in DOWN}
            is_open = told.breaks == scene[0].breaks or told.line.character_id in fallen
            goes_on = is_blow and is_open and ends - LULL <= told.line.at <= ends + LULL
        else:
            is_same_day = bool(scene) and scene[0].line.at // DAY == at // DAY
            is_one_way = bool(scene) and scene[-1].story == beat.story == "days"
            goes_on = (is_same_day or is_one_way) and beat.story != "note" and not _is_of_a_fight(beat)
        if not goes_on:
            if scene:
                yield is_fight, scene
            scene, is_fight = [], _is_of_a_fight(beat)
        scene.append(beat)
        ends = at + (beat.line.values["time"] if beat.story == "fight" else 0)
    if scene:
        yield is_fight, scene


def _days_on(days: int) -> str:
    return "" if days < 1 else "the next day" if days == 1 else f"{counted(days, 'day')} later"


def _sentence(clause: str, lead: str) -> str:
    if not isinstance(clause, Verbatim):
        return capital(f"{lead}, {clause}." if lead else f"{clause}.")
    return f"{capital(lead)}: {clause}" if lead else clause


def paragraphs(beats: list[Beat], begins: int, opening: str = "", closing: str = "") -> list[str]:
    told = [[opening] if opening else []]
    day, after_fight = begins // DAY, False
    for is_fight, scene in _scenes(list(as_one_way(beats))):
        if not (clauses := list((fight if is_fight else happenings)(scene))):
            continue
        lead = _days_on(scene[0].line.at // DAY - day)
        if not lead and after_fight and not isinstance(clauses[0], Verbatim):
            lead = "soon after" if is_fight else "afterwards"
        if after_fight or len(told[-1]) >= (2 if is_fight or lead else FULL_PARAGRAPH):
            told.append([])
        told[-1] += [_sentence(clause, "" if place else lead) for place, clause in enumerate(clauses)]
        day, after_fight = max(day, *(beat.line.at // DAY for beat in scene)), is_fight
    told[-1] += [closing] if closing else []
    # A note may lack its full stop.
    return [
        " ".join([*(f"{one}." if one[-1:].isalnum() or one.endswith("]]") else one for one in some), last])
        for *some, last in filter(None, told)
    ]
