"""Where an export command writes: to FILE, or to standard output."""

import os
import secrets
from collections.abc import Iterable
from pathlib import Path

from django.core.management import CommandError, CommandParser
from django.core.management.base import OutputWrapper


def add_file_argument(parser: CommandParser) -> None:
    advice = "the file to write (default: standard output, which a redirect in Windows PowerShell garbles)"
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?", help=advice)


def write(pieces: Iterable[str], file: Path | None, stdout: OutputWrapper) -> None:
    if file is None:
        for piece in pieces:
            stdout.write(piece, ending="")
        return
    if file.exists() and not file.is_file():
        raise CommandError(f"{file} is not a file. Name one, such as export.json.")
    try:
        replace(file.resolve(), pieces)
    except OSError as error:
        raise CommandError(f"Cannot write {file} ({error.strerror}).") from error
    stdout.write(f"Exported to {file}")


def replace(file: Path, pieces: Iterable[str]) -> None:
    """Whole or not at all, so that an export which fails spares the one before it."""
    draft = file.with_name(f".export-{secrets.token_hex(8)}")
    text = draft.open("x", encoding="utf-8", newline="")
    try:
        with text:
            draft.chmod(0o600)  # It holds the GM's secrets.
            text.writelines(pieces)
            text.flush()
            os.fsync(text.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
