import re
from typing import Any

from campaign.archive.rows import Row, Rows
from campaign.archive.tables import REDACTIONS, Table, every_row, register
from campaign.archive.values import Rule, among, between, list_of, read_by, some_of, text
from campaign.clock import HOUR
from campaign.dice import Formula, RolledTime
from campaign.models import Member
from health.darkmaster.models import Affliction, Bout, CureAttempt, HealerBar, Injury, Patient, Wound
from health.darkmaster.models.affliction import HOLDS, Course
from health.darkmaster.models.sheet import BODY_PARTS, MOST_DRIVE, SKILL_PARTS
from health.darkmaster.tables import SKILLS, STATS
from health.exports import is_dead_or_has_time

# Well beyond what the forms take, and small enough that no forecast runs on for ever.
FIGURE = between(-10_000, 10_000)
AMOUNT = between(0, 10_000)
HP = between(-(10**6), 10**6)
ROUNDS = between(0)
FIGURES = dict.fromkeys((*SKILL_PARTS, "bonus"), FIGURE) | {"ranks": AMOUNT}
SKILL = some_of(FIGURES | {"name": text(40), "stat": among(STATS)})
COURSE: dict[str, Rule] = {
    **dict.fromkeys(
        ("dying_time", "time", "next_time", "fail_dying_time", "again_time"), read_by(RolledTime.read)
    ),
    **dict.fromkeys(("level", "penalty", "first_save", "fail_exhaustion"), AMOUNT),
    **dict.fromkeys(("daily_damage", "fail_damage"), read_by(Formula.read)),
}
# What players see of a case whose affliction they may not read: what it is, and what it does now.
SYMPTOMS = {"position", "key", "name", "kind", "level", "penalty"}
SYMPTOMS |= {"holds_weary", "holds_exhaustion", "bars_hp", "stops_injuries", "lingers"}


def _are_skills(skills: Any) -> bool:
    return type(skills) is dict and all(
        SKILL(entry) and (key in SKILLS or (re.fullmatch("own[0-9]{1,6}", key) and "name" in entry))
        for key, entry in skills.items()
    )


def _patient_has_time(patient: Row, rows: Rows) -> bool:
    return is_dead_or_has_time(patient, rows, *(patient[f"dying_{of}"] for of in ("hp", "blood", "soul")))


def _bout_has_time(bout: Row, rows: Rows) -> bool:
    patient = rows["darkmaster.patient"][bout["patient"] - 1]
    return is_dead_or_has_time(patient, rows, bout["dying"], bout["left"], bout["next_left"])


def _hide_workings(rows: Rows, member: Member) -> None:
    """A case carries a copy of its affliction's parts."""
    known = {affliction["key"] for affliction in rows.get("darkmaster.affliction", ())}
    blank = {field.name: field.get_default() for field in Course._meta.fields if field.name not in SYMPTOMS}
    for bout in rows.changing("darkmaster.bout"):
        if bout["key"] not in known:
            # The sheet gives the time left of both stages as one. Of `time`, a case asks only if it has any.
            left = bout["left"] and bout["left"] + (bout["next_left"] or 0)
            bout.update(blank, left=left, next_left=None, time=bout["time"] and "1 round")


REDACTIONS.append(_hide_workings)
register(
    Table(
        Patient,
        for_players=every_row,
        is_sound=_patient_has_time,
        gm_fields=("rises_in", "precautions"),
        rules={
            **dict.fromkeys(STATS, FIGURE),
            **dict.fromkeys(("level", "exhaustion", "body_cap"), AMOUNT),
            **dict.fromkeys(("damage", "soul_damage"), HP),
            **dict.fromkeys(("rises_in", "slept", "recuperated", "convalescence", "cordial"), ROUNDS),
            "rested": between(0, HOUR - 1),
            "drive": between(0, MOST_DRIVE),
            "skills": _are_skills,
            "lost": list_of(among(BODY_PARTS), len(BODY_PARTS)),
            "sleep_hours": between(1, 24),
        },
    ),
    Table(Affliction, for_players=lambda rows, member: rows.filter(known=True, binned=False), rules=COURSE),
    Table(
        Bout,
        for_players=every_row,
        is_sound=_bout_has_time,
        rules=COURSE | dict.fromkeys(("holding", "relapse"), among(HOLDS, [""])),
    ),
    Table(Wound, for_players=every_row, rules={"rate": between(1)}),
    Table(
        Injury, for_players=every_row, rules={"penalty": AMOUNT, "herbs": ROUNDS, "earned_last_day": ROUNDS}
    ),
    Table(HealerBar, for_players=every_row),
    Table(CureAttempt, for_players=every_row),
)
