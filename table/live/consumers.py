"""The websocket. It only ever sends: every write is an HTTP request."""

import contextlib
import time
from collections import Counter
from importlib import import_module
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.db import OperationalError, connection
from django.http import Http404, HttpRequest, QueryDict, parse_cookie

from table.live.following import load_following
from table.live.hub import hub, in_database
from table.live.listeners import Listener

GONE = 4403  # Tells the page that reconnecting is no use.
CROWDED = 4429  # The page polls instead, and tries again.
PATIENCE = 4  # Seconds in the queue. The page gives up soon after, and a crowd would never get through.
MAX_SOCKETS = settings.GLOAMING_MAX_SOCKETS  # In one process.
MAX_SOCKETS_EACH = 100  # Of one seat, or one display link.
MAX_IGNORED = 100  # Messages sent to a socket before it is closed.

_open: Counter[str] = Counter()


def _as_request(scope: Any) -> HttpRequest:
    """So that the socket is authorised by the same code as a poll."""
    request = HttpRequest()
    request.GET = QueryDict(scope["query_string"])
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    request.user = get_user(request)
    return request


class FeedConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = None  # The hub listens for all of them.
    listener: Listener | None = None
    counted_as = ""
    ignored = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # `disconnect` is not called for a consumer that fails or is cancelled.
            if self.listener:
                hub().remove(self.listener)
                _open[self.counted_as] -= 1
                if not _open[self.counted_as]:
                    del _open[self.counted_as]

    def _authorise(self, arrived: float) -> Listener:
        if time.monotonic() - arrived > PATIENCE:
            raise TimeoutError
        connection.close_if_unusable_or_obsolete()  # As before a request: the database may have restarted.
        request, route = _as_request(self.scope), self.scope["url_route"]["kwargs"]
        screen, language, cursor = load_following(request, **route)
        listener = Listener(
            screen.viewer.campaign.pk, screen.name, screen.character_id, language, cursor, self._send, self._dismiss
        )
        listener.told, listener.seat, listener.mark = cursor, screen.viewer.signed_in, request.GET.get("mark", "")
        if listener.seat:
            listener.user_id, listener.session_key = request.user.pk, request.session.session_key
        else:
            listener.display_token = route["token"]
        return listener

    async def connect(self) -> None:
        try:
            listener = await in_database(self._authorise, time.monotonic())
        except (Http404, PermissionDenied, TimeoutError, OperationalError):
            return await self.close()
        await self.accept()
        sender = listener.seat.token if listener.seat else listener.display_token
        if _open[sender] >= MAX_SOCKETS_EACH or _open.total() >= MAX_SOCKETS:
            return await self.close(CROWDED, "Too many open screens")
        _open[sender] += 1
        self.listener, self.counted_as = listener, sender
        hub().add(listener)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        self.ignored += 1
        if self.ignored == MAX_IGNORED:
            await self.close(CROWDED, "This socket only sends")

    async def _send(self, text: str) -> None:
        with contextlib.suppress(Exception):  # It has just closed, which must not cost the others their frames.
            await self.send(text)

    async def _dismiss(self) -> None:
        with contextlib.suppress(Exception):
            await self.close(GONE)
