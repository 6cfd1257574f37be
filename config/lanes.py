"""Each browser queues behind itself, so that one which floods the server cannot take every request thread."""

import asyncio
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import parse_cookie

# Writes go one at a time. Two from one sender would keep SQLite's lock between them, and starve the rest.
WIDTHS = {"read": 2, "write": 1, "upload": 1}

_lanes: WeakValueDictionary[tuple[str, str], asyncio.Semaphore] = WeakValueDictionary()


def lane(scope: Any, headers: dict[bytes, bytes]) -> asyncio.Semaphore:
    """It lasts for as long as a request holds it or waits for it."""
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    sender = cookies.get(settings.SESSION_COOKIE_NAME) or (scope.get("client") or [""])[0]
    kind = "read"
    if scope["method"] == "POST":
        kind = "upload" if headers.get(b"content-type", b"").lower().startswith(b"multipart/") else "write"
    return _lanes.setdefault((sender, kind), asyncio.Semaphore(WIDTHS[kind]))
