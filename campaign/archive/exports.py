"""The campaign itself, its seats, its chronicle and its pictures."""

from typing import Any

from campaign.archive.rows import Row, Rows
from campaign.archive.tables import LEFT_OUT, REDACTIONS, Table, every_row, register, visible
from campaign.archive.values import accepted_by, among, between, list_of, text, tuple_of
from campaign.lines import Reader
from campaign.lines.kinds import KINDS, VEILED, from_json, to_json
from campaign.models import Campaign, Event, Line, Member
from campaign.models.event import END_NIGHT, read_by
from campaign.models.rulesets import HOUSE_RULES, RULESETS
from campaign.pictures.models import Picture
from campaign.time.calendar import LONGEST_MONTH, LONGEST_MONTH_NAME, MOST_MONTHS, Season
from campaign.time.clock import LAST_MOMENT

UNDO_RECORD = ("key", "digest", "schema", "inputs", "choice", "offers", "faces", "changes", "subjects")
MONTH = tuple_of(text(LONGEST_MONTH_NAME), between(1, LONGEST_MONTH), among(Season.values))


def _is_month(month: Any) -> bool:
    return type(month) is list and MONTH(month[:3]) and list_of(text(LONGEST_MONTH_NAME + 10))(month[3:])


def _is_setting(key: str, value: Any) -> bool:
    """Whether the house rule's own form field would have given this value."""

    def clean(value: Any) -> None:
        field = HOUSE_RULES[key].field()
        cleaned = field.clean(field.prepare_value(value))
        if (type(cleaned), cleaned) != (type(value), value):
            raise ValueError

    return key in HOUSE_RULES and (
        value == HOUSE_RULES[key].default or (value != "" and accepted_by(clean)(value))
    )


def _lines_read(rows: Any, member: Member) -> Any:
    lines = visible(rows, member)
    veiled = list(lines.filter(kind=VEILED.key))
    return lines.exclude(pk__in=[line.pk for line in set(veiled) - set(read_by(member, veiled))])


def _can_be_worded(row: Row, rows: Rows) -> bool:
    line, campaign = Line(kind=row["kind"], values=row["values"]), Campaign()
    try:
        for is_gm in (True, False):
            line.words(Reader(campaign, is_gm))
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        return False
    # The nights and the recap read these values themselves.
    is_timed = row["story"] != "fight" or between(0, LAST_MOMENT)(row["values"].get("time"))
    return is_timed and (row["story"] != "night" or text()(row["values"].get("name", "")))


def _night_named(row: Row, rows: Rows) -> dict[str, str]:
    return {"name": row["text"].partition(": ")[2]} if row["story"] == "night" else {}


for _app in ("accounts", "auth", "axes", "contenttypes", "sessions"):
    LEFT_OUT[_app] = "Accounts, invitations and sign-ins belong to an installation."
CAMPAIGN = Table(
    Campaign,
    path="pk",
    for_players=every_row,
    left_out=("created", "deleted", "showing"),
    rules={
        "ruleset_key": among(RULESETS),
        "months": lambda months: list_of(_is_month, MOST_MONTHS)(months) and bool(months),
        "house_rules": lambda set_: type(set_) is dict and all(map(_is_setting, set_, set_.values())),
    },
)
SEATS = Table(Member, for_players=every_row, left_out=("user", "caught_up"))
PICTURES = Table(Picture, for_players=every_row, left_out=("uploader", "data", "thumbnail"))
register(
    CAMPAIGN,
    SEATS,
    PICTURES,
    Table(
        Event,
        for_players=visible,
        # Without its `schema`, an event can no longer be undone.
        left_out=UNDO_RECORD,
        gm_fields=("by_gm", "rolled", "typed", "secret_dice", "unseen", "version_of", "kept_by"),
        fresh=lambda number: {"key": f"imported {number}", "by_gm": False},
    ),
    Table(
        Line,
        for_players=_lines_read,
        path="event__campaign",
        loose=("character", "actor"),
        rules={"kind": among(KINDS, [""]), "values": lambda values: type(values) is dict},
        is_sound=_can_be_worded,
        backfill={"values": _night_named},
    ),
)


def _blank_actions(rows: Rows, member: Member) -> None:
    """An action's name can tell more than the lines that a player reads."""
    for event in rows.changing("campaign.event"):
        event["action"] = END_NIGHT if event["action"] == END_NIGHT else ""


def _settle_secrets(rows: Rows, member: Member) -> None:
    reader = member.reader
    for line in rows.changing("campaign.line"):
        line["values"] = {name: to_json(reader.share(from_json(one))) for name, one in line["values"].items()}


def _close_gaps(rows: Rows, member: Member) -> None:
    """A number that a count skips stands for something hidden. Only the order matters."""
    moments = [(CAMPAIGN.label, "revision"), ("campaign.event", "revision"), ("campaign.event", "undone_at")]
    places = [[(label, "position")] for label, table in rows.items() if table and "position" in table[0]]
    for columns in (moments, *places):
        counted = {row[name] for label, name in columns for row in rows[label]} - {None}
        ranks = {value: rank for rank, value in enumerate(sorted(counted))}
        for label, name in columns:
            for row in rows.changing(label):
                row[name] = ranks.get(row[name])


REDACTIONS.extend([_blank_actions, _settle_secrets, _close_gaps])
