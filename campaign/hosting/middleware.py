from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

# In bytes. Uploads go to disk before any view can weigh them.
MOST_FROM_A_VISITOR = 64 * 2**10
MOST_FROM_A_MEMBER = 2 * 2**30


def most_bytes_from(user: Any) -> int:
    return MOST_FROM_A_MEMBER if user.is_authenticated else MOST_FROM_A_VISITOR


class PrivatePages(GZipMiddleware):
    """No cache keeps a page unless its view says so, and text travels compressed."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault("Cache-Control", "no-store")
        if response.get("Content-Type", "").startswith("text/"):
            return super().process_response(request, response)
        return response


class SignInRequired(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponseBase | None:
        if turned_away := super().process_view(request, *view):
            return turned_away
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length) > most_bytes_from(request.user):
            raise RequestDataTooBig(f"A request of {length} bytes was refused.")
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # A script would follow a redirect, and put the sign-in page into a panel.
        if "HX-Request" in request.headers or "X-Redraw" in request.headers:
            return HttpResponse("Sign in first.", status=401, content_type="text/plain")
        return super().handle_no_permission(request, view_func)
