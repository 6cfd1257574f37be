"""Five seats play while the server is killed, their networks fail and the disk fills. Nothing may be lost or leak."""

import asyncio
import contextlib
import random
import re
from collections import Counter
from collections.abc import AsyncIterator, Iterator

import psutil

from benchmarks import pages
from benchmarks.client import Client
from benchmarks.figures import Figure, Plan
from benchmarks.ledger import Ledger
from benchmarks.line import Line
from benchmarks.stage import Stage, open_screens, stage
from benchmarks.writes import KINDS, Write, gms_writes, players_writes

PATIENCE = 120  # Seconds, for anything that must happen sooner or later.
PACE = 0.2  # Screens retry five times as fast as real ones, so that they are back before the next kill.
MISHAPS = {"cut": [Line.cut], "stall": [Line.stall], "lost reply": [Line.deafen, Line.cut]}


class Evening:
    def __init__(self, scene: Stage, lines: list[Line], seed: int) -> None:
        self.scene, self.lines, self.chance = scene, lines, random.Random(seed)
        self.table = table = next(each for each in scene.tables if each.system == "polymorph")
        self.ledger = Ledger(scene.server.data, table)
        self.writes: list[Write] = []
        self.mishaps: Counter[str] = Counter()
        self.playing = False
        rolls: list[Write] = []
        self.seats = {table.gm: gms_writes(table, self.ledger.first_darkness, random.Random(f"{seed} gm"), rolls)}
        for place, player in enumerate(table.players):
            self.seats[player.client] = players_writes(table, place, random.Random(f"{seed} {place}"), rolls)
        self.clients = [table.gm, table.display, *(player.client for player in table.players)]
        for line, client, screen in zip(lines, self.clients, table.screens, strict=True):
            client.port = screen.client.port = line.port
            client.patience, screen.pace = 3, PACE

    def _next(self, writes: Iterator[Write]) -> Write:
        self.writes.append(next(writes))
        return self.writes[-1]

    async def _play(self, client: Client, writes: Iterator[Write]) -> None:
        while self.playing:
            async with asyncio.timeout(PATIENCE):
                await self._next(writes).insist(client)
            await asyncio.sleep(0.05)

    async def _after_writes(self, number: int) -> None:
        """Faults are spaced by writes, not by seconds, so a slow machine meets as many."""
        goal = len(self.writes) + number
        async with asyncio.timeout(PATIENCE):
            while len(self.writes) < goal:
                await asyncio.sleep(0.005)

    async def _after_each_kind(self) -> None:
        """Mishaps can hold the GM up for the whole of a short run, which would then have no undo or void to lose."""
        async with asyncio.timeout(PATIENCE):
            while not {write.kind for write in self.writes if write.acknowledged} >= KINDS:
                await asyncio.sleep(0.005)

    async def _mishap(self, name: str) -> None:
        lines = self.chance.sample(self.lines, 2)
        for step in MISHAPS[name]:
            for line in lines:
                step(line)
            await self._after_writes(self.chance.randint(5, 9))
        for line in lines:
            line.mend()
        self.mishaps[name] += 1

    async def suffer(self, kills: int) -> Figure:
        """Each round has every mishap in some order, and ends with a kill. A last round has no kill."""
        self.playing = True
        async with asyncio.TaskGroup() as seats:
            for client, writes in self.seats.items():
                seats.create_task(self._play(client, writes))
            await self._after_each_kind()
            for turn in range(kills + 1):
                for name in self.chance.sample(list(MISHAPS), len(MISHAPS)):
                    await self._mishap(name)
                if turn < kills:
                    await self._after_writes(self.chance.randint(1, 10))
                    await asyncio.sleep(self.chance.uniform(0, 0.02))  # Anywhere in a request, not only at its start.
                    await self.scene.restart()
                    self.mishaps["SIGKILL"] += 1
            self.playing = False
        return Figure("Faults", ", ".join(f"{name} × {times}" for name, times in sorted(self.mishaps.items())))

    async def fill_the_disk(self) -> Figure:
        """No file of the server may grow, or be written at all. Then there is room again, with no restart."""
        if not hasattr(psutil, "RLIMIT_FSIZE"):
            return Figure("A full disk", "not measured: this needs Linux", holds=False)
        server, before = self.scene.processes[0], self.ledger.seq
        tries = {client: self._next(writes) for client, writes in self.seats.items() if client is not self.table.gm}
        soft, hard = server.rlimit(psutil.RLIMIT_FSIZE)
        server.rlimit(psutil.RLIMIT_FSIZE, (0, hard))
        for client in self.seats:
            client.close()
            client.patience = PATIENCE
        replies = [await write.send(client) for client, write in tries.items()]
        reads = (await self.table.gm.get(self.table.links["dashboard"])).status == 200
        unchanged = self.ledger.seq == before
        server.rlimit(psutil.RLIMIT_FSIZE, (soft, hard))
        for client, write in tries.items():
            await write.send(client)
        checks = {
            "writes refused": unchanged and all(reply.status == 503 for reply in replies),
            "cause named": all("disk" in reply.text for reply in replies),
            "pages load": reads,
            "recovers": all(write.acknowledged for write in tries.values()),
        }
        figure = ", ".join(f"{name}: {'yes' if holds else 'NO'}" for name, holds in checks.items())
        return Figure("A full disk", figure, "an honest error, then recovery", all(checks.values()))

    async def compare_screens(self) -> Figure:
        """After a last message, which every screen may see, so that it is known when they have caught up."""
        last = Write("last", "say", f"{self.table.path}say/", {"text": "Good night"})
        self.writes.append(last)
        async with asyncio.timeout(PATIENCE):
            await last.insist(self.table.gm)
        faults, seq = [], self.ledger.seq
        for screen in self.table.screens:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(screen.shows(seq), 30)
            screen.client.patience = PATIENCE
            log = "" if screen.path == self.table.links["display"] else f"{self.table.path}log/"
            if difference := await pages.difference(screen, log):
                faults.append(difference)
        screens = self.table.screens
        figure = (
            f"{len(screens) - len(faults)} of {len(screens)} equal, after {sum(each.connections for each in screens)} "
            f"connections and {sum(each.refreshes for each in screens)} reloads"
        )
        return Figure("Screens", "; ".join([figure, *faults[:2]]), "each equal to a fresh load", not faults)

    def check_secrets(self) -> Figure:
        """Against everything that each screen was ever sent, not only what it shows at the end."""
        secrets = [write for write in self.writes if write.readers and write.acknowledged and not write.target]
        leaks = []
        for client, screen in zip(self.clients, self.table.screens, strict=True):
            entries, html = screen.entries, "".join([screen.page, *(screen.fragments or ())])
            for write in secrets:
                shown = write.event in entries or bool(re.search(rf"Слово {write.name}\b", html))
                if shown and client not in write.readers:
                    leaks.append(f"{write.name} reached {screen.path}")
        figure = "; ".join(leaks[:2]) or f"{len(secrets):,} secret, blind or whispered"
        return Figure("Secrets", figure, "none sent to another screen", bool(secrets) and not leaks)


async def run(plan: Plan) -> AsyncIterator[Figure]:
    async with contextlib.AsyncExitStack() as stack:
        scene = await stack.enter_async_context(
            stage(module="benchmarks.broken" if plan.break_catch_up else "gloaming")
        )
        lines = [await stack.enter_async_context(Line(scene.server.port)) for _each in range(6)]
        evening = Evening(scene, lines, plan.seed)
        for screen in evening.table.screens:
            screen.client.patience = PATIENCE
            await screen.load()
        await open_screens([evening.table])
        yield await evening.suffer(plan.kills)
        yield await evening.fill_the_disk()
        yield await evening.compare_screens()
        yield evening.check_secrets()
        for figure in evening.ledger.audit(evening.writes):
            yield figure
