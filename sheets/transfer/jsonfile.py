"""A JSON file that is read whole, and the limits and refusals that every JSON file has."""

import json
import re
from collections import Counter
from typing import IO, Any

from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.transfer.decoding import BLOCK, cut_off

MB = 1024 * 1024
MAX_FILE = 200 * MB
MAX_PIECE = 16 * MB  # One character, note or log entry.
MAX_PARTS = 500_000  # Objects and lists held at once. Tiny ones take twenty times their size in memory.
MAX_DEPTH = 32

_UNFINISHED = re.compile(r'[^\s,:{}\[\]"]{0,40}\s*')


def shown(value: Any) -> str:
    """A value from a file, fit for one line of a message."""
    text = "{…}" if isinstance(value, dict) else "[…]" if isinstance(value, list) else str(value)
    text = "".join(letter if letter.isprintable() else " " for letter in text[:61])
    return text if len(text) <= 60 else f"{text[:59]}…"


def too_large(limit: int) -> Refusal:
    return Refusal(_("This file is too large: the limit is %(size)s MB.") % {"size": limit // MB})


def too_many_parts() -> Refusal:
    return Refusal(_("This file is too large: it has more than %(limit)s parts.") % {"limit": MAX_PARTS})


def too_deep() -> Refusal:
    return Refusal(_("This file is nested too deeply: the limit is %(limit)s levels.") % {"limit": MAX_DEPTH})


def twice(key: str) -> Refusal:
    return Refusal(_("This file gives “%(key)s” twice in one place. Keep one of them.") % {"key": shown(key)})


def mistake(line: int, near: str) -> Refusal:
    message = _("This file is not valid JSON: line %(line)s has a mistake near “%(text)s”.")
    return Refusal(message % {"line": line, "text": shown(near[:20]).strip()})


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise twice(Counter(key for key, _value in pairs).most_common(1)[0][0])
    return found


def checked_size(file: IO[bytes]) -> int:
    if (size := file.seek(0, 2)) > MAX_FILE:
        raise too_large(MAX_FILE)
    return size


def find_start(text: IO[str]) -> None:
    """Refuses what is not an object at all, and steps over the second byte-order mark that some editors add."""
    blocks = (block.lstrip(" \t\n\ufeff") for block in iter(lambda: text.read(BLOCK), ""))
    if not (start := next(filter(None, blocks), "")):
        raise Refusal(_("This file is empty."))
    if not start.startswith("{"):
        message = _("This is not a JSON export from Gloaming or Foundry VTT: it starts with “%(text)s”, not “{”.")
        raise Refusal(message % {"text": shown(start[:12]).strip()})
    text.seek(0)
    if text.read(1) != "\ufeff":
        text.seek(0)


def load(text: IO[str]) -> dict[str, Any]:
    """The object in a file that is no larger than one character. Its texts may hold raw line ends."""
    find_start(text)
    if len(whole := text.read(MAX_PIECE + 1)) > MAX_PIECE:
        raise too_large(MAX_PIECE)
    if whole.count("{") + whole.count("[") > MAX_PARTS:
        raise too_many_parts()
    try:
        document = json.loads(whole, strict=False, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        at_the_end = error.msg != "Extra data" and _UNFINISHED.fullmatch(whole, error.pos)
        if at_the_end or error.msg.startswith("Unterminated"):
            raise cut_off() from error
        raise mistake(error.lineno, whole[error.pos :]) from error
    except RecursionError as error:
        raise too_deep() from error
    except ValueError as error:
        raise Refusal(_("This file holds a number with too many digits.")) from error
    _check_depth([piece for value in document.values() for piece in (value if isinstance(value, list) else [value])])
    return document


def _check_depth(level: list[Any]) -> None:
    for _depth in range(MAX_DEPTH):
        inner = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [item for items in inner for item in items]
    if level:
        raise too_deep()
