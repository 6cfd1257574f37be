"""One table on an otherwise idle server: how soon a roll arrives, and whether a long log slows anything."""

import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import median

from websockets.asyncio.client import connect

from benchmarks.client import HOST, Client
from benchmarks.figures import Figure, Plan, against, ms
from benchmarks.stage import Table, open_screens, stage
from tests.servers import ROOT

PAUSE = 0.04  # Seconds between samples, so that each starts from rest.
WARM_UP = 5
ENTRY = "x" * 1000  # About the size of a roll's frame.
SHORT_LOG = 1000


@asynccontextmanager
async def bare_broadcast() -> AsyncIterator[Callable[[], Awaitable[float]]]:
    server = await asyncio.create_subprocess_exec(sys.executable, "-m", "benchmarks.bare", stdout=-1, cwd=ROOT)
    try:
        assert server.stdout
        url = f"ws://{HOST}:{int(await server.stdout.readline())}"
        async with AsyncExitStack() as stack:
            sender, *screens = [await stack.enter_async_context(connect(url, proxy=None)) for _each in range(7)]

            async def timed() -> float:
                start = time.perf_counter()
                await sender.send(ENTRY)
                for screen in screens:
                    await screen.recv()
                return time.perf_counter() - start

            yield timed
    finally:
        server.kill()
        await server.wait()


async def delivered(table: Table, turn: int) -> float:
    await asyncio.sleep(PAUSE)
    seconds = await table.timed_roll(turn)
    if seconds is None:
        raise RuntimeError("A roll did not reach every screen of its table.")
    return seconds


async def roll(plan: Plan) -> AsyncIterator[Figure]:
    async with stage() as scene, bare_broadcast() as broadcast:
        await open_screens(scene.tables)
        for table in scene.tables:
            for turn in range(WARM_UP):
                await delivered(table, turn)
            ours, bare, cpu = [], [], scene.cpu()
            for turn in range(plan.samples):
                ours.append(await delivered(table, turn))
                await asyncio.sleep(PAUSE)
                bare.append(await broadcast())
            name = f"{table.system.title()} roll"
            yield against(
                f"{name}: POST to the last of six screens", median(ours), median(bare), 18, "a bare broadcast"
            )
            yield Figure(f"{name}: the server's CPU time", ms((scene.cpu() - cpu) / plan.samples))


async def fetched(client: Client, path: str) -> float:
    start = time.perf_counter()
    (await client.get(path)).expect(200)
    return time.perf_counter() - start


async def _everything(table: Table, turn: int) -> dict[str, float]:
    player, middle = table.players[0], table.links["seq"] // 2
    return {
        "sheet": await fetched(player.client, player.sheet),
        "display": await fetched(table.display, table.links["display"]),
        "dashboard": await fetched(table.gm, table.links["dashboard"]),
        "paging": await fetched(player.client, f"{table.path}log/?before={middle}"),
        "roll": await delivered(table, turn),
    }


async def log(plan: Plan) -> AsyncIterator[Figure]:
    """Two databases, as one that held both logs would hide a scan of the whole table."""
    async with stage(entries=SHORT_LOG) as short, stage(entries=plan.entries) as long:
        await open_screens([*short.tables, *long.tables])
        times: dict[str, dict[tuple[str, bool], list[float]]] = defaultdict(lambda: defaultdict(list))
        for turn in range(-WARM_UP, plan.samples // 2):
            for scene in (short, long) if turn % 2 else (long, short):
                for table in scene.tables:
                    for name, seconds in (await _everything(table, turn)).items():
                        times[name][table.system, scene is long] += [seconds] if turn >= 0 else []
        for name, found in times.items():
            pairs = [(median(found[each.system, True]), median(found[each.system, False])) for each in long.tables]
            value, base = max(pairs, key=lambda pair: pair[0] / pair[1])
            yield against(f"{plan.entries:,} log entries: {name}", value, base, 1.2, f"with {SHORT_LOG:,}")
