"""Puts a backup in place: checks all of it first, and keeps what it replaces."""

import errno
import json
import shutil
import sqlite3
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import connections

from config.storage import backups, folders, upgrades
from config.storage.backups import MANIFEST
from config.storage.folders import DATABASE, SECRET_KEY_FILE


@dataclass(frozen=True)
class Restored:
    kept: Path | None
    new_key: bool


def restore(file: Path) -> Restored:
    database = backups.database_file()
    with folders.scratch(settings.GLOAMING_DATA, ".restore-") as staged:
        unpack(file, staged)
        if problem := backups.damage(staged / DATABASE):
            raise refusal(file, f"holds a damaged database ({problem})")
        applied = backups.migrations_in(staged / DATABASE)
        if not applied:
            raise refusal(file, "holds no Gloaming database")
        upgrades.refuse_newer(applied, str(file))
        connections.close_all()
        with upgrades.alone():
            kept = keep(database)
            try:
                # Through SQLite, not by renaming: one transaction, which a running server sees whole.
                backups.copy_database(staged / DATABASE, database)
            except sqlite3.Error as error:
                raise CommandError(f"Cannot write to {database} ({error}).") from error
            new_key = (staged / SECRET_KEY_FILE).read_bytes() != settings.SECRET_KEY.encode()
            if new_key:
                (staged / SECRET_KEY_FILE).chmod(0o600)
                (staged / SECRET_KEY_FILE).replace(settings.GLOAMING_DATA / SECRET_KEY_FILE)
    upgrades.migrate()
    return Restored(kept, new_key)


def refusal(file: Path, cause: str) -> CommandError:
    return CommandError(f"{file} {cause}. Nothing was changed.")


def unpack(file: Path, staged: Path) -> None:
    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
            manifest = json.loads(archive.read(MANIFEST)) if MANIFEST in names else None
            if not isinstance(manifest, dict) or manifest.get("format") != backups.FORMAT:
                raise refusal(file, "is not a Gloaming backup")
            if manifest.get("version") != backups.VERSION:
                raise refusal(file, "is from a newer release of Gloaming")
            if missing := {DATABASE, SECRET_KEY_FILE} - set(names):
                raise refusal(file, f"lacks its {min(missing)}")
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(staged).free:
                raise refusal(file, "needs more disk space than is free")
            archive.extractall(staged)  # It checks each file's checksum, and keeps names inside the folder.
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise refusal(file, f"needs more disk space than is free ({error.strerror})") from error
        raise refusal(file, f"cannot be read ({error.strerror})") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        raise refusal(file, "is cut off, damaged or not a Gloaming backup") from error


def keep(database: Path) -> Path | None:
    """A sound database is kept as a backup. A damaged one is moved aside as it is, for rescue."""
    if not database.exists() or not database.stat().st_size:
        return None
    kept = backups.folder() / f"before-restore-{backups.stamp()}"
    if not backups.damage(database):
        backups.write(kept.with_suffix(".zip"))
        return kept.with_suffix(".zip")
    with (settings.GLOAMING_DATA / "server.lock").open("a") as lock:
        if not locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
            raise CommandError("The current database is damaged. Stop the server, then restore. Nothing was changed.")
        kept.mkdir()
        (kept / SECRET_KEY_FILE).write_text(settings.SECRET_KEY, encoding="utf-8")
        for path in list(database.parent.glob(f"{database.name}*")):
            path.rename(kept / path.name)
    return kept
