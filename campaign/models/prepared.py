"""Queries whose SQL is written once. The ORM takes ten times as long to write it as SQLite does to run it."""

import copy
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from django.db import connection
from django.db.models import QuerySet

# Stands for an argument while the SQL is written. No real id is this large.
_MARK = 2**60


def prepared(write: Callable[..., QuerySet]) -> Callable[..., list[Any]]:
    """Make a function that returns a queryset return its rows.

    Positional arguments are ids or text that the query only compares. Keyword arguments may shape it.
    """

    @cache
    def compiled(kinds: tuple[type, ...], **shape: Any) -> tuple[QuerySet, Any, str, tuple, list[Any]]:
        marks = [kind(_MARK + index) for index, kind in enumerate(kinds)]
        rows = write(*marks, **shape)
        # `connection` is a proxy, so this compiler runs on the connection of whichever thread uses it.
        compiler = rows.query.get_compiler(connection=connection)
        sql, parameters = compiler.as_sql()
        if any(str(mark) in str(one) for one in parameters if one not in marks for mark in marks):
            raise TypeError(f"{write.__name__} changes an argument, so its SQL cannot be written once.")
        return rows, compiler, sql, tuple(parameters), marks

    @wraps(write)
    def read(*arguments: int | str, **shape: Any) -> list[Any]:
        model_rows, model_compiler, sql, parameters, marks = compiled(tuple(map(type, arguments)), **shape)
        given = dict(zip(marks, arguments, strict=True))
        # PostgreSQL's driver wraps an integer in a subclass, which still equals its mark.
        filled = [given.get(parameter, parameter) for parameter in parameters]
        compiler, rows = copy.copy(model_compiler), model_rows.all()
        compiler.as_sql = lambda: (sql, filled)
        rows.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(rows)

    return read
