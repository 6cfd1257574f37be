"""A file's bytes as text: Unicode in any form or, with a warning, what Windows calls ANSI in Russian and English."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from typing import IO

import charset_normalizer
from django.utils.translation import gettext as _

from sheets.inputs import Refusal

ANSI = {"cp1251": "Windows-1251", "cp1252": "Windows-1252"}
BLOCK = 256 * 1024


def cut_off() -> Refusal:
    return Refusal(_("This file is cut off: it ends too early. Export or download it again."))


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, with no byte-order mark and every line end as a line feed, and a warning if it was not Unicode."""
    with as_text(BytesIO(data)) as (text, warnings):
        return text.read(), warnings


@contextmanager
def as_text(file: IO[bytes]) -> Iterator[tuple[IO[str], list[str]]]:
    """Like `decode`, for a file that is read a little at a time."""
    encoding = _encoding(file)
    message = _("This file is not in Unicode, so it was read as %(encoding)s. Check the names and texts.")
    file.seek(0)
    text = TextIOWrapper(file, encoding)
    try:
        yield text, [message % {"encoding": ANSI[encoding]}] if encoding in ANSI else []
    except UnicodeDecodeError as error:
        if error.reason in ("truncated data", "unexpected end of data"):
            raise cut_off() from error
        raise Refusal(_("This file is damaged: part of it is not text. Export it again.")) from error
    finally:
        text.detach()  # The file stays open for its owner.


def _encoding(file: IO[bytes]) -> str:
    """Unicode is read by its rules, however odd the text. Only the choice of a code page is left to likelihood."""
    file.seek(0)
    if (marked := json.detect_encoding(file.read(4))) != "utf-8":
        return marked
    sample = _sample(file)
    readings = charset_normalizer.from_bytes(
        sample,
        steps=1,
        chunk_size=len(sample),
        threshold=math.inf,
        cp_isolation=["utf_8", *ANSI],
        preemptive_behaviour=False,
    )
    return min((each.encoding for each in readings), key=ANSI.__contains__, default="utf_8")


def _sample(file: IO[bytes]) -> bytes:
    """The first block with more than ASCII in it, to the end of its last character."""
    file.seek(0)
    while block := file.read(BLOCK):
        if not block.isascii():
            return block + re.split(rb"[^\x80-\xbf]", file.read(3))[0]
    return b""
