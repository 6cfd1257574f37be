"""Many tables on one server: at rest, in play, and all coming back after a restart."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Collection
from dataclasses import replace

from benchmarks.engines import engines
from benchmarks.figures import Figure, Plan, against, ms, percentile, python
from benchmarks.one_table import WARM_UP, delivered
from benchmarks.screen import Screen
from benchmarks.stage import Stage, open_screens, stage

STORM_PATIENCE = 120  # Seconds.
RATE, DEBIANS_RATE, AIM = 25, 35, 50  # Rolls a second.


async def _gather(scene: Stage, plan: Plan) -> float:
    """Opens every screen. Returns the p95 of a table that is alone, over both systems, taken first."""
    await open_screens(scene.tables[:2])
    times = [await delivered(scene.tables[turn % 2], turn // 2) for turn in range(2 * WARM_UP + plan.samples)]
    await open_screens(scene.tables[2:])
    return percentile(times[2 * WARM_UP :], 0.95)


async def _play(scene: Stage, plan: Plan, rate: int) -> tuple[int, int, float, float]:
    """Rolls delivered, rolls made, their p95, and the share of a core used.

    A roll is timed from when it was due, so a server that falls behind cannot slow the clock that measures it.
    """
    chance, rolls = random.Random(plan.seed), []
    start, cpu = time.perf_counter(), scene.cpu()
    for turn in range(rate * plan.seconds):
        due = start + turn / rate
        await asyncio.sleep(due - time.perf_counter())
        rolls.append(asyncio.create_task(chance.choice(scene.tables).timed_roll(turn, due)))
    times = [seconds for seconds in await asyncio.gather(*rolls) if seconds is not None]
    return len(times), len(rolls), percentile(times, 0.95), (scene.cpu() - cpu) / (time.perf_counter() - start)


async def _rates(scene: Stage, plan: Plan, alone: float, setting: str, *, judged: bool) -> AsyncIterator[Figure]:
    best, failed = 0, ""
    for rate in plan.rates:
        arrived, made, p95, core = await _play(scene, plan, rate)
        name = f"{plan.tables} tables, {rate} rolls/s, {setting}"
        speed = against(f"{name}: p95", p95, alone, 3, "one table's p95")
        if rate == plan.rates[0]:
            yield Figure(name, f"{arrived} of {made} delivered, {core:.0%} of a core", "every roll", arrived == made)
            speed = replace(speed, figure=f"{speed.figure}, on {python()}")
            yield speed if judged else replace(speed, target="", holds=None)
        if arrived < made or not speed.holds:
            failed = f"; at {rate}, p95 {ms(p95)} and {arrived} of {made} delivered"
            break
        best = rate
    name, figure = f"Highest rate that holds, {setting}", f"{best or 'none'}{failed or ', the highest tried'}"
    least = DEBIANS_RATE if python().startswith("Debian") else RATE
    target = f"{least} on {python()}; the aim is {AIM}"
    yield Figure(name, figure, target, best >= least) if judged else Figure(name, figure)


def _screens(scene: Stage) -> list[Screen]:
    return [screen for table in scene.tables for screen in table.screens]


async def _idle(scene: Stage, plan: Plan) -> AsyncIterator[Figure]:
    screens = _screens(scene)
    await asyncio.sleep(3)
    start, cpu, attempts = time.perf_counter(), scene.cpu(), sum(screen.attempts for screen in screens)
    await asyncio.sleep(2 * plan.seconds)
    core = (scene.cpu() - cpu) / (time.perf_counter() - start)
    memory = sum(process.memory_info().rss for process in scene.processes) / 2**20
    dropped = sum(screen.attempts for screen in screens) - attempts
    name = f"{len(screens):,} idle screens"
    yield Figure(f"{name}: CPU", f"{core:.1%} of a core, {dropped} dropped", "under 15%", core < 0.15 and not dropped)
    yield Figure(f"{name}: memory", f"{memory:.0f} MiB", "under 150 MiB", memory < 150)


async def _storm(scene: Stage) -> AsyncIterator[Figure]:
    """Every table has missed a roll, and all come back in the same instant to a server that has just started."""
    screens = _screens(scene)
    for screen in screens:
        await screen.close()
        screen.attempts = 0
    missed = [(table, await table.roll(0)) for table in scene.tables]
    await scene.restart()

    async def current(screen: Screen, seq: int) -> None:
        screen.open()
        await screen.shows(seq)
        await screen.live.wait()

    start = time.perf_counter()
    waits = [asyncio.create_task(current(screen, seq)) for table, seq in missed for screen in table.screens]
    back, lost = await asyncio.wait(waits, timeout=STORM_PATIENCE)
    seconds, again = time.perf_counter() - start, sum(screen.attempts > 1 for screen in screens)
    for wait in lost:
        wait.cancel()
    figure = f"{len(back):,} current in {seconds:.1f} s; {again:,} tried more than once"
    yield Figure(f"{len(screens):,} screens reconnecting at once", figure, "all current again", not lost)


async def crowd(plan: Plan, rows: Collection[str]) -> AsyncIterator[Figure]:
    """These rows share one server, as filling it takes longer than measuring it."""
    async with stage(plan.tables) as scene:
        alone = await _gather(scene, plan)
        parts = {
            "idle": _idle(scene, plan),
            "load": _rates(scene, plan, alone, "one process", judged=True),
            "storm": _storm(scene),
        }
        for name, part in parts.items():
            if name in rows:
                async for figure in part:
                    yield figure


async def postgres(plan: Plan) -> AsyncIterator[Figure]:
    with engines() as env:
        async with stage(plan.tables, processes=2, env=env) as scene:
            alone = await _gather(scene, plan)
            async for figure in _rates(scene, plan, alone, "PostgreSQL, Redis, two processes", judged=False):
                yield figure
