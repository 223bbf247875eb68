from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.models.folded import in_order


class Page(NamedTuple):
    """Part of a long list, with links to the parts beside it. journal/pages.html draws those."""

    rows: list[Any]
    next: str = ""
    next_label: str = "Next"
    previous: str = ""
    number: int = 0

    @property
    def fingerprint(self) -> list[list[Any]]:
        """For `{% kept %}`: the rows' own columns and annotations."""
        return [[value for name, value in vars(row).items() if name != "_state"] for row in self.rows]


def link_with(request: HttpRequest, name: str, value: int) -> str:
    query = request.GET.copy()
    query.pop("done", None)
    query[name] = str(value)
    return f"?{query.urlencode()}"


def page_of(request: HttpRequest, rows: QuerySet | list[Any], size: int, overlap: int = 0) -> Page:
    """The page that the address asks for. Django's paginator would count every row to draw it."""
    asked = request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isdecimal() and len(asked) < 7 else 1
    found = list(rows[(number - 1) * size : number * size + 1])
    return Page(
        found[: size + overlap],
        next=link_with(request, "page", number + 1) if len(found) > size else "",
        previous=link_with(request, "page", number - 1) if number > 1 else "",
        number=number,
    )


def page_by_name(request: HttpRequest, rows: QuerySet, size: int, in_full: QuerySet) -> Page:
    """Sorted here, since SQLite cannot put numbers within names in order.

    Of `rows` only the names are read. The page's own are then fetched from `in_full`, by their ids.
    """
    keys = sorted((in_order(folded), pk) for folded, pk in rows.values_list("folded", "pk"))
    page = page_of(request, [pk for _, pk in keys], size)
    found = in_full.in_bulk(page.rows)
    return page._replace(rows=[found[pk] for pk in page.rows if pk in found])
