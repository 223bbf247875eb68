"""How a dialog and a result are sent, to htmx and to a browser without JavaScript."""

from typing import Any
from urllib.parse import urlsplit

from django.http import HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, retarget, trigger_client_event

from campaign.accounts.access import Request
from campaign.chronicle.reports import report_of
from campaign.models import Event
from campaign.refusal import Refusal


def way_back(request: Request) -> str:
    """The page that the form was opened from, or else the Table."""
    table = request.member.campaign.get_absolute_url()
    url = request.POST.get("next") or request.headers.get("Referer", "")
    if not (url.isprintable() and url_has_allowed_host_and_scheme(url, request.get_host())):
        return table
    parts = urlsplit(url)
    if not parts.path.startswith(table) or parts.path == request.path:
        return table
    query = QueryDict(parts.query, mutable=True)
    query.pop("done", None)
    return f"{parts.path}?{query.urlencode()}".removesuffix("?")


def dialog(request: Request, template: str, context: dict[str, Any]) -> HttpResponse:
    """Render a template that extends `frame`: the dialog for htmx, and otherwise a whole page."""
    frame = "campaign/dialog.html" if request.htmx else "campaign/dialog_page.html"
    return render(request, template, context | {"frame": frame, "next": way_back(request)})


def done(request: Request, event: Event, next_page: str = "", repeated: bool = False) -> HttpResponse:
    """Show what happened, and have the page redraw."""
    if request.htmx and not next_page:
        context = {"report": report_of(event.pk, request.member, brief=True), "repeated": repeated}
        response = retarget(render(request, "campaign/result.html", context), "#result")
        return trigger_client_event(response, "acted", {"clock": request.member.campaign.clock})
    page = next_page or way_back(request)
    url = f"{page}{'&' if '?' in page else '?'}done={event.pk}"
    return HttpResponseClientRedirect(url) if request.htmx else HttpResponseRedirect(url)


def refused(request: Request, title: str, refusal: Refusal) -> HttpResponse:
    return dialog(request, "campaign/refused.html", {"title": title, "reason": refusal})
