"""Reading a campaign's game state from the database, one query for each table."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db import connection
from django.db.models.base import ModelState

from campaign.models import Binnable, State
from campaign.models.rulesets import RULESETS


class Query(NamedTuple):
    sql: str
    columns: list[str]
    converters: list[tuple[str, Callable[..., Any], Any]]

    def values(self, record: Sequence[Any]) -> dict[str, Any]:
        values = dict(zip(self.columns, record, strict=True))
        for column, convert, expression in self.converters:
            values[column] = convert(values[column], expression, None)
        return values


def belongs(model: type[State], ruleset: str) -> bool:
    return model._meta.app_label == ruleset or model._meta.app_label not in RULESETS


@cache
def query_for(model: type[State], with_bin: bool) -> Query:
    """As `prepared`, but for raw records, which `build` turns into rows and saving compares with."""
    path, root = "", model
    while root.parent != "campaign":
        path, root = f"{path}{root.parent}__", root.holder()
    wanted: dict[str, int] = {f"{path}campaign": 0}
    if issubclass(root, Binnable) and not with_bin:
        wanted[f"{path}binned"] = False
    columns = [field.attname for field in model._meta.concrete_fields if field.name not in model.prose]
    rows = model._base_manager.filter(**wanted).order_by("position", "pk").values_list(*columns)
    compiler = rows.query.get_compiler(connection=connection)
    sql, _ = compiler.as_sql()
    found = compiler.get_converters([expression for expression, _, _ in compiler.select])
    converters = [
        (columns[index], convert, expression)
        for index, (functions, expression) in found.items()
        for convert in functions
    ]
    return Query(sql, columns, converters)


def build(model: type[State], values: dict[str, Any], links: dict[str, Any]) -> Any:
    """A row made without `Model.__init__`, which would cost more than all the rest of a load or fork."""
    row = model.__new__(model)
    row.__dict__ = values
    row._state = ModelState()
    row._state.adding, row._state.db, row._state.fields_cache = values["id"] is None, "default", links
    return row
