from typing import Any

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth.models import User
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from sheets.people import guests as names
from sheets.people import limits

MAX_USER_NAME = 40
MAX_PASSWORD = 200
TAKEN = _("This name is taken. Choose another, or sign in if it is yours.")
WEAK = {  # By the codes of Django's validators, whose Russian is stiff.
    "password_too_short": _("This password is too short. Use at least 8 characters."),
    "password_too_common": _("This password is too common. Choose another."),
    "password_too_similar": _("This password is too similar to the user name."),
}


def name_field(**kwargs: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"})
    return forms.CharField(label=_("User name"), max_length=MAX_USER_NAME, widget=widget, **kwargs)


def password_field(label: Any, purpose: str, **kwargs: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": f"{purpose}-password"})
    return forms.CharField(label=label, max_length=MAX_PASSWORD, strip=False, widget=widget, **kwargs)


def try_password(request: HttpRequest, name: str, password: str) -> User | None:
    """Every password is tried here, so that every wrong one counts."""
    name, address = names.stored(name), limits.address(request)
    turns = [
        (limits.PASSWORDS_OF_NAME_AT_ADDRESS, (name, address)),
        (limits.PASSWORDS_AT_ADDRESS, address),
        (limits.PASSWORDS_OF_NAME, name),
    ]
    for limit, sender in turns:
        limit.take(sender)
    user = authenticate(request, username=name, password=password)
    if not isinstance(user, User):
        return None
    for limit, sender in turns:
        limit.give_back(sender)
    return user


class CallersForm(forms.Form):
    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request = request


class SignInForm(CallersForm):
    username = name_field()
    password = password_field(_("Password"), "current")

    def clean(self) -> None:
        if not self.errors:
            self.user = try_password(self.request, self.cleaned_data["username"], self.cleaned_data["password"])
            if self.user is None:
                self.add_error("password", _("No account has this name and password."))


class NewPasswordForm(CallersForm):
    new_password = password_field(_("New password"), "new", help_text=_("At least 8 characters."))
    again = password_field(_("The same password again"), "new")

    def clean(self) -> None:
        if password := self.cleaned_data.get("new_password"):
            owner = User(username=self.cleaned_data.get("username", self.request.user.get_username()))
            try:
                password_validation.validate_password(password, owner)
            except ValidationError as error:
                self.add_error("new_password", WEAK.get(error.error_list[0].code or "", error))
            if self.cleaned_data.get("again", password) != password:
                self.add_error("again", _("The two passwords differ."))


class RegisterForm(NewPasswordForm):
    username = name_field()
    field_order = ["username"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        stored = names.stored(name)
        UnicodeUsernameValidator(message=_("Use only letters, digits and @ . + - _, with no spaces."))(stored)
        # One character can unfold into many.
        self.fields["username"].run_validators(stored)
        if stored.startswith(names.GUEST) or User.objects.filter(username=stored).exists():
            raise ValidationError(TAKEN)
        return name


class ConfirmingForm(CallersForm):
    password = password_field(_("Current password"), "current")

    def clean_password(self) -> None:
        if not try_password(self.request, self.request.user.get_username(), self.cleaned_data["password"]):
            raise ValidationError(_("That is not this account's password."))


class ChangePasswordForm(ConfirmingForm, NewPasswordForm):
    field_order = ["password"]
