"""The websocket. It only ever sends: every write is an HTTP request."""

import contextlib
from importlib import import_module
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, QueryDict, parse_cookie

from table.hub import hub, in_database
from table.listeners import Listener
from table.views.feed import load_following

GONE = 4403  # Tells the page that reconnecting is no use.


def _as_request(scope: Any) -> HttpRequest:
    """So that the socket is authorised by the same code as a poll."""
    request = HttpRequest()
    request.GET = QueryDict(scope["query_string"])  # type: ignore[assignment]
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    request.user = get_user(request)
    return request


class FeedConsumer(AsyncWebsocketConsumer):
    channel_layer_alias = None  # The hub listens for all of them.
    listener: Listener | None = None

    def _authorise(self) -> Listener:
        request, route = _as_request(self.scope), self.scope["url_route"]["kwargs"]
        screen, language, cursor = load_following(request, **route)
        listener = Listener(
            screen.viewer.campaign.pk, screen.name, screen.character_id, language, cursor, self._send, self._dismiss
        )
        listener.told, listener.seat = cursor, screen.viewer.seat
        if listener.seat:
            listener.user_id, listener.session_key = request.user.pk, request.session.session_key
        else:
            listener.display_token = route["token"]
        return listener

    async def connect(self) -> None:
        try:
            self.listener = await in_database(self._authorise)
        except (Http404, PermissionDenied):
            return await self.close()
        await self.accept()
        hub().add(self.listener)

    async def disconnect(self, code: int) -> None:
        if self.listener:
            hub().remove(self.listener)

    async def _send(self, text: str) -> None:
        with contextlib.suppress(Exception):  # It has just closed, which must not cost the others their frames.
            await self.send(text)

    async def _dismiss(self) -> None:
        with contextlib.suppress(Exception):
            await self.close(GONE)
