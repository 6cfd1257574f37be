"""The short version of `run.py bench faults`."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks import faults
from benchmarks.figures import Plan, table

pytestmark = pytest.mark.sweep


def run(**plan):
    async def collect():
        return [figure async for figure in faults.run(Plan(**plan))]

    with ThreadPoolExecutor(1) as thread:  # An open Playwright holds this thread's event loop.
        figures = thread.submit(asyncio.run, collect()).result()
    print(table(figures))
    return {figure.measure: figure for figure in figures}


def failures(figures):
    return [name for name, figure in figures.items() if figure.holds is False]


def test_kills_failing_networks_and_a_full_disk_lose_nothing():
    figures = run(kills=2)
    assert "SIGKILL × 2" in figures["Faults"].figure
    assert sum(figure.holds is not None for figure in figures.values()) == 6
    for kind in ("undos", "voids"):
        assert re.search(rf"{kind}: [1-9]", figures["Acknowledged writes"].figure)
    assert failures(figures) == []


def test_the_run_fails_when_catch_up_is_broken():
    figures = run(kills=0, break_catch_up=True)
    assert failures(figures) == ["Screens"]
    assert re.search("is missing|differs", figures["Screens"].figure)  # As it missed a new entry, or an undo.
