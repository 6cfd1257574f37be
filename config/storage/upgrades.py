"""Brings the database up to this release: never without a backup, and never one from a newer release."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from config.storage import backups

ADVISORY_LOCK = int.from_bytes(b"gloaming")


def migrate() -> None:
    with alone():
        if safeguard():
            call_command("migrate", interactive=False, verbosity=0)


def safeguard(*, always: bool = False) -> bool:
    """Refuses a newer database and backs up an older one. Says whether there is anything to migrate."""
    applied = applied_migrations()
    refuse_newer(applied, "The database")
    pending = bool(set(MigrationLoader(None).graph.nodes) - applied)
    if applied and (pending or always) and connection.vendor == "sqlite":
        backups.rotate("before-upgrade")
    return pending


def applied_migrations() -> set[tuple[str, str]]:
    if connection.vendor == "sqlite":
        # Not through Django, whose connection would set the journal mode of a file that we may have to refuse.
        return backups.migrations_in(backups.database_file())
    return set(MigrationRecorder(connection).applied_migrations())


def refuse_newer(applied: Iterable[tuple[str, str]], what: str) -> None:
    on_disk = MigrationLoader(None).disk_migrations or {}
    known = set(on_disk) | {tuple(old) for migration in on_disk.values() for old in migration.replaces}
    if unknown := sorted(set(applied) - known):
        raise CommandError(
            f"{what} is from a newer release of Gloaming (it has the migration {'.'.join(unknown[0])}). "
            "Nothing was changed. Upgrade Gloaming, or restore a backup made by this release."
        )


@contextmanager
def alone() -> Iterator[None]:
    """Two processes that start together take turns."""
    if connection.vendor == "sqlite":
        with (settings.GLOAMING_DATA / "upgrade.lock").open("a") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
