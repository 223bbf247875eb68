from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest


class Page(NamedTuple):
    rows: list[Any]
    number: int
    has_more: bool


def page_of(request: HttpRequest, rows: QuerySet, size: int, overlap: int = 0) -> Page:
    """The page that the address asks for. Django's paginator would count every row to draw it."""
    asked = request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isdecimal() and len(asked) < 7 else 1
    found = list(rows[(number - 1) * size : number * size + 1])
    return Page(found[: size + overlap], number, len(found) > size)
