"""Reading JSON as people save it, a piece at a time: `json.load` would hold a long log, and the server, all at once."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

from django.utils.translation import gettext as _

from sheets.inputs import Refusal

MB = 1024 * 1024
MAX_FILE = 200 * MB
MAX_PIECE = 16 * MB  # One character, note or log entry.
MAX_PARTS = 500_000  # Objects and lists held at once. Tiny ones take twenty times their size in memory.
MAX_DEPTH = 32
CHUNK = 256 * 1024

_SPACE = re.compile(r"[ \t\r\n\ufeff]*")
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


def check_depth(value: Any) -> None:
    level = [value]
    for _depth in range(MAX_DEPTH):
        inner = (each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list))
        level = [item for items in inner for item in items]
        if not level:
            return
    raise too_deep()


def _twice(key: str) -> Refusal:
    return Refusal(_("This file gives “%(key)s” twice in one place. Keep one of them.") % {"key": shown(key)})


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _twice(Counter(key for key, _value in pairs).most_common(1)[0][0])
    return found


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_object)


def _encoding(file: IO[bytes]) -> str:
    """Unicode in any form or, where the first letters beyond ASCII are not UTF-8, what Windows calls ANSI."""
    file.seek(0)
    if (found := json.detect_encoding(file.read(4))) != "utf-8":
        return found
    file.seek(0)
    while (chunk := file.read(CHUNK)) and chunk.isascii():
        pass
    chunk += file.read(4096)
    sample = re.sub(rb"^[\0-\x7f]*", b"", chunk)[:4096]
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    if text.count("\ufffd") * 2 <= sum(not letter.isascii() for letter in text):
        return "utf-8"
    return "cp1251" if re.search(rb"[\xc0-\xff]{3}", sample) else "cp1252"


class JsonFile:
    """A file that holds one JSON object. `members` can be gone through again and again."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.size = file, file.seek(0, 2)
        if self.size > MAX_FILE:
            raise too_large(MAX_FILE)
        self.encoding = _encoding(file)

    @property
    def warnings(self) -> list[str]:
        message = _("This file is not in Unicode, so it was read as %(encoding)s. Check the names and texts.")
        return [] if self.encoding.startswith("utf") else [message % {"encoding": f"Windows-{self.encoding[2:]}"}]

    def members(self) -> Iterator[tuple[str, Any]]:
        """Keys and values. A list comes as an iterator, good until the next member is asked for."""
        self.file.seek(0)
        self._decoder = codecs.getincrementaldecoder(self.encoding)()
        self._text, self._at, self._line = "", 0, 1
        self.length = self.parts = 0  # Of the values read so far.
        if not self._next():
            raise Refusal(_("This file is empty."))
        if self._next() != "{":
            message = _("This is not a JSON export from Gloaming or Foundry VTT: it starts with “%(text)s”, not “{”.")
            raise Refusal(message % {"text": shown(self._text[self._at : self._at + 12]).strip()})
        keys = set()
        for _member in self._between("{", "}"):
            if self._next() != '"':
                raise self._broken(self._at)
            if (key := self._value()) in keys:
                raise _twice(key)
            keys.add(key)
            self._take(":")
            if self._next() == "[":
                items = (self._value() for _item in self._between("[", "]"))
                yield key, items
                for _unread in items:
                    pass
            else:
                yield key, self._value()
        if self._next():
            raise self._broken(self._at, cut=False)

    def _read(self, size: int = 0) -> bool:
        chunk = self.file.read(max(size, CHUNK))
        try:
            more = self._decoder.decode(chunk)
        except UnicodeError as error:
            raise Refusal(_("This file is damaged: part of it is not text. Export it again.")) from error
        self._line += self._lines(self._at)
        self._text, self._at = self._text[self._at :] + more, 0
        return bool(chunk)

    def _lines(self, end: int) -> int:
        return self._text.count("\n", 0, end) or self._text.count("\r", 0, end)

    def _next(self) -> str:
        """The next character that is not a space, or none at the end of the file."""
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read():
                return self._text[self._at : self._at + 1]

    def _take(self, mark: str) -> None:
        if self._next() != mark:
            raise self._broken(self._at)
        self._at += 1

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self._next() != closing:
            yield
            while self._next() == ",":
                self._at += 1
                yield
        self._take(closing)

    def _value(self) -> Any:
        self._next()
        while True:
            rest = len(self._text) - self._at
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut = error.msg.startswith("Unterminated") or bool(_UNFINISHED.fullmatch(self._text, error.pos))
                place = error.pos - self._at
                if not cut or not self._grow(rest):
                    raise self._broken(self._at + place, cut) from error
            except RecursionError as error:
                raise too_deep() from error
            except ValueError as error:
                raise Refusal(_("This file holds a number with too many digits.")) from error
            else:
                length = end - self._at
                # A number at the very end of what has been read may go on.
                if rest - length > 40 or not isinstance(value, int | float) or not self._grow(rest):
                    self.length += length
                    self.parts += 1 + self._parts(self._at, self._at + length)
                    self._at += length
                    return value

    def _parts(self, start: int, end: int) -> int:
        return self._text.count("{", start, end) + self._text.count("[", start, end)

    def _grow(self, rest: int) -> bool:
        if rest > MAX_PIECE:
            message = _("This file is too large: the limit for one character, note or entry is %(size)s MB.")
            raise Refusal(message % {"size": MAX_PIECE // MB})
        more = self._read(min(rest, MAX_PIECE - rest))
        if self._parts(0, len(self._text)) > MAX_PARTS:
            raise too_many_parts()
        return more

    def _broken(self, at: int, cut: bool | None = None) -> Refusal:
        if cut or (cut is None and self.file.tell() >= self.size and _UNFINISHED.fullmatch(self._text, at)):
            return Refusal(_("This file is cut off: it ends too early. Export or download it again."))
        message = _("This file is not valid JSON: line %(line)s has a mistake near “%(text)s”.")
        return Refusal(
            message % {"line": self._line + self._lines(at), "text": shown(self._text[at : at + 20]).strip()}
        )
