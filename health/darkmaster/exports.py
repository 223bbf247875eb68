import re
from functools import partial
from typing import Any

from campaign.archive.rows import Row, Rows
from campaign.archive.tables import LEFT_OUT, REDACTIONS, Table, every_row, register
from campaign.archive.values import Rule, accepted_by, among, between, list_of, some_of, text, tuple_of
from campaign.dice import Formula, RolledTime
from campaign.models import Member
from health.darkmaster.afflictions.models.affliction import HOLDS, Affliction, Course, known_keys
from health.darkmaster.afflictions.models.bout import Bout, CureAttempt
from health.darkmaster.afflictions.models.incubation import Incubation
from health.darkmaster.afflictions.stock import STOCK_AFFLICTIONS
from health.darkmaster.fight.exports import is_stat_block
from health.darkmaster.hero.figures import SKILLS_AND_LORES, STATS
from health.darkmaster.hero.models.making import StatRoll
from health.darkmaster.hero.models.sheet import BODY_PARTS, LONGEST_SKILL, MOST_FIGURE, SKILL_PARTS
from health.darkmaster.hero.origins import KINS
from health.darkmaster.models import Patient
from health.darkmaster.wounds.models.injury import HealerBar, Injury
from health.darkmaster.wounds.models.wound import Wound
from health.exports import is_dead_or_has_time

FIGURE = between(-MOST_FIGURE, MOST_FIGURE)
FIGURES = dict.fromkeys((*SKILL_PARTS, "bonus"), FIGURE) | {"ranks": between(0, MOST_FIGURE)}
SKILL = some_of(FIGURES | {"name": text(LONGEST_SKILL), "stat": among(STATS)})
COURSE: dict[str, Rule] = {
    **dict.fromkeys(
        ("dying_time", "time", "next_time", "fail_dying_time", "again_time", "onset"),
        accepted_by(RolledTime.read),
    ),
    **dict.fromkeys(("daily_damage", "fail_damage"), accepted_by(Formula.read)),
}
# What players see of a case whose affliction they may not read: what it does now.
SYMPTOMS = {"position", "key", "kind", "penalty"}
SYMPTOMS |= {"holds_weary", "holds_exhaustion", "bars_hp", "stops_injuries", "lingers"}


def _are_skills(skills: Any) -> bool:
    return type(skills) is dict and all(
        SKILL(entry) and (key in SKILLS_AND_LORES or (re.fullmatch("own[0-9]{1,6}", key) and "name" in entry))
        for key, entry in skills.items()
    )


def _kin_trait(name: str, patient: Row, rows: Rows) -> Any:
    kin = KINS.get(patient["kin"])
    return getattr(kin.traits if kin else Patient(), name)


def _patient_has_time(patient: Row, rows: Rows) -> bool:
    return is_dead_or_has_time(patient, rows, *(patient[f"dying_{of}"] for of in ("hp", "blood", "soul")))


def _bout_has_time(bout: Row, rows: Rows) -> bool:
    patient = rows["darkmaster.patient"][bout["patient"] - 1]
    return is_dead_or_has_time(patient, rows, bout["dying"], bout["left"], bout["next_left"])


def _hide_workings(rows: Rows, member: Member) -> None:
    """A case carries a copy of its affliction's parts."""
    known = set(known_keys(member.campaign_id))
    blank = {field.name: field.get_default() for field in Course._meta.fields if field.name not in SYMPTOMS}
    for bout in rows.changing("darkmaster.bout"):
        if bout["key"] not in known:
            key = "unknown" if bout["key"] in STOCK_AFFLICTIONS else bout["key"]
            bout.update(blank, key=key, name=f"an unknown {bout['kind']}", left=None, next_left=None)


LEFT_OUT["darkmaster.herodraft"] = "A draft belongs to whoever is typing it."
REDACTIONS.append(_hide_workings)
register(
    Table(
        Patient,
        for_players=every_row,
        is_sound=_patient_has_time,
        gm_fields=("rises_in", "precautions", "coating", "stat_block"),
        rules={
            "skills": _are_skills,
            "stat_block": lambda block: block == {} or is_stat_block(block),
            "lost": list_of(among(BODY_PARTS), len(BODY_PARTS)),
            "favourites": list_of(text(40), 200),
        },
        backfill={name: partial(_kin_trait, name) for name in ("large", "milder_criticals")},
    ),
    Table(StatRoll, rules={"faces": tuple_of(*[between(1, 100)] * len(STATS))}),
    Table(Affliction, for_players=lambda rows, member: rows.filter(known=True, binned=False), rules=COURSE),
    Table(Incubation, rules=COURSE, is_sound=lambda row, rows: row["left"] > 0),
    Table(
        Bout,
        for_players=every_row,
        is_sound=_bout_has_time,
        rules=COURSE | dict.fromkeys(("holding", "relapse"), among(HOLDS, [""])),
    ),
    *(Table(model, for_players=every_row) for model in (Wound, Injury, HealerBar, CureAttempt)),
)
