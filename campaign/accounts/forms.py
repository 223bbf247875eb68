from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from campaign.accounts.models import User
from campaign.forms.fields import Name

LONGEST_NAME = 40
TAKEN = "That name is taken here. Choose another, or sign in if it is yours."


class Username(Name):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **options)
        self.widget.attrs.update(autocomplete="username", autocorrect="off", spellcheck="false")

    def validate(self, value: str) -> None:
        super().validate(value)
        # A ligature can stand for many letters.
        if len(User.plain_name(value)) > 150:
            raise forms.ValidationError("That name is too long.")


def password_field(label: str, autocomplete: str, help_text: str = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, max_length=1000, widget=widget, help_text=help_text)


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. Capitals matter in the password.",
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].label = "Name"


class NewPasswordForm(forms.Form):
    new_password = password_field(
        "New password", "new-password", "At least 8 characters. A few words do well."
    )
    again = password_field("The same again", "new-password")

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean(self) -> None:
        password, again = self.cleaned_data.get("new_password"), self.cleaned_data.get("again")
        if password and again and password != again:
            self.add_error("again", "The two passwords differ.")
        elif password:
            try:
                password_validation.validate_password(password, self.user)
            except forms.ValidationError as error:
                self.add_error("new_password", error)

    def save(self) -> None:
        self.user.set_password(self.cleaned_data["new_password"])
        self.user.save(update_fields=["password"])


class NewAccountForm(NewPasswordForm):
    username = Username(label="Your name", help_text="You sign in with it, and the table sees it.")
    field_order = ["username"]

    def __init__(self, data: Any, *, may_claim: bool = False) -> None:
        """With `may_claim`, an account that has no password yet is taken up instead of refused."""
        super().__init__(User(), data)
        self.may_claim = may_claim
        self.fields["new_password"].label = "Password"

    def clean_username(self) -> str:
        name = self.cleaned_data["username"]
        existing = User.objects.named(name)
        if existing and (existing.has_usable_password() or not self.may_claim):
            raise forms.ValidationError(TAKEN)
        self.user = existing or User(username=name)
        return name

    def clean(self) -> None:
        super().clean()
        # Hashing is slow on purpose, so it is done before any lock is taken.
        if not self.errors:
            self.user.set_password(self.cleaned_data["new_password"])

    def create(self) -> bool:
        """False if someone else took the name a moment ago."""
        try:
            with transaction.atomic():
                self.user.save()
        except IntegrityError:
            self.add_error("username", TAKEN)
        return not self.errors


class ConfirmingForm(forms.Form):
    """Asks for the password, with the same throttling as signing in."""

    password = password_field("Your present password", "current-password")
    request: HttpRequest

    def clean_password(self) -> str:
        password = self.cleaned_data["password"]
        if not authenticate(self.request, username=self.request.user.get_username(), password=password):
            raise forms.ValidationError("That is not your password.")
        return password


class ChangePasswordForm(NewPasswordForm, ConfirmingForm):
    field_order = ["password"]


class EmailForm(ConfirmingForm):
    email = forms.EmailField(required=False, max_length=254, help_text="Used only to reset your password.")
    field_order = ["email"]


class DisplayNameForm(forms.Form):
    display_name = Name(max_length=LONGEST_NAME, label="Name at the table")


class ForgottenForm(forms.Form):
    email = forms.EmailField(max_length=254, label="Your email address")
