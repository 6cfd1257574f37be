"""Ending sessions, with the sockets that they opened, and clearing away guests who sit nowhere."""

import contextlib
from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.models import User
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import Q
from django.utils import timezone

from sheets.models import Campaign, Seat
from sheets.people import campaigns
from sheets.people.guests import GUEST
from sheets.records.journal import writing

GRACE = timedelta(days=1)  # A guest has no seat while their import runs.
BATCH = 500


def seats_of(user: User) -> list[Seat]:
    return list(Seat.objects.filter(holders__user=user).select_related("campaign").order_by("campaign_id"))


def recheck(seats: Iterable[Seat]) -> None:
    """Through the journal, so that it reaches every process. Call it once the session or the holder is gone."""
    for seat in seats:
        with contextlib.suppress(Campaign.DoesNotExist), writing(seat) as pen:
            campaigns.recheck_screens(pen)


def _owners() -> Iterator[tuple[str, int]]:
    """A session signed with another key is left alone: the host may yet put the right key back."""
    salt = SessionStore().key_salt
    for key, data in Session.objects.values_list("pk", "session_data").iterator():
        with contextlib.suppress(signing.BadSignature, KeyError):
            yield key, int(signing.loads(data, salt=salt)[SESSION_KEY])


def _delete(keys: list[str]) -> None:
    for start in range(0, len(keys), BATCH):
        Session.objects.filter(pk__in=keys[start : start + BATCH]).delete()


def end_all(user: User, *, but: str | None = None) -> None:
    _delete([key for key, owner in _owners() if owner == user.pk and key != but])
    recheck(seats_of(user))


def clear_guests() -> int:
    """Also deletes the sessions that have expired or lost their user. Returns the number of guests."""
    before = timezone.now() - GRACE
    guests = User.objects.filter(username__startswith=GUEST, password__startswith=UNUSABLE_PASSWORD_PREFIX)
    idle = guests.filter(Q(last_login__lt=before) | Q(last_login=None, date_joined__lt=before), holdings=None)
    count = idle.delete()[1].get(User._meta.label, 0)
    owners = list(_owners())  # Before the users are read, so that a newcomer's session is not taken for an orphan.
    users = set(User.objects.values_list("pk", flat=True))
    _delete([key for key, owner in owners if owner not in users])
    SessionStore.clear_expired()
    return count
