"""Where the data lives by default, and scratch folders that fail at once where they cannot be made."""

import re
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
from django.core.files import locks

DATABASE, SECRET_KEY_FILE = "gloaming.sqlite3", "secret-key"
ADDRESS_FILE, HOST_LINK_FILE, FAR_ADDRESS_FILE = "address", "host-link", "far-address"
SCRATCH, IN_USE = re.compile(r"\.(backup|restore|static)-[0-9a-f]{16}"), ".in-use"
IN_STORE_PYTHON = "Packages/PythonSoftwareFoundation.*/LocalCache/Local/gloaming"
# On macOS, a plain fsync leaves the data in the drive's cache.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"


def default() -> Path:
    usual = Path(platformdirs.user_data_dir("gloaming", appauthor=False))
    return on_windows(usual) if sys.platform == "win32" else usual


def on_windows(old: Path) -> Path:
    """Not AppData: the Microsoft Store's Python redirects that into its own package, which an uninstall deletes."""
    safe = Path.home() / ".gloaming"
    if marks(safe):
        return safe
    # What this Python sees in 0.1.0's folder, by its real path. Otherwise, what another Store Python used last.
    packaged = [file for folder in old.parent.glob(IN_STORE_PYTHON) for file in marks(folder)]
    found = marks(old) or sorted(packaged, key=lambda file: file.stat().st_mtime, reverse=True)
    if not found:
        return safe
    folder = found[0].resolve().parent
    return rescue(folder, safe) if folder.match(IN_STORE_PYTHON) else old


def marks(folder: Path) -> list[Path]:
    """The files that show a folder to be in use. With PostgreSQL there is only the key."""
    return [folder / name for name in (DATABASE, SECRET_KEY_FILE) if (folder / name).is_file()]


def rescue(folder: Path, safe: Path) -> Path:
    """One rename, which Windows refuses while a server has the database open."""
    try:
        folder.rename(safe)
        print(f"Moved the data from {folder} to {safe}, where uninstalling Python leaves it alone.", file=sys.stderr)
    except OSError as error:
        if marks(folder):  # Otherwise another process has just moved it.
            warning = f"Uninstalling Python would delete {folder}. Stop Gloaming and move that folder to {safe}"
            print(f"{warning}: it could not be moved now ({error.strerror}).", file=sys.stderr)
            return folder
    return safe


@contextmanager
def scratch(parent: Path, prefix: str) -> Iterator[Path]:
    """On Windows, tempfile takes "access denied" for a name in use, and tries two billion more (cpython#66305)."""
    folder = parent / f"{prefix}{secrets.token_hex(8)}"
    # On Windows a mode replaces the permissions that files would inherit, and they keep that when moved out.
    folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700)
    try:
        with (folder / IN_USE).open("a") as mark:
            locks.lock(mark, locks.LOCK_EX)
            sweep(parent)
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def sweep(parent: Path) -> None:
    """Removes the scratch folders of processes that were killed, whose locks went with them."""
    for folder in parent.glob(".*-*"):
        with suppress(OSError):
            # One that is still empty may be about to take its lock.
            if SCRATCH.fullmatch(folder.name) and any(path.name != IN_USE for path in folder.iterdir()):
                with (folder / IN_USE).open("a") as mark:
                    left = locks.lock(mark, locks.LOCK_EX | locks.LOCK_NB)
                if left:
                    shutil.rmtree(folder)
