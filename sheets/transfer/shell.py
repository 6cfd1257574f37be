"""What the export and import commands share."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.management import CommandError
from django.db.models import QuerySet

from sheets.inputs import Refusal
from sheets.transfer.jsonfile import shown


def find(rows: QuerySet[Any], pk: int) -> Any:
    if not (row := rows.filter(pk=pk).first()):
        kind = rows.model._meta.model_name
        raise CommandError(f"There is no {kind} {pk}. Its ID is the number after /{kind}s/ in the address of its page.")
    return row


@contextmanager
def importing(path: Path) -> Iterator[IO[bytes]]:
    """The open file. A Refusal becomes one line and a non-zero exit."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise CommandError(f"Cannot read {shown(path.name)}: {error.strerror}.") from error
    try:
        with file, TemporaryFile(dir=settings.GLOAMING_DATA) as copy:
            if not file.seekable():  # A pipe.
                shutil.copyfileobj(file, copy)
                copy.seek(0)
            yield file if file.seekable() else copy
    except Refusal as refusal:
        raise CommandError(" ".join(str(refusal).split())) from refusal
