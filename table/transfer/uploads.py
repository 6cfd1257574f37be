"""A campaign's file that is too large for one request, sent in pieces and joined in the data folder.

The server holds a whole request before it knows who sent it, so no request may be large. A piece is taken only from
someone who may start a campaign, and only while there is room.
"""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.transfer.jsonfile import MB, too_large
from table.transfer.importing import MAX_CAMPAIGN

PIECE = 8 * MB
MAX_WAITING = 2 * MAX_CAMPAIGN  # Of everyone's files together.
COPIES = 4  # The file, what is set aside from it, the database and its write-ahead log.
ABANDONED_AFTER = 30 * 60  # Seconds with no piece.


def _folder() -> Path:
    return Path(settings.GLOAMING_DATA) / "uploads"


def sweep() -> int:
    """Remove the files that nobody finished, and give the size of the others."""
    waiting = 0
    for path in _folder().glob("*"):
        with suppress(OSError):  # Another process may have it open, or have just removed it.
            if (found := path.stat()).st_mtime < time.time() - ABANDONED_AFTER:
                path.unlink()
            else:
                waiting += found.st_size
    return waiting


class Upload:
    def __init__(self, user_id: int, key: str, size: int) -> None:
        self._path = _folder() / sha256(f"{user_id}:{size}:{key}".encode()).hexdigest()
        self._size = size

    def add(self, piece: IO[bytes], start: int) -> bool:
        """Write a piece, which may be a repeat, and say whether the file is whole. A refusal discards the file."""
        try:
            self._ensure_fits(start, piece.seek(0, 2))
        except Refusal:
            self._path.unlink(missing_ok=True)
            raise
        piece.seek(0)
        _folder().mkdir(exist_ok=True)
        with self._path.open("r+b" if start else "wb") as file:
            file.seek(start)
            shutil.copyfileobj(piece, file)
            return file.truncate() == self._size

    def _ensure_fits(self, start: int, length: int) -> None:
        if self._size > MAX_CAMPAIGN:
            raise too_large(MAX_CAMPAIGN)
        waiting, held = sweep(), self._path.stat().st_size if self._path.exists() else 0
        if start > held or start + length > self._size:
            raise Refusal(_("The files did not arrive whole. Choose them again."))
        if waiting - held + self._size > MAX_WAITING:
            raise Refusal(_("Another campaign is being imported just now. Try again in a minute."))
        if shutil.disk_usage(settings.GLOAMING_DATA).free < COPIES * self._size - held:
            raise Refusal(_("The server has too little disk space for this file. Tell whoever runs it."))

    @contextmanager
    def taken(self) -> Iterator[IO[bytes]]:
        try:
            with self._path.open("rb") as file:
                yield file
        finally:
            self._path.unlink(missing_ok=True)
