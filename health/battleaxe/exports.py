from campaign.archive.rows import Row, Rows
from campaign.archive.tables import REDACTIONS, Table, every_row, register
from campaign.archive.values import among, between, is_flag, keyed, list_of, text, tuple_of
from campaign.models import Member
from health.battleaxe.columns import COLUMNS, KEYS, MOST_POINTS
from health.battleaxe.models import BodyMark, Chase, Creature, Hurt, Patient, Runner
from health.exports import is_dead_or_has_time

POINTS, FIGURE = between(0, MOST_POINTS), between(-MOST_POINTS, MOST_POINTS)


def _has_two_runners(chase: Row, rows: Rows) -> bool:
    is_the_only_one = chase["id"] == 1
    return is_the_only_one and len(rows["battleaxe.runner"]) == 2


def _hide_secret_runners(rows: Rows, member: Member) -> None:
    party = {character["id"] for character in rows["characters.character"]}
    for runner in rows.changing("battleaxe.runner"):
        if not runner["name"] and runner["character"] not in party:
            runner.update(mounted=False, speed=0, pace=0, skill=None)


REDACTIONS.append(_hide_secret_runners)
register(
    Table(
        Patient,
        is_sound=lambda patient, rows: is_dead_or_has_time(patient, rows, patient["dying"]),
        for_players=every_row,
        rules={
            "lost": tuple_of(*[POINTS] * len(COLUMNS)),
            "timers": tuple_of(*[between(0)] * len(COLUMNS)),
            "tended": keyed(among(KEYS), is_flag),
            "own_skills": keyed(text(80), FIGURE),
            "favourites": list_of(text(80), 200),
        },
    ),
    Table(Creature),
    Table(Hurt, for_players=every_row),
    Table(BodyMark, for_players=every_row),
    Table(Chase, for_players=every_row, is_sound=_has_two_runners),
    Table(Runner, for_players=every_row, loose=("character",)),
)
