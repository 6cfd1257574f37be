"""How a long job leaves the interpreter and the write lock to other tables."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

BATCH = 200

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
def taking_turns() -> Iterator[None]:
    """One short transaction. SQLite's waiting writers sleep and try again, so the lock then stays free for a while."""
    with transaction.atomic():
        start = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep((time.monotonic() - start) / 2)
