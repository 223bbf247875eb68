from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.accounts import membership
from campaign.accounts.forms import ChangePasswordForm, ConfirmingForm, DisplayNameForm, EmailForm
from campaign.accounts.models import User
from campaign.forms.post_data import posted
from campaign.refusal import Refusal


def _renames(user: User, form: DisplayNameForm) -> bool:
    try:
        membership.rename(user, form.cleaned_data["display_name"])
    except Refusal as refusal:
        form.add_error("display_name", str(refusal))
    return not form.errors


def account(request: HttpRequest) -> HttpResponse:
    """Three forms on one page. The button says which was sent."""
    user = cast(User, request.user)
    sent = {request.POST.get("change"): request.POST}
    name = DisplayNameForm(sent.get("name"), initial={"display_name": str(user)})
    password = ChangePasswordForm(user, sent.get("password"))
    email = EmailForm(sent.get("email"), initial={"email": user.email}, auto_id="email_%s")
    password.request = email.request = request
    if name.is_valid() and _renames(user, name):
        messages.success(request, f"The table now knows you as {user}.")
    elif password.is_valid():
        password.save()
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and your other devices are signed out.")
    elif email.is_valid():
        user.email = email.cleaned_data["email"]
        user.save(update_fields=["email"])
        messages.success(
            request, "Your email address is saved." if user.email else "Your email address is removed."
        )
    else:
        forms = {"name": name, "password": password, "email": email if settings.SENDS_MAIL else None}
        return render(request, "accounts/account.html", forms)
    return redirect("account")


def delete_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = ConfirmingForm(posted(request))
    form.request = request
    if form.is_valid():
        try:
            membership.close_account(user)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("sign_in")
    seats = user.seats.filter(campaign__deleted=None).select_related("campaign")
    alone = [seat for seat in seats if membership.is_alone(seat)]
    needed = [seat for seat in seats if seat not in alone and membership.is_only_gm(seat)]
    return render(request, "accounts/delete_account.html", {"form": form, "alone": alone, "needed": needed})
