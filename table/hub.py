"""One for each process. It hears wake-ups, reads a campaign's journal once, and sends each socket its frame.

Wake-ups only save time: every two seconds the hub also asks the database, so a lost one does no harm.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from channels.layers import get_channel_layer
from django.db import connection

from sheets.journal import group_name
from table import listeners
from table.listeners import Listener

SWEEP = 2  # Seconds.
BEAT_EVERY, SEEN_EVERY, REJOIN_EVERY = 2, 5, 300  # Sweeps. The in-memory layer forgets a group after a day.

logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(2, thread_name_prefix="feed")
T = TypeVar("T")


async def in_database(function: Callable[..., T], *args: Any) -> T:
    """On the feed's own threads, which keep their connections until one fails."""

    def run() -> T:
        try:
            return function(*args)
        finally:
            if connection.errors_occurred:
                connection.close()

    return await asyncio.get_running_loop().run_in_executor(_threads, run)


class Hub:
    def __init__(self) -> None:
        self.tables: dict[int, set[Listener]] = {}
        self._layer = get_channel_layer()
        self._channel = ""
        self._groups: set[int] = set()
        self._due: set[int] = set()
        self._busy: set[int] = set()
        self._seated: set[int] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._start(self._listen())
        self._start(self._keep_sweeping())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def add(self, listener: Listener) -> None:
        self.tables.setdefault(listener.campaign_id, set()).add(listener)
        self._start(self._join(listener.campaign_id))
        self.wake(listener.campaign_id)

    def remove(self, listener: Listener) -> None:
        table = self.tables.get(listener.campaign_id, set())
        table.discard(listener)
        if not table:
            self.tables.pop(listener.campaign_id, None)

    def wake(self, campaign_id: int) -> None:
        self._due.add(campaign_id)
        if campaign_id not in self._busy:
            self._busy.add(campaign_id)
            self._start(self._deliver(campaign_id))

    async def _deliver(self, campaign_id: int) -> None:
        """One at a time for each campaign, so frames stay in order and a burst of wake-ups becomes one reading."""
        try:
            while campaign_id in self._due:
                self._due.discard(campaign_id)
                table = list(self.tables.get(campaign_id, ()))
                greeted = {listener for listener in table if listener.checked}
                frames = await in_database(listeners.catch_up, campaign_id, table) if table else {}
                for listener in table:
                    if listener not in frames:
                        self.remove(listener)
                        await listener.dismiss()
                    elif frames[listener] or listener not in greeted:
                        await listener.send(listener.text(frames[listener] or {}))
        except Exception:
            logger.exception("Could not deliver to campaign %s; trying again soon", campaign_id)
        finally:
            self._busy.discard(campaign_id)

    async def _join(self, campaign_id: int) -> None:
        if self._channel and campaign_id not in self._groups:
            self._groups.add(campaign_id)
            try:
                await self._layer.group_add(group_name(campaign_id), self._channel)
            except Exception:
                self._groups.discard(campaign_id)  # The next sweep tries again.

    async def _listen(self) -> None:
        while True:
            try:
                if not self._channel:
                    self._channel = await self._layer.new_channel()
                    await self._tend_groups()
                self.wake((await self._layer.receive(self._channel))["campaign"])
            except Exception as error:
                logger.warning("No wake-ups are arriving (%s); screens may be two seconds late", error)
                await asyncio.sleep(SWEEP)

    async def _tend_groups(self) -> None:
        for campaign_id in self._groups - self.tables.keys():
            self._groups.discard(campaign_id)
            with contextlib.suppress(Exception):
                await self._layer.group_discard(group_name(campaign_id), self._channel)
        for campaign_id in self.tables.keys() - self._groups:
            await self._join(campaign_id)

    async def _keep_sweeping(self) -> None:
        for turn in count(1):
            await asyncio.sleep(SWEEP - time.monotonic() % SWEEP)
            try:
                if turn % REJOIN_EVERY == 0:
                    self._groups &= self._groups - self.tables.keys()
                self._start(self._tend_groups())
                await self._sweep(turn)
            except Exception:
                logger.exception("Could not look over the tables")

    async def _sweep(self, turn: int) -> None:
        last = await in_database(listeners.last_events, list(self.tables)) if self.tables else {}
        for campaign_id, table in self.tables.items():
            if any(listener.cursor != last.get(campaign_id) or not listener.checked for listener in table):
                self.wake(campaign_id)
        everyone = [listener for table in self.tables.values() for listener in table if listener.checked]
        before, self._seated = self._seated, {listener.seat.pk for listener in everyone if listener.seat}
        arrived = self._seated if turn % SEEN_EVERY == 0 else self._seated - before
        if arrived or before - self._seated:
            with contextlib.suppress(Exception):  # A full disk must not stop the heartbeat.
                await in_database(listeners.mark_seen, arrived, before - self._seated)
        if everyone and (turn % BEAT_EVERY == 0 or before != self._seated):
            await self._beat(everyone, to_all=turn % BEAT_EVERY == 0)

    async def _beat(self, everyone: list[Listener], *, to_all: bool) -> None:
        """A phone's socket can die with no close event, so pages count on hearing something."""
        gms = {listener for listener in everyone if listener.seat and listener.seat.is_gm}
        online = await in_database(listeners.online, {listener.campaign_id for listener in gms}) if gms else {}
        for listener in everyone if to_all else gms:
            if listener in self.tables.get(listener.campaign_id, ()):
                await listener.send(listener.text({"online": online[listener.campaign_id]} if listener in gms else {}))


_hubs: WeakKeyDictionary[asyncio.AbstractEventLoop, Hub] = WeakKeyDictionary()


def hub() -> Hub:
    loop = asyncio.get_running_loop()
    if loop not in _hubs:
        _hubs[loop] = Hub()
    return _hubs[loop]
