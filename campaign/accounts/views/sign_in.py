"""The pages that a visitor can reach: signing in, and the links that make an account or set a password."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from axes.utils import reset as forgive_failures
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from campaign.accounts import membership
from campaign.accounts.forms import ForgottenForm, NewAccountForm, NewPasswordForm, SignInForm
from campaign.accounts.mail import mail_reset_links
from campaign.accounts.models import FirstLink, Invitation, User
from campaign.forms.post_data import posted
from campaign.refusal import Refusal


def by_link(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Open to visitors, and its address, which holds a key, is never sent on as a Referer."""

    @wraps(view)
    def without_referer(request: HttpRequest) -> HttpResponseBase:
        response = view(request)
        # Under no-referrer, browsers would also blank the Origin that the CSRF check reads.
        response["Referrer-Policy"] = "strict-origin"
        return response

    return login_not_required(without_referer)


def _sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    FirstLink.objects.all().delete()


def _spent(request: HttpRequest, kind: str) -> HttpResponse:
    return render(request, "accounts/spent_link.html", {"kind": kind}, status=404)


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, no_accounts=not User.objects.any_with_password())


sign_in = by_link(SignIn.as_view())


@by_link
def first_account(request: HttpRequest) -> HttpResponse:
    link = FirstLink.opened_by(request.GET.get("key", ""))
    if not link.exists():
        return _spent(request, "first")
    form = NewAccountForm(posted(request), may_claim=True)
    if form.is_valid():
        with transaction.atomic():
            if not link.select_for_update().first():
                return _spent(request, "first")
            if form.create():
                _sign_in(request, form.user)
                return redirect("home")
    return render(request, "accounts/first_account.html", {"form": form})


@by_link
def join(request: HttpRequest) -> HttpResponse:
    invitation = Invitation.objects.opened_by(request.GET.get("key", ""))
    if invitation is None:
        return _spent(request, "invitation")
    user = request.user if isinstance(request.user, User) else None
    seated = user and user.seats.filter(campaign=invitation.campaign).exists()
    if seated and not invitation.seat:
        return redirect(invitation.campaign)
    form = NewAccountForm(posted(request))
    if request.method == "POST" and (user or form.is_valid()):
        try:
            with transaction.atomic():
                seat = membership.join(user or form.user, invitation) if user or form.create() else None
        except Refusal:
            return _spent(request, "invitation")
        if seat:
            if not user:
                _sign_in(request, form.user)
            messages.success(request, f"Welcome to {invitation.campaign}, {seat}.")
            return redirect(invitation.campaign)
    return render(request, "accounts/join.html", {"form": form, "invitation": invitation})


@by_link
def set_password(request: HttpRequest) -> HttpResponse:
    user = User.objects.for_reset(request.GET.get("key", ""))
    if user is None:
        return _spent(request, "password")
    form = NewPasswordForm(user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/set_password.html", {"form": form, "account": user})
    form.save()
    forgive_failures(username=user.username)
    _sign_in(request, user)
    messages.success(request, "Your password is set.")
    return redirect("home")


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(posted(request)) if settings.SENDS_MAIL else None
    if form and form.is_valid():
        try:
            mail_reset_links(form.cleaned_data["email"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(
                request,
                "If an account has that address, look there for a link. "
                "If none comes in five minutes, ask again, or ask whoever runs this server.",
            )
            return redirect("sign_in")
    return render(request, "accounts/forgotten.html", {"form": form})
