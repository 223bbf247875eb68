"""Writing what an action changed, and the record that lets it be undone."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from campaign.models import Binnable, Campaign, State
from campaign.models.event import EVERYONE
from campaign.models.state import apps
from campaign.play.party import Party
from campaign.play.stores import DATABASE, Store, Values

# How a subject of an event starts, if it brought out a secret. No player may take that back.
SECRET_OUT = "secret out:"


class Change(NamedTuple):
    """Columns of one row before and after. None means that the row was not there."""

    model: str
    pk: int
    before: Values | None
    after: Values | None
    created: bool = False

    @property
    def table(self) -> Any:
        return apps.get_model(self.model)

    def in_full(self) -> "Change":
        """With the columns that a whole row has gained since it was recorded, at their defaults."""
        if not (self.created or self.after is None):
            return self
        model = self.table
        defaults = {name: model._meta.get_field(name).get_default() for name in model.tracked()}
        if self.after is None:
            return self._replace(before=defaults | (self.before or {}))
        return self._replace(after=defaults | self.after)


class Saving:
    """Saves what differs from what the party loaded.

    When an action is played again, `earlier` holds its first changes. New rows then take the ids
    that they had, so that later actions still find them.
    """

    def __init__(self, party: Party, earlier: Iterable[list] = ()) -> None:
        self.party, self.store = party, party.store
        self.changes: list[Change] = []
        self.subjects: set[str] = set()
        self._spare_ids: dict[tuple[str, int | None], list[int]] = defaultdict(list)
        self._born: set[int] = set()
        self._positions: dict[tuple[str, int | None], int] = {}
        for change in map(Change._make, earlier):
            if change.created and change.after:
                # By holder: once a correction spares Ann, Bo's wound must not take the id of hers.
                holder = change.after.get(f"{change.table.parent}_id")
                self._spare_ids[change.model, holder].append(change.pk)
                self._positions[change.model, change.pk] = change.after.get("position", 0)

    def save(self) -> None:
        missing = dict(self.party.loaded)
        for holder, rows in self.party.walk():
            for index, row in enumerate(rows):
                _, record = missing.pop((type(row), row.pk), (None, None))
                before = self.store.values(type(row), record) if record else None
                self._place(row, holder)
                if not before or before[f"{row.parent}_id"] != holder.pk:
                    row.position = rows[index - 1].position + 1 if index else 0
                if before:
                    self._update(row, before)
                else:
                    self._insert(row)
        for row, record in reversed(missing.values()):
            self._delete(row, self.store.values(type(row), record))
        if self._update_columns(self.party.campaign, Campaign.GAME_STATE, self.party.campaign_as_loaded):
            self.subjects.add(EVERYONE)

    def _place(self, row: State, holder: Any) -> None:
        if getattr(row, f"{row.parent}_id") != holder.pk:
            setattr(row, row.parent, holder)
        # A linked row that was new when it was assigned has an id only now.
        for field in row.foreign_keys():
            if getattr(row, field.attname) is None and (other := getattr(row, field.name)):
                setattr(row, field.name, other)

    def _update_columns(self, row: Any, columns: Iterable[str], was: Values) -> bool:
        after = {name: row.__dict__[name] for name in columns if row.__dict__[name] != was[name]}
        if after:
            self.store.update(type(row), row.pk, after)
            self.changes.append(Change(row._meta.label, row.pk, {name: was[name] for name in after}, after))
        return bool(after)

    def _update(self, row: State, before: Values) -> None:
        if self._update_columns(row, row.tracked(), before):
            self.subjects.add(row.subject)
            if left := self.party.loaded.get((row.holder(), before[f"{row.parent}_id"])):
                self.subjects.add(left[0].subject)

    def _insert(self, row: State) -> None:
        label, values = row._meta.label, {name: row.__dict__[name] for name in row.tracked()}
        spare = self._spare_ids[label, values.get(f"{row.parent}_id")]
        row.pk = spare.pop(0) if spare else None
        if row.pk and isinstance(row, Binnable) and row.on_demand and "position" in values:
            # A list of places or afflictions now holds later ones, made outside play or in the bin.
            row.position = values["position"] = self._positions[label, row.pk]
        # Undo leaves a new character or herb in the bin, with its prose: take it out again.
        if not (row.pk and self.store.update(type(row), row.pk, values)):
            self.store.insert(row)
        if row.lasting:
            return
        self.subjects.add(row.subject)
        before = None
        if isinstance(row, Binnable):
            self._born.add(id(row))
            before = {"binned": True}
        elif row.single and id(row.root) in self._born:
            before = {}  # A character in the bin keeps their sheet.
        self.changes.append(Change(label, row.pk, before, values, created=True))

    def _delete(self, row: State, before: Values) -> None:
        self.store.delete(type(row), row.pk)
        self.changes.append(Change(row._meta.label, row.pk, {n: before[n] for n in row.tracked()}, None))
        self.subjects.add(row.subject)


def revert(changes: list[list], store: Store = DATABASE) -> None:
    for change in map(Change._make, reversed(changes)):
        _write(store, change, change.after, change.before)


def reapply(changes: list[list], store: Store = DATABASE) -> None:
    for change in map(Change._make, changes):
        _write(store, change, change.before, change.after)


def _write(store: Store, change: Change, old: Values | None, new: Values | None) -> None:
    if new is None:
        store.delete(change.table, change.pk)
    elif old is None:
        store.insert(change.table(pk=change.pk, **new))
    elif new:
        store.update(change.table, change.pk, new)
