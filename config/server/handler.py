"""Runs a whole request in one hop to a small pool of threads, which keep their database connections.

Every view is synchronous. Django's own ASGI handler would make a thread and a connection for each request,
and cross between the thread and the event loop at each middleware.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIHandler
from django.http import FileResponse, HttpResponse, HttpResponseBase

from config import bodies
from config.server import queueing

THREADS = 6


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.pool = ThreadPoolExecutor(THREADS, thread_name_prefix="request")
        # Through asgiref, so that async_to_sync in a view comes back to the server's loop.
        self.respond_in_pool = sync_to_async(self.respond, thread_sensitive=False, executor=self.pool)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        allowed = bodies.limit(scope["path"], headers.get(b"content-type", b""))
        with SpooledTemporaryFile(max_size=settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            while True:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return
                body.write(message.get("body", b""))
                if body.tell() > allowed:
                    return await self.send_response(bodies.refusal(allowed, headers), send)
                if not message.get("more_body"):
                    break
            body.seek(0)
            async with queueing.turn(scope, headers) as in_time:
                response = await self.respond_in_pool(scope, body, receive, send) if in_time else too_busy()
            if response is not None:
                await self.send_response(response, send)

    def respond(self, scope: Any, body: IO[bytes], receive: Any, send: Any) -> HttpResponseBase | None:
        """The response to send, or None if it was a stream and has been sent."""
        signals.request_started.send(sender=type(self), scope=scope)
        request, refused = self.create_request(scope, body)
        if request is None:
            return refused
        response = self.get_response(request)
        try:
            if not response.streaming:
                return response
            async_to_sync(self.stream)(response, receive, send)
            return None
        finally:
            response.close()

    async def stream(self, response: Any, receive: Any, send: Any) -> None:
        """Django would gather a plain iterator into one list. Here it is sent as it is made."""
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        gone = asyncio.ensure_future(receive())  # After the body, the only message is a disconnect.
        if not response.is_async:
            parts = iter(response)
            # Under async_to_sync this runs on the view's own thread, which owns any cursor that the iterator holds.
            next_batch = sync_to_async(lambda: batch(parts, self.chunk_size))

            async def batches() -> Any:
                while not gone.done() and (content := await next_batch()):
                    yield content

            response.streaming_content = batches()
        try:
            await self.send_response(response, send)
        finally:
            gone.cancel()


def too_busy() -> HttpResponse:
    return HttpResponse(status=503, content_type="text/plain", headers={"X-Content-Type-Options": "nosniff"})


def batch(parts: Any, size: int) -> bytes:
    """Enough small parts to be worth a hop between threads. An empty part says: send these now."""
    content = bytearray()
    for part in parts:
        content += part
        if len(content) >= size or (content and not part):
            break
    return bytes(content)
