"""A campaign's game state in memory. Rules run on it, and on forks of it, with no database."""

import copy
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import connection

from campaign.models import Campaign, Member, State
from campaign.models.state import state_models
from campaign.play.loader import belongs, build
from campaign.play.log import Log
from campaign.play.stores import DATABASE, Store

if TYPE_CHECKING:
    from characters.models import Character

Row = TypeVar("Row", bound=State)


class Party:
    characters: list["Character"]

    def __init__(self, campaign: Campaign, *, with_bin: bool = False, store: Store = DATABASE) -> None:
        self.campaign = campaign
        self.with_bin, self.store = with_bin, store
        self.log = Log(campaign)
        self.roots: dict[type[State], list[Any]] = {}
        # Each row as the store had it, for finding what an action changed.
        self.loaded: dict[tuple[type[State], int], tuple[State, Any]] = {}
        self.campaign_as_loaded = {name: getattr(campaign, name) for name in Campaign.GAME_STATE}
        self.twins: dict[int, Any] = {}
        for model in state_models():
            if model.parent == "campaign" and not model.on_demand and belongs(model, campaign.ruleset_key):
                self.all(model)
        if not connection.in_atomic_block:
            # Without the lock, a character can go to the bin between their query and their sheet's.
            self.characters[:] = [one for one in self.characters if hasattr(one, "patient")]

    @property
    def now(self) -> int:
        return self.campaign.clock

    def all(self, model: type[Row]) -> list[Row]:
        """The campaign's own rows of one kind. The first call for an `on_demand` kind is a query."""
        if model not in self.roots:
            self._keep(model, [])
            self._load(model)
        return self.roots[model]

    def add(self, row: Row) -> Row:
        """Add a row that belongs to the campaign itself."""
        row._party = self
        setattr(row, row.parent, self.campaign)
        self.all(type(row)).append(row)
        return row

    def visible_to(self, member: Member) -> list["Character"]:
        return [character for character in self.characters if member.is_gm or not character.hidden]

    def walk(self) -> Iterator[tuple[Any, list[State]]]:
        """Every holder with each of its lists of rows, holders before what they hold."""
        pending: list[tuple[Any, list[State]]] = [(self.campaign, rows) for rows in self.roots.values()]
        for holder, rows in pending:
            yield holder, rows
            for row in rows:
                for child in row.children():
                    held = row.__dict__.get(child.kept_in)
                    if held and not child.single:
                        pending.append((row, held))
                    elif type(held) is child:
                        pending.append((row, [held]))

    def fork(self) -> "Party":
        """A copy that rules can run on freely. `fork.twin(row)` is the copy of one of this party's rows."""
        fork = Party.__new__(Party)
        fork.campaign, fork.store = copy.copy(self.campaign), self.store
        fork.with_bin, fork.log, fork.roots, fork.loaded = self.with_bin, Log(fork.campaign), {}, {}
        fork.twins = twins = {id(self.campaign): fork.campaign}
        rows = [row for _, siblings in self.walk() for row in siblings]
        for row in rows:
            twins[id(row)] = build(type(row), row.__dict__ | {"_party": fork}, {})
        for row in rows:
            twin = twins[id(row)]
            links = row._state.fields_cache.items()
            twin._state.fields_cache = {name: twins.get(id(other), other) for name, other in links}
            for child in row.children():
                if child.kept_in in row.__dict__:
                    twin.__dict__[child.kept_in] = fork.twin(row.__dict__[child.kept_in])
        for model, roots in self.roots.items():
            fork._keep(model, fork.twin(roots))
        return fork

    def twin(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.twin(item) for item in value]
        return self.twins.get(id(value), value)

    def _keep(self, model: type[State], rows: list[Any]) -> None:
        self.roots[model] = rows
        if model.kept_in:
            setattr(self, model.kept_in, rows)

    def _load(self, model: type[State]) -> None:
        records = self.store.records(model, self.campaign.pk, self.with_bin, self.loaded)
        for record in records:
            values = self.store.values(model, record)
            values.update({name: [] for name in model.lists()}, _party=self)
            row = build(model, values, {})
            if self._attach(row):
                self.loaded[model, row.id] = row, record
        if records:
            for child in model.children():
                if belongs(child, self.campaign.ruleset_key):
                    self._load(child)

    def _attach(self, row: State) -> bool:
        links = row._state.fields_cache
        for name in row.linked:
            target: Any = row._meta.get_field(name).related_model
            if target.parent == "campaign":
                self.all(target)
            links[name] = self._find(target, getattr(row, f"{name}_id"))
        if row.parent == "campaign":
            links["campaign"] = self.campaign
            self.roots[type(row)].append(row)
            return True
        holder = links[row.parent] = self._find(row.holder(), getattr(row, f"{row.parent}_id"))
        if holder is None:
            return False  # A page reads without the lock, so a row can be newer than its holder's query.
        if row.single:
            setattr(holder, row.kept_in, row)
        else:
            getattr(holder, row.kept_in).append(row)
        return True

    def _find(self, model: type[State], pk: int) -> State | None:
        return self.loaded.get((model, pk), (None,))[0]
