"""How often things may be done. The counts live in this process's memory, so a check costs no query."""

import ipaddress
import math
import threading
import time
from collections.abc import Hashable

from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

REMEMBERED = 50_000  # Senders, for each limit. Beyond this the one longest silent is forgotten.


class TooOften(Exception):
    def __init__(self, cause: Promise, seconds: int) -> None:
        wait = ngettext("Try again in %(count)s second.", "Try again in %(count)s seconds.", seconds)
        super().__init__(f"{cause} {wait % {'count': seconds}}")
        self.seconds = seconds


class Limit:
    """A token bucket for each sender: `burst` turns at once, and then `per_minute`."""

    def __init__(self, burst: int, per_minute: int, cause: Promise) -> None:
        self.burst, self.per_minute, self.cause = burst, per_minute, cause
        self._full_at: dict[Hashable, float] = {}
        self._lock = threading.Lock()

    def take(self, sender: Hashable) -> None:
        turn, now = 60 / self.per_minute, time.monotonic()
        with self._lock:
            owed = max(self._full_at.pop(sender, now) - now, 0)
            wait = round(owed - (self.burst - 1) * turn, 3)
            self._full_at[sender] = now + owed + (0 if wait > 0 else turn)
            if len(self._full_at) > REMEMBERED:
                del self._full_at[next(iter(self._full_at))]
        if wait > 0:
            raise TooOften(self.cause, math.ceil(wait))

    def give_back(self, sender: Hashable) -> None:
        """For a guess that was right. Its turn is taken first, or guesses sent together would all be tried."""
        with self._lock:
            if sender in self._full_at:
                self._full_at[sender] -= 60 / self.per_minute


def address(request: HttpRequest) -> str:
    """One IPv6 household has a whole /64 to choose from."""
    text: str = request.META.get("REMOTE_ADDR", "")
    try:
        found = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(found.ipv4_mapped or ipaddress.IPv6Network((int(found), 64), strict=False))


_WRONG_PASSWORDS = _("There have been too many wrong passwords.")

COMMANDS = Limit(500, 600, _("This seat is sending too much at once, so that was not done."))
JOIN_CODES = Limit(60, 6, _("Too many wrong codes have come from your network. The invitation's link still works."))
KNOCKS = Limit(30, 2, _("Too many requests for a seat have come from your network."))
# The tightest is for one name from one address, so that a stranger's guesses do not lock the owner out.
PASSWORDS_OF_NAME_AT_ADDRESS = Limit(10, 1, _WRONG_PASSWORDS)
PASSWORDS_OF_NAME = Limit(100, 2, _WRONG_PASSWORDS)
PASSWORDS_AT_ADDRESS = Limit(100, 6, _WRONG_PASSWORDS)
NEW_ACCOUNTS = Limit(100, 1, _("Too many accounts have been made from your network."))
NEW_CAMPAIGNS = Limit(500, 1, _("Too many campaigns have been made from your network."))
NEW_GUESTS = Limit(2000, 10, _("Too many new people have come from your network."))
