"""Telling accounts from guests, and finding one by its name."""

import unicodedata

from django.contrib.auth.models import User

GUEST = "guest-"


def stored(name: str) -> str:
    """Phones capitalise what is typed, and SQLite cannot ignore case in Cyrillic. So names are stored folded."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def is_account(user: object) -> bool:
    return isinstance(user, User) and user.is_active and user.has_usable_password()


def find(name: str) -> User | None:
    user = User.objects.filter(username=stored(name)).first()
    return user if is_account(user) else None
