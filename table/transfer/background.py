"""Long reads and writes that leave other tables playing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.db import connection, connections
from django.db.models import QuerySet

from sheets.records.turns import BATCH, giving_way, taking_turns

PAGE_SIZE = 500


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


def batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    items = iter(items)
    while batch := list(islice(items, BATCH)):
        yield batch


def append(rows: list[Any]) -> None:
    """Like `bulk_create`, which spends most of its time making SQL and holds the write lock all the while."""
    if not rows:
        return
    database, meta = connections["default"], rows[0]._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    table, *columns = map(database.ops.quote_name, [meta.db_table, *(field.column for field in fields)])
    sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(fields))})"
    for batch in batches(rows):
        ready = [[field.get_db_prep_save(getattr(row, field.attname), database) for field in fields] for row in batch]
        with taking_turns(), database.cursor() as cursor:
            cursor.executemany(sql, ready)
