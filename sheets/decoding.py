"""Turn the bytes of a user's file into text."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from typing import IO

from django.utils.translation import gettext as _

from sheets.inputs import Refusal, lines

MB = 1024 * 1024
SAMPLE = 64 * 1024
CODE_PAGES = {"cp1251": "Windows-1251", "cp1252": "Windows-1252"}  # What Windows calls ANSI, in Russian and English.


def too_large(limit: int) -> Refusal:
    return Refusal(_("This file is too large: the limit is %(size)s MB.") % {"size": limit // MB})


def not_text() -> Refusal:
    return Refusal(_("This file is damaged, or is not text. Export it again, or save it as UTF-8."))


def _zipped(start: bytes) -> Refusal:
    if start.startswith(b"backup.json", 30):  # The name of its first member.
        return Refusal(
            _("This is a backup of every campaign. Open it on the host's page, under “Restore from a file”.")
        )
    return Refusal(_("This is a zip. A campaign's file ends in .json: unpack it, or import the zip inside a campaign."))


def encoding_of(data: bytes, warnings: list[str]) -> str:
    """Choose the encoding, and warn if it is a code page, which can only be guessed."""
    import charset_normalizer  # Here, as an idle server need not spend its memory.

    readings = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", *CODE_PAGES],
        steps=64,
        chunk_size=4096,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    if not readings or (b"\0" in data[:4] and not any(each.bom for each in readings)):
        raise not_text()
    # Not `best()`, which may rank a code page above valid UTF-8 that has emoji, or two alphabets in a word.
    encoding = min((each.encoding for each in readings), key=CODE_PAGES.__contains__)
    if encoding in CODE_PAGES:
        # A word or two is too little for statistics. Russian is whole words of high bytes, and an accent stands alone.
        russian = sum(map(len, re.findall(rb"[\xc0-\xff]{3,}", data))) > len(re.findall(rb"[a-z][\xc0-\xff]", data))
        likely = "cp1251" if russian else "cp1252"
        encoding = likely if any(likely in each.could_be_from_charset for each in readings) else encoding
        message = _("This file is not in Unicode, so it was read as %(encoding)s. Check the names and texts.")
        warnings.append(message % {"encoding": CODE_PAGES[encoding]})
    return encoding


def decode(data: bytes, warnings: list[str]) -> str:
    """Give the text, with no byte-order mark and every line end as a line feed."""
    return lines(data.decode(encoding_of(data, warnings)).lstrip("\ufeff"))


@contextmanager
def stream(file: IO[bytes], warnings: list[str]) -> Iterator[IO[str]]:
    """Open a file that is too large to hold as text, in the encoding that its start has."""
    if (start := file.read(SAMPLE)).startswith(b"PK\x03\x04"):
        raise _zipped(start)
    if len(start) == SAMPLE:  # It must not end inside a character.
        start = start[: next((end for end in range(SAMPLE, 0, -4) if start[end - 4 : end].isascii()), 0)]
    file.seek(0)
    text = TextIOWrapper(file, encoding_of(start, warnings))
    try:
        yield text
    except UnicodeDecodeError as error:
        raise not_text() from error
    finally:
        text.detach()  # The file stays open for its owner.
