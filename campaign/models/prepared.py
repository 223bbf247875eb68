"""Queries whose SQL is written once. The ORM takes ten times as long to write it as SQLite does to run it."""

from collections.abc import Callable, Collection
from functools import cache, lru_cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from campaign.models.records import Columns

QueryWriter = Callable[..., QuerySet[Any, Any]]
QueryRunner = Callable[..., list[Any]]

# Stands for an argument while the SQL is written. No real id is this large.
_MARK = 2**60


def prepared_records(write: QueryWriter) -> QueryRunner:
    """Make a function that returns a `values_list` return the cursor's tuples.

    Positional arguments are ids or text that the query only compares. Keyword arguments may shape it.
    """

    # Each number of arguments has its own SQL.
    @lru_cache(128)
    def written(kinds: tuple[type, ...], **shape: Any) -> tuple[str, tuple, list[Any]]:
        marks = [kind(_MARK + index) for index, kind in enumerate(kinds)]
        sql, parameters = write(*marks, **shape).query.sql_with_params()
        if any(str(mark) in str(one) for one in {*parameters} - {*marks} for mark in marks):
            raise TypeError("This query changes an argument, so its SQL cannot be written once.")
        return sql, parameters, marks

    def read(*arguments: int | str, **shape: Any) -> list[Any]:
        sql, parameters, marks = written(tuple(map(type, arguments)), **shape)
        given = dict(zip(marks, arguments, strict=True))
        with connection.cursor() as cursor:
            # PostgreSQL's driver wraps an integer in a subclass, which still equals its mark.
            cursor.execute(sql, [given.get(parameter, parameter) for parameter in parameters])
            return cursor.fetchall()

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
