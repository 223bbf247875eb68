"""Game time, counted in rounds of ten seconds (T1), and what the party does with it."""

import re
from fractions import Fraction

from django.db import models

from campaign.words import count, tidy

MINUTE = 6
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MORNING = 8 * HOUR
LONGEST_SPAN = 3660 * DAY
LAST_DAY = 100_000_000
LAST_MOMENT = LAST_DAY * DAY
# Further off than any span reaches, so that `min` needs no special case for an idle timer.
NEVER = 2**62

UNITS = {
    name: rounds
    for rounds, names in {
        1: "r rd rds rnd rnds round rounds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        7 * DAY: "w wk wks week weeks",
    }.items()
    for name in names.split()
}
UNIT_NAMES = {DAY: "day", HOUR: "hour", MINUTE: "minute", 1: "round"}
# A comma before three digits could be either kind of separator, so it is not read.
_PIECE = re.compile(r"(\d{1,9}(?:\.\d{1,4}|,\d{1,2})?) ?([a-z]+)\.?(?:,? (?:and )?|,)?")


class Scene(models.TextChoices):
    FIGHT = "fight", "Fight"
    UNSAFE = "unsafe", "Unsafe"
    SAFE = "safe", "Safe"
    HAVEN = "haven", "Safe Haven"


OUTSIDE_A_FIGHT = [choice for choice in Scene.choices if choice[0] != Scene.FIGHT]


class Activity(models.TextChoices):
    REST = "rest", "Resting"
    LIGHT = "light", "Light activity"
    STRENUOUS = "strenuous", "Strenuous activity"


def rounds_until(goal: int, rate: int) -> int:
    """How many rounds earn `goal` at `rate` a round; always at least one."""
    return max(1, -(-goal // rate)) if rate > 0 else NEVER


def until_midnight(moment: int) -> int:
    return DAY - moment % DAY


def time_of_day(moment: int) -> str:
    hours, rest = divmod(moment % DAY, HOUR)
    minutes, rounds = divmod(rest, MINUTE)
    return f"{hours:02}:{minutes:02}" + (f":{rounds}0" if rounds else "")


def spell(rounds: int, units: int = 4) -> str:
    """A span in words, such as "1 day 12 hours", cut to its largest `units`."""
    if rounds < 5 * MINUTE and (rounds % MINUTE or rounds <= 2 * MINUTE):
        return count(rounds, "round")  # A fight is counted in rounds.
    if units < len(UNIT_NAMES) and rounds >= 5 * MINUTE:
        rounds -= rounds % MINUTE  # Nobody thinks in "49 minutes 5 rounds".
    pieces: list[str] = []
    for size, name in UNIT_NAMES.items():
        number, rounds = divmod(rounds, size)
        if number or pieces:
            pieces.append(count(number, name) if number else "")
    return " ".join(filter(None, pieces[:units]))


def spell_wait(rounds: int) -> str:
    """As `spell` in two units, but rounded up, so that waiting that long is enough."""
    step = HOUR if rounds >= DAY else MINUTE if rounds >= 5 * MINUTE else 1
    return spell(rounds + -rounds % step, 2)


def read_span(text: str, bare_unit: str = "") -> int:
    """Rounds in "8h", "1 day 12 hours" or "1.5 days". Raises ValueError with a sentence."""
    text = tidy(text).lower().removeprefix("+")
    if re.fullmatch(r"\d{1,9}", text):
        if not bare_unit:
            raise ValueError(f"{text} of what? Add a unit: rounds, minutes, hours, days or weeks.")
        text += bare_unit
    pieces = _PIECE.findall(text)
    if not pieces or _PIECE.sub("", text) or any(unit not in UNITS for _, unit in pieces):
        raise ValueError("Write a time such as 3 rounds, 10 minutes, 8h or 1d 12h.")
    rounds = sum(Fraction(number.replace(",", ".")) * UNITS[unit] for number, unit in pieces)
    if rounds.denominator != 1:
        raise ValueError("The clock counts whole rounds of 10 seconds.")
    if not 1 <= rounds <= LONGEST_SPAN:
        raise ValueError(f"Give a time between 1 round and {spell(LONGEST_SPAN)}.")
    return int(rounds)
