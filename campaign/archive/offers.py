"""Choices that are still open, such as a complication or a hero point.

Taking one plays its event again, so these events alone keep their undo records, in a file of their own.
A record names rows by number. One that the event deleted has a negative number.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import starmap
from typing import Any

from django.core.exceptions import FieldDoesNotExist
from django.db import IntegrityError, transaction

from campaign.archive.exports import CAMPAIGN, SEATS
from campaign.archive.rows import Rows
from campaign.archive.selection import Numbering
from campaign.archive.tables import Table
from campaign.archive.validation import value_rules
from campaign.archive.values import is_flag, is_plain, keyed, list_of, text
from campaign.chronicle.replay import form_of
from campaign.chronicle.versions import LONGEST_REWIND
from campaign.forms.fields import Pick
from campaign.models import Campaign, Event
from campaign.models.event import CORRECTION, EVERYONE, SCHEMA, overlap
from campaign.play.log import Offer
from campaign.play.saving import Change, revert
from campaign.refusal import Refusal

OFFERS = "offers.json"
EVENTS = "campaign.event"
KEPT = ("choice", "offers", "faces", "inputs", "changes", "subjects")
Record = dict[str, Any]
# From a table's label and a row's number on one side to its number on the other, or a LookupError.
Renumber = Callable[[str, int], int]
# An offer that cannot be carried over lapses, as it would at the next action. It never stops the campaign.
_UNFIT = (Refusal, IntegrityError, FieldDoesNotExist, LookupError, TypeError, ValueError, AttributeError)


def open_events(campaign_id: int) -> list[Event]:
    """The recent ones with offers that nothing builds on."""
    events = Event.objects.filter(campaign=campaign_id, version_of=None).standing().exclude(action=CORRECTION)
    found, since = [], set[str]()
    for pk, offers, subjects in events.order_by("-pk").values_list("pk", "offers", "subjects")[
        :LONGEST_REWIND
    ]:
        if offers and not overlap(subjects, since):
            found.append(pk)
        since.update(subjects)
        if EVERYONE in since:
            break
    return list(events.filter(pk__in=found).order_by("pk"))


def records_of(events: list[Event], tables: list[Table], numbering: Numbering) -> Iterator[Record]:
    for event in events:
        gone = [(one.model.lower(), one.pk) for one in map(Change._make, event.changes) if one.after is None]

        def renumber(label: str, pk: int, gone: list[tuple[str, int]] = gone) -> int:
            return numbering.number(label, pk) or -1 - gone.index((label, pk))

        with suppress(*_UNFIT):
            record = {name: getattr(event, name) for name in KEPT}
            yield _renumbered(record | {"event": event.pk, "picks": _picks(event)}, tables, renumber)


@transaction.atomic
def _picks(event: Event) -> dict[str, str]:
    """The table that each input picks from, which only the form can tell, as things were before the event."""
    Campaign.objects.select_for_update().get(pk=event.campaign_id)
    revert(event.changes)
    fields = form_of(event).fields.items()
    picks = {name: row for name, field in fields if isinstance(field, Pick) for row in field.rows.values()}
    transaction.set_rollback(True)
    return {name: row._meta.label_lower for name, row in picks.items()}


def _renumbered(record: Record, tables: list[Table], renumber: Renumber) -> Record:
    by_label = {table.label: table for table in tables}
    roots = {one.model._meta.model_name: one.label for one in tables if hasattr(one.model, "tracked")}

    def subject(key: str) -> str:
        kind, _, pk = key.partition(":")
        return f"{kind}:{renumber(roots[kind], int(pk))}" if kind in roots else key

    def picked(name: str, ref: str) -> str:
        label = record["picks"].get(name.removeprefix("initial-"))
        return str(renumber(label, int(ref))) if label and ref else ref

    def changed(change: Change) -> list[Any]:
        table = by_label[change.model.lower()]
        before, after = (side and _columns(table, side, renumber) for side in (change.before, change.after))
        return [table.model._meta.label, renumber(table.label, change.pk), before, after, change.created]

    offers = [Offer(*one) for one in record["offers"]]
    return record | {
        "event": renumber(EVENTS, record["event"]),
        "offers": [list(one._replace(seat=one.seat and renumber(SEATS.label, one.seat))) for one in offers],
        "inputs": {name: [picked(name, ref) for ref in refs] for name, refs in record["inputs"].items()},
        "changes": [changed(Change(*change)) for change in record["changes"]],
        "subjects": sorted(map(subject, record["subjects"])),
    }


def _columns(table: Table, values: Record, renumber: Renumber) -> Record:
    targets = {name: table.model._meta.get_field(name).related_model for name in values}
    return values | {
        name: renumber(target._meta.label_lower, values[name])
        for name, target in targets.items()
        if target and values[name] is not None
    }


def reopen(record: Record, tables: list[Table], rows: Rows, new_id: Renumber) -> None:
    """Give an imported event its record, which can then name no row outside the new campaign."""
    by_label, gone = {table.label: table for table in tables}, dict[tuple[str, int], Any]()

    def renumber(label: str, number: int) -> int:
        return new_id(label, number) if number > 0 else gone[label, number].pk

    with suppress(*_UNFIT), transaction.atomic():
        if not (is_plain(record) and _is_well_formed(record)):
            return
        for change in map(Change._make, reversed(record["changes"])):
            table = by_label[change.model.lower()]
            _require_sound(change, table, rows)
            if change.pk < 0 and change.before:
                # Made and deleted again, so that the database keeps an id for it.
                values = _columns(table, change.before, renumber)
                gone[table.label, change.pk] = table.model._base_manager.create(**values)
        record = _renumbered(record, tables, renumber)
        for row in reversed(gone.values()):
            row.delete()
        Event.objects.filter(pk=record["event"]).update(
            schema=SCHEMA, **{name: record[name] for name in KEPT}
        )


def _is_well_formed(record: Record) -> bool:
    return (
        text(40)(record["choice"])
        and keyed(text(), list_of(text()))(record["inputs"])
        and list_of(lambda face: type(face) is list)(record["faces"])
        and all(text(40)(one.choice) and is_flag(one.gm_only) for one in starmap(Offer, record["offers"]))
    )


def _require_sound(change: Change, table: Table, rows: Rows) -> None:
    """Undo and redo write these values, so they pass the checks that the rows themselves do."""
    tracked = Campaign.GAME_STATE if table is CAMPAIGN else table.model.tracked()
    rules, now = value_rules(table, rows), rows[table.label][change.pk - 1] if change.pk > 0 else {"id": 1}
    for side in filter(None, (change.before, change.after)):
        fields = {table.model._meta.get_field(name): value for name, value in side.items()}
        is_valid = all(field.is_relation or rules[field.name](value) for field, value in fields.items())
        row = {**now, **{field.name: value for field, value in fields.items()}}
        if not (side.keys() <= set(tracked) and is_valid and table.is_sound(row, rows)):
            raise ValueError
    if table is CAMPAIGN and None in (change.before, change.after):
        raise ValueError
