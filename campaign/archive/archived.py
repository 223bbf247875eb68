"""The campaign itself, its seats, its chronicle and its pictures."""

from typing import Any

from campaign.actions.calendar import MOST_MONTHS
from campaign.archive.tables import LEFT_OUT, REDACTIONS, Rows, Table, every_row, register, visible
from campaign.archive.values import among, between, list_of, read_by, text, tuple_of
from campaign.calendar import Season
from campaign.clock import DAY
from campaign.models import Campaign, Event, Line, Member
from campaign.models.chronicle import END_NIGHT
from campaign.pictures.models import Picture
from campaign.rulesets import HOUSE_RULES, RULESETS

LATEST = 100_000_000 * DAY
UNDO_RECORD = ("key", "digest", "schema", "inputs", "choice", "offers", "faces", "changes", "subjects")
MONTH = tuple_of(text(40), between(1, 1000), among(Season.values))


def _is_setting(key: str, value: Any) -> bool:
    """Whether the house rule's own form field would have given this value."""

    def clean(value: Any) -> None:
        field = HOUSE_RULES[key].field()
        cleaned = field.clean(field.prepare_value(value))
        if (type(cleaned), cleaned) != (type(value), value):
            raise ValueError

    return key in HOUSE_RULES and (
        value == HOUSE_RULES[key].default or (value != "" and read_by(clean)(value))
    )


for _app in ("accounts", "auth", "axes", "contenttypes", "sessions"):
    LEFT_OUT[_app] = "Accounts, invitations and sign-ins belong to an installation."
CAMPAIGN = Table(
    Campaign,
    path="pk",
    for_players=every_row,
    left_out=("created", "deleted"),
    rules={
        "ruleset_key": among(RULESETS),
        "clock": between(0, LATEST),
        "first_day": between(-LATEST // DAY, LATEST // DAY),
        "revision": between(0, 2**53),
        "months": lambda months: list_of(MONTH, MOST_MONTHS)(months) and bool(months),
        "house_rules": lambda set_: type(set_) is dict and all(map(_is_setting, set_, set_.values())),
    },
)
SEATS = Table(Member, for_players=every_row, left_out=("user",))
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
    Table(Line, for_players=visible, path="event__campaign", loose=("character", "actor")),
)


def _blank_actions(rows: Rows, member: Member) -> None:
    """An action's name can tell more than the lines that a player reads."""
    for event in rows["campaign.event"]:
        event["action"] = END_NIGHT if event["action"] == END_NIGHT else ""


def _close_gaps(rows: Rows, member: Member) -> None:
    """A number that a count skips stands for something hidden. Only the order matters."""
    events = rows["campaign.event"]
    moments = [(row, "revision") for row in (*rows[CAMPAIGN.label], *events)]
    places = [[(row, "position") for row in table] for table in rows.values()]
    for counted in (moments + [(event, "undone_at") for event in events], *places):
        cells = [(row, name) for row, name in counted if row.get(name) is not None]
        ranks = {value: rank for rank, value in enumerate(sorted({row[name] for row, name in cells}))}
        for row, name in cells:
            row[name] = ranks[row[name]]


REDACTIONS.extend([_blank_actions, _close_gaps])
