"""A backup is one zip file: a snapshot of the database, and the secret key."""

import json
import os
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _

from config.storage import folders
from config.storage.folders import DATABASE, DURABLE, SECRET_KEY_FILE

FORMAT, VERSION = "gloaming-backup", 1
MANIFEST = "backup.json"
NO_ROOM = {"SQLITE_FULL", "SQLITE_IOERR_SHMOPEN", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_WRITE"}  # Even to read.
DAMAGED = (sqlite3.DatabaseError, UnicodeDecodeError)  # SQLite's message may quote the damaged bytes.
KEPT = {"daily": 14, "before-upgrade": 5, "downloaded": 3}


def database_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This command works on SQLite only. With DATABASE_URL set, use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    path: Path = settings.GLOAMING_DATA / "backups"
    path.mkdir(exist_ok=True)
    return path


def stamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S-%f")[:-3]


def migrations_in(database: Path) -> set[tuple[str, str]]:
    if not database.exists():
        return set()
    try:
        with closing(sqlite3.connect(database, timeout=30)) as db:
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone():
                return set()
            return set(db.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.OperationalError as error:
        raise CommandError(_("Cannot open %(file)s (%(cause)s).") % {"file": database, "cause": error}) from error
    except DAMAGED as error:
        message = _("%(file)s is damaged (%(cause)s). The restore command can replace it.")
        raise CommandError(message % {"file": database, "cause": error}) from error


def copy_database(source: Path, target: Path) -> None:
    """SQLite's own backup: one moment's state, whoever is writing to either file."""
    with closing(sqlite3.connect(source, timeout=30)) as old, closing(sqlite3.connect(target, timeout=30)) as new:
        new.executescript(DURABLE)
        old.backup(new)


def damage(database: Path) -> str:
    """What is wrong with a database file, or an empty string."""
    try:
        with closing(sqlite3.connect(database, timeout=30)) as db:
            (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    except DAMAGED as error:
        if getattr(error, "sqlite_errorname", "") in NO_ROOM:
            message = _("Cannot check %(file)s: the disk may be full. Nothing was changed.")
            raise CommandError(message % {"file": database}) from error
        return str(error)
    return "" if verdict == "ok" else " ".join(verdict.split())


def write(target: Path) -> None:
    """The target appears whole or not at all, readable only by its owner: it holds every link."""
    try:
        with folders.scratch(target.parent, ".backup-") as scratch:
            snapshot, draft = scratch / DATABASE, scratch / "backup.zip"
            copy_database(database_file(), snapshot)
            # Rotation would otherwise push out the good copies with bad ones.
            if problem := damage(snapshot):
                raise CommandError(
                    _("The database is damaged (%(cause)s), so no backup was made.") % {"cause": problem}
                )
            with draft.open("wb") as file:
                with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                    pack(archive, snapshot)
                file.flush()
                os.fsync(file.fileno())
            draft.chmod(0o600)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        message = _("Cannot write the backup %(file)s (%(cause)s).")
        raise CommandError(message % {"file": target, "cause": getattr(error, "strerror", error)}) from error


def pack(archive: zipfile.ZipFile, snapshot: Path) -> None:
    made = datetime.now(UTC).isoformat(timespec="seconds")
    archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "version": VERSION, "made": made}))
    archive.writestr(SECRET_KEY_FILE, settings.SECRET_KEY)  # Without it, restored players would be strangers.
    archive.write(snapshot, DATABASE)


def rotate(kind: str) -> Path:
    """Makes an automatic backup, and only then drops the oldest of its kind."""
    target = folder() / f"{kind}-{stamp()}.zip"
    write(target)
    older = sorted(set(folder().glob(f"{kind}-????-??-??-??????-???.zip")) - {target}, reverse=True)
    for old in older[KEPT[kind] - 1 :]:
        old.unlink(missing_ok=True)
    return target


def make_daily() -> None:
    folders.sweep(folder())
    if not any(folder().glob(f"daily-{stamp()[:10]}-*.zip")):
        rotate("daily")
