"""Long reads and writes that leave other tables playing."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import QuerySet

PAGE_SIZE = 500

_USUAL_TURN = sys.getswitchinterval()
_jobs: set[object] = set()
_jobs_lock = threading.Lock()


@contextmanager
def giving_way() -> Iterator[None]:
    """A busy thread keeps the interpreter for 5 ms a turn, and a roll waits for a turn after each of its queries."""
    job = object()
    with _jobs_lock:
        _jobs.add(job)
        sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        with _jobs_lock:
            _jobs.remove(job)
            if not _jobs:
                sys.setswitchinterval(_USUAL_TURN)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees one moment. `atomic` would do that too, but on SQLite it takes the write lock."""
    if connection.in_atomic_block:
        yield
        return
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with giving_way(), connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def pages(events: QuerySet[Any, Any]) -> Iterator[list[Any]]:
    """Oldest first. The rows may be events or their `values()`."""
    after = 0
    while page := list(events.filter(seq__gt=after).order_by("seq")[:PAGE_SIZE]):
        yield page
        after = page[-1]["seq"] if isinstance(page[-1], dict) else page[-1].seq
