"""Whether an archive's contents could have come from play."""

import reprlib
from typing import Any

from django.db.models import Field

from campaign.archive.exports import CAMPAIGN, SEATS
from campaign.archive.formats import CONTENTS
from campaign.archive.rows import Rows
from campaign.archive.tables import Table, tables_of
from campaign.archive.values import Rule, between, may_be_absent, rule_for
from campaign.models.rulesets import RULESETS
from campaign.refusal import Refusal


class Unsound(Refusal):
    def __init__(self, fault: str) -> None:
        super().__init__(f"{CONTENTS} is not as Woundwort writes it: {fault}.")


class Unknown(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(
            f"That export holds {what}, so it is from a newer Woundwort. Upgrade this one first."
        )


def check(heading: dict[str, Any], rows: Rows) -> list[Table]:
    """Adds what the export is too old to have, and returns the tables of its ruleset."""
    is_one, whole = len(rows.get(CAMPAIGN.label, ())) == 1, heading.get("whole")
    ruleset = rows[CAMPAIGN.label][0].get("ruleset_key") if is_one else None
    if type(ruleset) is not str or type(whole) is not bool:
        raise Unsound("it does not hold one campaign")
    if ruleset not in RULESETS:
        raise Refusal(f"That campaign uses the ruleset {reprlib.repr(ruleset)}, which is not installed here.")
    tables = tables_of(ruleset)
    for label in sorted(rows.keys() - {table.label for table in tables}):
        raise Unknown(f"the table {reprlib.repr(label)}")
    for table in tables:
        if table.label not in rows:
            rows.put(table.label, _rows_of_new(table, rows))
    if not between(1, len(rows[SEATS.label]))(heading.get("exported_by")):
        raise Unsound("it does not say who exported it")
    for table in tables:
        _check_rows(table, rows, whole)
        _check_sheets(table, rows)
    return tables


def _rows_of_new(table: Table, rows: Rows) -> list[dict[str, Any]]:
    """Of a table that was added after the export."""
    if not getattr(table.model, "single", False):
        return []
    parents = rows[table.links[table.model.parent]]
    return [{"id": number, table.model.parent: number} for number in range(1, len(parents) + 1)]


def value_rules(table: Table, rows: Rows) -> dict[str, Rule]:
    def rule(field: Field) -> Rule:
        own = between(1, len(rows[table.links[field.name]])) if field.is_relation else rule_for(field)
        more = table.rules.get(field.name)
        return lambda value: field.null if value is None else own(value) and (not more or more(value))

    return {field.name: rule(field) for field in table.fields()}


def _check_rows(table: Table, rows: Rows, whole: bool) -> None:
    fields = table.fields(whole)
    names = {"id", *(field.name for field in fields)}
    rules = value_rules(table, rows)
    for number, row in enumerate(rows.changing(table.label), 1):
        for name in sorted(row.keys() - names):
            raise Unknown(f"{reprlib.repr(name)} in {table.label}")
        if row.get("id") != number:
            raise Unsound(f"{table.label} {number} is out of place")
        absent = names - row.keys()
        for field in fields:
            if field.name in absent:
                if not may_be_absent(field):
                    raise Unsound(f"{table.label} {number} lacks its {field.name}")
                row[field.name] = field.get_default()
                continue
            if not rules[field.name](value := row[field.name]):
                raise Unsound(f"{table.label} {number} cannot have {reprlib.repr(value)} as its {field.name}")
        row.update({name: fill(row, rows) for name, fill in table.backfill.items() if name in absent})
        if not table.is_sound(row, rows):
            raise Unsound(f"the values of {table.label} {number} do not go together")


def _check_sheets(table: Table, rows: Rows) -> None:
    """Rules count on a row that its parent holds exactly one of, such as a character's sheet."""
    if getattr(table.model, "single", False):
        parents = table.links[table.model.parent]
        held_by = sorted(row[table.model.parent] for row in rows[table.label])
        if held_by != [row["id"] for row in rows[parents]]:
            raise Unsound(f"each {parents} needs one {table.label}")
