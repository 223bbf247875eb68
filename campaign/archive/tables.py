"""What an archive holds of each model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from django.db import models

from campaign.archive.rows import Row, Rows
from campaign.archive.values import Rule
from campaign.models import Campaign, Member
from campaign.models.folded import Folded
from campaign.models.rulesets import RULESETS

Narrowing = Callable[[Any, Member], models.QuerySet]


def every_row(rows: models.QuerySet, member: Member) -> models.QuerySet:
    return rows


def visible(rows: Any, member: Member) -> models.QuerySet:
    return rows.model.objects.visible_to(member)


@dataclass
class Table:
    """A row is exported only with the rows that it could not outlive: a bout with its patient."""

    model: Any
    # The lookup from a row to its campaign. Game state knows its own.
    path: str = ""
    for_gm: Narrowing = every_row
    # Players get nothing of a table until it says what they may have.
    for_players: Narrowing | None = None
    # Fields that a player's export lacks, and fields that every export lacks.
    gm_fields: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    # Links that are emptied when their target is not exported, though deleting it would take the row.
    loose: tuple[str, ...] = ()
    # What a value must satisfy beyond its field's type, choices and validators. Every JSON field has one.
    rules: Mapping[str, Rule] = field(default_factory=dict)
    # Whether an imported row's values make sense together, and with the rows that it points to.
    is_sound: Callable[[Row, Rows], bool] = lambda row, rows: True
    # For a field that an export is too old to have: what its migration gave a row, if not the default.
    backfill: Mapping[str, Callable[[Row, Rows], Any]] = field(default_factory=dict)
    # For the row of that number: values for absent fields whose defaults will not do.
    fresh: Callable[[int], dict[str, Any]] = lambda number: {}

    @property
    def label(self) -> str:
        return self.model._meta.label_lower

    def fields(self, whole: bool = True) -> list[models.Field]:
        skipped = {"id", *self.left_out, *(() if whole else self.gm_fields)}
        columns = [one for one in self.model._meta.concrete_fields if one.name not in skipped]
        return [one for one in columns if one.related_model is not Campaign and not isinstance(one, Folded)]

    @cached_property
    def links(self) -> dict[str, str]:
        """The label of the table that each foreign key points to."""
        return {one.name: target._meta.label_lower for one in self.fields() if (target := one.related_model)}

    def needs(self, link: str) -> bool:
        key = self.model._meta.get_field(link)
        return not key.null or (key.remote_field.on_delete is models.CASCADE and link not in self.loose)

    def rows_for(self, member: Member) -> models.QuerySet:
        rows = self.model._base_manager.filter(**{self.path or _path(self.model): member.campaign_id})
        narrow = self.for_gm if member.is_gm else self.for_players
        return (narrow(rows, member) if narrow else rows.none()).order_by("pk")


def _path(model: Any) -> str:
    parent = getattr(model, "parent", "campaign")
    return parent if parent == "campaign" else f"{parent}__{_path(model.holder())}"


_TABLES: dict[str, Table] = {}
# Models that no archive holds, by label or by app, with the reason.
LEFT_OUT: dict[str, str] = {}
# Each takes out of a player's rows what no whole row or field stands for.
REDACTIONS: list[Callable[[Rows, Member], None]] = []
# The same for a GM's rows.
GM_REDACTIONS: list[Callable[[Rows, Member], None]] = []


def register(*described: Table) -> None:
    _TABLES.update({table.label: table for table in described})


def all_tables() -> dict[str, Table]:
    return _TABLES


def tables_of(ruleset: str) -> list[Table]:
    """Each after those that it points to, except where links run in a circle."""
    others = RULESETS.keys() - {ruleset}
    tables = {label: one for label, one in all_tables().items() if one.model._meta.app_label not in others}
    after = {label: sorted(set(tables[label].links.values()) - {label}) for label in sorted(tables)}
    while True:
        try:
            return [tables[label] for label in TopologicalSorter(after).static_order()]
        except CycleError as circle:
            target, source = next(
                (target, source)
                for target, source in pairwise(circle.args[1])
                if not any(tables[source].needs(n) for n, to in tables[source].links.items() if to == target)
            )
            after[source].remove(target)
