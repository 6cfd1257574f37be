"""Word for someone who left before their answer came. A message travels in an answer's cookie, so it cannot do that."""

from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest

_KEY = "notices"


def leave(request: HttpRequest, text: str) -> None:
    """Keep it for this device's next page. The session is read afresh, as it may have changed or ended since."""
    session = SessionStore(request.session.session_key)
    waiting = session.get(_KEY, [])
    if session.session_key:
        session[_KEY] = [*waiting[-4:], text]
        session.save()


def take(request: HttpRequest) -> list[str]:
    return list(request.session.pop(_KEY, ()))
