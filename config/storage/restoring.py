"""Puts a backup in place: checks all of it first, and keeps what it replaces."""

import errno
import json
import re
import shutil
import sqlite3
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import connections
from django.utils.translation import gettext as _

from config.storage import backups, devices, folders, upgrades
from config.storage.backups import MANIFEST
from config.storage.folders import DATABASE, SECRET_KEY_FILE


@dataclass(frozen=True)
class Restored:
    kept: Path | None
    new_key: bool


def restore(file: Path) -> Restored:
    database = backups.database_file()
    with folders.scratch(settings.GLOAMING_DATA, ".restore-") as staged:
        key = unpack(file, staged)
        if problem := backups.damage(staged / DATABASE):
            raise refusal(_("%(file)s holds a damaged database (%(cause)s)."), file, problem)
        applied = backups.migrations_in(staged / DATABASE)
        if not applied:
            raise refusal(_("%(file)s holds no Gloaming database."), file)
        upgrades.refuse_newer(applied, str(file))
        if upgrades.is_behind(applied):
            upgrades.migrate_copy(staged / DATABASE)  # First, so that a running server never meets old tables.
        connections.close_all()
        with upgrades.alone():
            kept, new_key = keep(database), key != settings.SECRET_KEY
            if kept and kept.is_file() and not new_key:  # There is a sound database, whose cookies will still be good.
                devices.carry(database, staged / DATABASE)
            try:
                # Through SQLite, not by renaming: one transaction, which a running server sees whole.
                backups.copy_database(staged / DATABASE, database)
            except sqlite3.Error as error:
                raise refusal(_("Cannot write to %(file)s (%(cause)s)."), database, error) from error
            if new_key:
                (staged / SECRET_KEY_FILE).chmod(0o600)
                (staged / SECRET_KEY_FILE).replace(settings.GLOAMING_DATA / SECRET_KEY_FILE)
    return Restored(kept, new_key)


def refusal(sentence: str, file: Path | str, cause: object = "") -> CommandError:
    return CommandError(sentence % {"file": file, "cause": cause} + " " + _("Nothing was changed."))


def export_in(content: IO[bytes]) -> str:
    """Give the kind of export that a file is, if it is one. A sheet's copy has its character near its start."""
    content.seek(0)
    found = re.match(rb'(?:\xef\xbb\xbf)?\s*[{<].*?"gloaming"\s*:\s*"([a-z]+)"', content.read(65536), re.S)
    return found[1].decode() if found else ""


def unreadable(file: Path | str, export: str = "") -> CommandError:
    """Refuse a file that is no backup, and say where it goes if it is an export."""
    sentences = {
        "campaign": _("%(file)s holds one campaign, not a backup. Choose it under “Import a campaign”."),
        "character": _("%(file)s holds one character, not a backup. Import it inside a campaign."),
        "pack": _("%(file)s is a pack, not a backup. Choose it under “Start from a pack”, on the home page."),
    }
    return refusal(sentences.get(export) or _("%(file)s is cut off, damaged or not a Gloaming backup."), file)


def unpack(file: Path, staged: Path) -> str:
    """Check and unpack a backup, and return its secret key."""
    no_room = _("%(file)s needs more disk space than is free.")
    try:
        with zipfile.ZipFile(file) as archive:
            names = archive.namelist()
            manifest = json.loads(archive.read(MANIFEST)) if MANIFEST in names else None
            if not isinstance(manifest, dict) or manifest.get("format") != backups.FORMAT:
                raise refusal(_("%(file)s is not a Gloaming backup."), file)
            if manifest.get("version") != backups.VERSION:
                raise refusal(_("%(file)s is from a newer release of Gloaming."), file)
            if missing := {DATABASE, SECRET_KEY_FILE} - set(names):
                raise refusal(_("%(file)s lacks its %(cause)s."), file, min(missing))
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(staged).free:
                raise refusal(no_room, file)
            archive.extractall(staged)  # It checks each file's checksum, and keeps names inside the folder.
        return (staged / SECRET_KEY_FILE).read_text(encoding="utf-8")
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise refusal(no_room, file) from error
        raise refusal(_("%(file)s cannot be read (%(cause)s)."), file, error.strerror) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError) as error:
        with file.open("rb") as content:
            raise unreadable(file, export_in(content)) from error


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
            raise refusal(_("%(file)s is damaged. Stop the server, then use the restore command."), database)
        kept.mkdir()
        (kept / SECRET_KEY_FILE).write_text(settings.SECRET_KEY, encoding="utf-8")
        for path in list(database.parent.glob(f"{database.name}*")):
            path.rename(kept / path.name)
    return kept
