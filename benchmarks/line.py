"""One device's network: a relay on loopback that can be cut, stalled or made to lose replies."""

import asyncio
import contextlib

from benchmarks.client import HOST


class Line:
    def __init__(self, target: int) -> None:
        self.target, self.port = target, 0
        self._up, self._down, self._plugged = asyncio.Event(), asyncio.Event(), True
        self._ends: set[asyncio.StreamWriter] = set()
        self.mend()

    async def __aenter__(self) -> "Line":
        self._server = await asyncio.start_server(self._relay, HOST, 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._server.close()
        self.cut()

    def cut(self) -> None:
        """Drops what is on its way, and lets nothing connect until it is mended."""
        self._plugged = False
        for end in self._ends:
            end.transport.abort()
        self._up.set()
        self._down.set()

    def stall(self) -> None:
        """Holds everything back, and neither side is told."""
        self._up.clear()
        self._down.clear()

    def deafen(self) -> None:
        """Requests arrive, but their replies and the feed are held back."""
        self._down.clear()

    def mend(self) -> None:
        self._plugged = True
        self._up.set()
        self._down.set()

    async def _relay(self, from_device: asyncio.StreamReader, device: asyncio.StreamWriter) -> None:
        with contextlib.closing(device), contextlib.suppress(OSError, asyncio.CancelledError):
            if self._plugged:
                from_server, server = await asyncio.open_connection(HOST, self.target)
                self._ends |= {device, server}
                await asyncio.gather(_pass(from_device, server, self._up), _pass(from_server, device, self._down))
                self._ends -= {device, server}


async def _pass(source: asyncio.StreamReader, sink: asyncio.StreamWriter, flowing: asyncio.Event) -> None:
    with contextlib.closing(sink), contextlib.suppress(OSError):
        while data := await source.read(65536):
            await flowing.wait()
            if sink.is_closing():
                return
            sink.write(data)
            await sink.drain()
