"""How much to measure, and how it is reported."""

import math
import os
import platform
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import django
import psutil


@dataclass(frozen=True)
class Plan:
    samples: int = 200
    tables: int = 200
    seconds: int = 20
    rates: tuple[int, ...] = (25, 35, 50, 70, 100)
    entries: int = 100_000
    kills: int = 50
    seed: int = 1
    break_catch_up: bool = False


QUICK = Plan(samples=30, tables=20, seconds=4, rates=(25, 50), entries=10_000, kills=3)


class Missing(Exception):
    """A program that a row needs is not installed."""


@dataclass(frozen=True)
class Figure:
    measure: str
    figure: str
    target: str = ""
    holds: bool | None = None  # None where there is no target, or nothing was measured.


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.inf


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms"


def against(measure: str, value: float, base: float, limit: float, of: str) -> Figure:
    figure = f"{ms(value)} against {ms(base)}: {value / base:.2f} times as long"
    return Figure(measure, figure, f"at most {limit} times as long as {of}", value <= limit * base)


def machine() -> str:
    cpu = Path("/proc/cpuinfo")
    lines = cpu.read_text().splitlines() if cpu.exists() else []
    model = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    return (
        f"{model}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB; {platform.system()}, "
        f"Python {platform.python_version()}, Django {django.__version__}, SQLite {sqlite3.sqlite_version}; "
        f"load average at the start {psutil.getloadavg()[0]:.1f}"
    )


def table(figures: Iterable[Figure]) -> str:
    """As Markdown."""
    verdicts = {True: "yes", False: "NO", None: ""}
    rows = [("Measure", "Figure", "Target", "Holds")]
    rows += [(each.measure, each.figure, each.target, verdicts[each.holds]) for each in figures]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
    return "\n".join([lines[0], "|" + "|".join("-" * (width + 2) for width in widths) + "|", *lines[1:]])
