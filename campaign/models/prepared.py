"""Queries whose SQL is written once. The ORM takes ten times as long to write it as SQLite does to run it."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Any

from django.db.models import QuerySet

from campaign.models.plans import cursor_for
from campaign.models.records import Columns

QueryWriter = Callable[..., QuerySet[Any, Any]]
QueryRunner = Callable[..., list[Any]]

# Stands for an argument while the SQL is written. No real id is this large.
_MARK = 2**60

Answers = dict[tuple[str, tuple], list[Any]]
_SHARED: ContextVar[Answers | None] = ContextVar("shared", default=None)


@contextmanager
def sharing(answers: Answers | None) -> Iterator[None]:
    """Within it, a prepared query with the same SQL and arguments as one in `answers` is not run again."""
    before = _SHARED.set(answers)
    try:
        yield
    finally:
        _SHARED.reset(before)


def _fetch(sql: str, values: dict[str, Any]) -> list[Any]:
    with cursor_for(len(values)) as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()


def prepared_records(write: QueryWriter) -> QueryRunner:
    """Make a function that returns a `values_list` return the cursor's tuples.

    Positional arguments are ids or text that the query only compares. Keyword arguments may shape it.
    """

    # Each number of arguments has its own SQL.
    @lru_cache(128)
    def written(kinds: tuple[type, ...], **shape: Any) -> tuple[str, dict[str, Any], dict[str, int]]:
        marks = [kind(_MARK + index) for index, kind in enumerate(kinds)]
        sql, parameters = write(*marks, **shape).query.sql_with_params()
        if any(str(mark) in str(one) for one in {*parameters} - {*marks} for mark in marks):
            raise TypeError("This query changes an argument, so its SQL cannot be written once.")
        # By name, since Django takes as long to find each `%s` for SQLite as SQLite does to run the query.
        values = {f"p{index}": one for index, one in enumerate(parameters)}
        names = iter(values)
        sql = re.sub("%[%s]", lambda found: "%%" if found[0] == "%%" else f"%({next(names)})s", sql)
        # PostgreSQL's driver wraps an integer in a subclass, which still equals its mark.
        places = {mark: place for place, mark in enumerate(marks)}
        return sql, values, {name: places[one] for name, one in values.items() if one in places}

    def read(*arguments: int | str, **shape: Any) -> list[Any]:
        sql, values, places = written(tuple(map(type, arguments)), **shape)
        values = values | {name: arguments[place] for name, place in places.items()}
        if (answers := _SHARED.get()) is None:
            return _fetch(sql, values)
        if (query := (sql, tuple(values.values()))) not in answers:
            answers[query] = _fetch(sql, values)
        return list(answers[query])

    return read


def prepared(
    model: Any, along: str = "", without: Collection[str] = ()
) -> Callable[[QueryWriter], QueryRunner]:
    """The same for rows of `model`. `along` stands for `select_related`, and `without` for `defer`."""

    @cache
    def columns() -> tuple[Columns, Columns | None]:
        # Not sooner, since models may still be loading.
        return Columns(model, without), Columns(model._meta.get_field(along).related_model) if along else None

    def names() -> list[str]:
        own, other = columns()
        return own.names + [f"{along}__{name}" for name in (other.names if other else ())]

    def row_of(record: tuple) -> Any:
        own, other = columns()
        row = own.row(record[: len(own.names)])
        if other and (values := record[len(own.names) :])[other.names.index("id")]:
            setattr(row, along, other.row(values))
        return row

    def decorate(write: QueryWriter) -> QueryRunner:
        records = prepared_records(lambda *marks, **shape: write(*marks, **shape).values_list(*names()))
        return lambda *arguments, **shape: [row_of(record) for record in records(*arguments, **shape)]

    return decorate
