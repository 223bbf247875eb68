"""A plain form that is sent twice, by a double click or after a lost reply, is carried out once."""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any, cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from campaign.accounts.models import Receipt, User

KEPT = timedelta(hours=1)
# In seconds. The second request holds a thread while it waits for the first one's answer.
PATIENCE = 20


class SentOnce(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        if not (getattr(view, "login_required", True) and _is_plain_form(request)):
            return None
        Receipt.objects.filter(created__lt=timezone.now() - KEPT).delete()
        receipt, is_first = Receipt.objects.get_or_create(key=_key(request), user=cast(User, request.user))
        if not is_first:
            return _same_answer(request, receipt)
        # Going back to a form after doing something else, such as its opposite, is a new intention.
        Receipt.objects.filter(user=receipt.user_id, answered=True).delete()
        request.META["woundwort.receipt"] = receipt.pk
        return None

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if key := request.META.get("woundwort.receipt"):
            receipt = Receipt.objects.filter(pk=key)
            if isinstance(response, HttpResponseRedirect):
                receipt.update(answered=True, location=response.url)
            elif request.FILES and isinstance(response, HttpResponse) and response.status_code == 200:
                # An upload may end in a report. Any other form that gets a page back was refused.
                receipt.update(answered=True, page=response.text)
            else:
                receipt.delete()
        return response


def _is_plain_form(request: HttpRequest) -> bool:
    """Actions and the editor have keys of their own, and no script sends a form twice."""
    if request.method != "POST" or "HX-Request" in request.headers or "X-Editor" in request.headers:
        return False
    return "csrfmiddlewaretoken" in request.POST and "key" not in request.POST


def _key(request: HttpRequest) -> str:
    """The CSRF token is masked anew for each page, so it tells one showing of a form from the next."""
    files = hashlib.sha256()
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            for chunk in upload.chunks():
                files.update(chunk)
            upload.seek(0)
    sent = (request.user.pk, request.get_full_path(), sorted(request.POST.lists()), files.hexdigest())
    # Keyed, since a form may hold a password.
    return salted_hmac(__name__, ascii(sent), algorithm="sha256").hexdigest()


def _same_answer(request: HttpRequest, receipt: Receipt) -> HttpResponse | None:
    """None if the first was refused, so that the view says why."""
    give_up = time.monotonic() + PATIENCE
    while first := Receipt.objects.filter(pk=receipt.pk).first():
        if first.answered:
            return HttpResponseRedirect(first.location) if first.location else HttpResponse(first.page)
        if time.monotonic() >= give_up:
            return render(request, "accounts/still_working.html", status=202)
        time.sleep(0.2)
    return None
