"""A campaign's game state in memory. Rules run on it, and on forks of it, with no database."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import connection

from campaign.lines import Reader, Secret
from campaign.lines.kinds import freeze
from campaign.models import Campaign, Member, State
from campaign.models.records import fingerprint
from campaign.models.state import state_models
from campaign.play.loader import belongs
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
        self.log, self.reader = Log(campaign), Reader(campaign)
        self.roots: dict[type[State], list[Any]] = {}
        # The kinds of which only `some` have been loaded.
        self.in_part: frozenset[type[State]] = frozenset()
        # Each row as the store had it, for finding what an action changed.
        self.loaded: dict[tuple[type[State], int], tuple[State, Any]] = {}
        self.campaign_as_loaded = {name: getattr(campaign, name) for name in Campaign.GAME_STATE}
        self.twins: dict[int, Any] = {}
        self._fingerprints: dict[int | None, bytes] = {}
        self._empty = store.empty_kinds(campaign, with_bin)
        for model in state_models():
            if model.parent == "campaign" and not model.on_demand and belongs(model, campaign.ruleset_key):
                self.all(model)
        if not connection.in_atomic_block:
            # Without the lock, a character can go to the bin between their query and their sheet's.
            self.characters[:] = [one for one in self.characters if hasattr(one, "patient")]

    @classmethod
    def of(cls, member: Member, *, with_bin: bool = False) -> "Party":
        """Its rows name their secrets as `member` reads them. Any other party's do as players read them."""
        party = cls(member.campaign, with_bin=with_bin)
        party.reader = member.reader
        return party

    def secret(self, value: Any, cover: Any = "", until: str = "") -> Secret:
        return Secret(freeze(value), freeze(cover), until, self.reader)

    @property
    def now(self) -> int:
        return self.campaign.clock

    def all(self, model: type[Row]) -> list[Row]:
        """The campaign's own rows of one kind. The first call for an `on_demand` kind is a query."""
        if model not in self.roots:
            self._keep(model, [])
            self._load(model)
            self._fingerprints = {}
        elif model in self.in_part:
            self.in_part -= {model}
            self._hang_new(model, self.store.records(model, self.campaign.pk, self.with_bin))
        return self.roots[model]

    def some(self, model: type[Row], ids: Iterable[int] = ()) -> list[Row]:
        """Of a `numerous` kind: the rows with these ids, among any that were loaded or added before."""
        if model not in self.roots:
            self._keep(model, [])
            self.in_part |= {model}
        if model in self.in_part:
            wanted = set(ids) - {row.pk for row in self.roots[model]}
            self._hang_new(model, self.store.among(model, self.campaign.pk, self.with_bin, wanted))
        return self.roots[model]

    def one(self, model: type[Row], pk: int | None) -> Row | None:
        """Of a `numerous` kind."""
        return next((row for row in self.some(model, [pk]) if row.pk == pk), None) if pk else None

    def add(self, row: Row) -> Row:
        """Add a row that belongs to the campaign itself."""
        (self.some if row.numerous else self.all)(type(row))
        self._hang(row, self.campaign)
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

    def fork(self, whole: bool = False) -> "Party":
        """A copy that rules can run on freely. `fork.twin(row)` is the copy of one of this party's rows.

        Unless it is `whole`, it lacks what has yet to come out, so that no forecast can betray that."""
        fork = copy.copy(self)
        fork.campaign = copy.copy(self.campaign)
        fork.log, fork.roots, fork.loaded, fork._fingerprints = Log(fork.campaign), {}, {}, {}
        fork.twins = {id(self.campaign): fork.campaign}
        for model in self.roots:
            fork._keep(model, [])
        linking = []
        for holder, rows in self.walk():
            for row in rows:
                if (hiding := {} if whole else row.foreseen()) is None:
                    continue
                twin = fork.twins[id(row)] = copy.copy(row)
                vars(twin).update(hiding)
                fork._hang(twin, fork.twins[id(holder)])
                for name in row.linked:
                    linking.append((twin, name, getattr(row, name)))
        for twin, name, other in linking:
            _link(twin, name, fork.twin(other))
        return fork

    def twin(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.twin(item) for item in value]
        return self.twins.get(id(value), value)

    def fingerprint(self, character: "Character") -> tuple[Any, ...]:
        """Of all that has been loaded, apart from what other characters hold, such as sheets and packs."""
        if not self._fingerprints:
            records = defaultdict(list)
            owners: dict[tuple[type[State], int], int | None] = {}
            # Holders were loaded before what they hold.
            for (model, pk), (row, record) in self.loaded.items():
                kind, holder = model.holder(), vars(row)[f"{model.parent}_id"]
                owner = owners[model, pk] = holder if kind is type(character) else owners.get((kind, holder))
                records[owner].append((model.__name__, record))
            self._fingerprints = {holder: fingerprint(held) for holder, held in records.items()}
        known = self._fingerprints
        return known[character.pk], known[None], self.now, self.reader.fingerprint

    def _keep(self, model: type[State], rows: list[Any]) -> None:
        self.roots[model] = rows
        if model.kept_in:
            setattr(self, model.kept_in, rows)

    def _load(self, model: type[State]) -> None:
        if model in self._empty:
            return
        records = self.store.records(model, self.campaign.pk, self.with_bin, self.loaded)
        self._hang_records(model, records)
        if records:
            for child in model.children():
                if belongs(child, self.campaign.ruleset_key):
                    self._load(child)

    def _hang_new(self, model: type[State], records: Sequence[Any]) -> None:
        held = {row.pk for row in self.roots[model]}
        self._hang_records(model, [one for one in records if self.store.values(model, one)["id"] not in held])
        self._fingerprints = {}

    def _hang_records(self, model: type[State], records: Sequence[Any]) -> None:
        kind, column = model.holder(), f"{model.parent}_id"
        for record in records:
            row = self.store.row(model, record)
            holder = self.campaign if kind is Campaign else self._find(kind, getattr(row, column))
            # A page reads without the lock, so a row can be newer than its holder's query.
            if holder:
                self._hang(row, holder)
                for name in model.linked:
                    linked = model._meta.get_field(name).related_model
                    _link(row, name, self._find(linked, getattr(row, f"{name}_id")))
                self.loaded[model, row.id] = row, record

    def _hang(self, row: State, holder: Any) -> None:
        row.party = self
        setattr(row, row.parent, holder)
        if row.parent == "campaign":
            self.roots[type(row)].append(row)
        elif row.single:
            setattr(holder, row.kept_in, row)
        else:
            getattr(holder, row.kept_in).append(row)

    def _find(self, model: Any, pk: int) -> State | None:
        if found := self.loaded.get((model, pk)):
            return found[0]
        if model.numerous:
            return self.one(model, pk)
        if model.parent == "campaign":
            self.all(model)
        return self.loaded.get((model, pk), (None,))[0]


def _link(row: State, name: str, other: State | None) -> None:
    """A link to a row in the bin reads as None, and keeps its id for when that row is brought back."""
    kept = getattr(row, f"{name}_id")
    setattr(row, name, other)
    vars(row)[f"{name}_id"] = kept
