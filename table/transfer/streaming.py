"""A campaign's JSON a piece at a time, with ijson: `json.load` would hold a long log, and the server, all at once."""

import pickle
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from json import JSONDecodeError
from typing import IO, Any

import ijson
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.transfer import jsonfile
from sheets.transfer.decoding import BLOCK, cut_off
from sheets.transfer.jsonfile import MAX_DEPTH, MAX_PARTS, MAX_PIECE, MB

# The C backend is faster, but garbles or refuses half of a surrogate pair and crashes on a very long number.
_ijson = ijson.get_backend("python")


class Aside:
    """A list that waits in a scratch file. Several may share one, if each is filled and read in its turn."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch, self._start, self._count = scratch, 0, 0

    def add(self, value: Any) -> None:
        if not self._count:
            self._start = self._scratch.tell()
        self._count += 1
        pickle.dump(value, self._scratch)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        self._scratch.seek(self._start)
        return (pickle.load(self._scratch) for _each in range(self._count))


class JsonStream:
    """One reading of a text that holds a JSON object."""

    def __init__(self, text: IO[str], *, bounded: bool = True) -> None:
        self._bounded = bounded
        jsonfile.find_start(text)
        self.length = self.parts = 0  # Characters, and objects and lists, so far.
        self._before_piece = 0, 0
        self._whole = False
        self._waited = 0  # Characters read since ijson last gave anything.
        self._events = self._parse(text)

    def members(self) -> Iterator[tuple[str, Any]]:
        """Keys and values. A list comes as an iterator, to be used up before the next member is asked for."""
        keys = set()
        next(self._events)
        for _event, key in self._until("end_map"):
            if key in keys:
                raise jsonfile.twice(key)
            keys.add(key)
            event, value = next(self._events)
            yield key, self._items() if event == "start_array" else self._value(event, value)
            self._before_piece = self.length, self.parts
        self._whole = True
        next(self._events, None)  # Refuses whatever follows the object.

    def _portions(self, text: IO[str]) -> Iterator[str]:
        """A line at a time, as ijson does not count lines; more in a long text, which it searches anew each time."""
        while read := text.read(BLOCK if self._waited > 10_000 else 0) + text.readline(BLOCK):
            if self._bounded and self.length - self._before_piece[0] > MAX_PIECE:
                message = _("This file is too large: the limit for one character, note or entry is %(size)s MB.")
                raise Refusal(message % {"size": MAX_PIECE // MB})
            self.length += len(read)
            self._waited += len(read)
            # ijson lets go of what it has read only when a portion ends between two tokens, such as after a key.
            cut = 0 if read.endswith("\n") else read.rfind('":') + 1
            yield from filter(None, (read[:cut], read[cut:]))

    def _parse(self, text: IO[str]) -> Iterator[tuple[str, Any]]:
        events = ijson.sendable_list()
        parser = _ijson.basic_parse_coro(events)
        line, portion, ended = 1, "", False
        try:
            for portion in self._portions(text):
                parser.send(portion.encode())
                line += portion.count("\n")
                if events:
                    self._waited = 0
                    yield from events
                    events.clear()
            ended = True
            parser.close()
        except (ijson.JSONError, JSONDecodeError) as error:
            if ended and not self._whole:
                raise cut_off() from error
            # In a long line, the last thing that could be read says more than the line's start.
            near = next((str(value) for _event, value in reversed(events) if value), portion.strip())
            raise jsonfile.mistake(line, near) from error
        finally:
            with suppress(ijson.JSONError):
                parser.close()

    def _until(self, end: str) -> Iterator[tuple[str, Any]]:
        return iter(self._events.__next__, (end, None))

    def _items(self) -> Iterator[Any]:
        for event, value in self._until("end_array"):
            self.parts += not event.startswith("start")
            yield self._value(event, value)
            self._before_piece = self.length, self.parts

    def _value(self, event: str, value: Any, depth: int = 1) -> Any:
        if depth > MAX_DEPTH:
            raise jsonfile.too_deep()
        if event not in ("start_map", "start_array"):
            return float(value) if isinstance(value, Decimal) else value
        self.parts += 1
        if self._bounded and self.parts - self._before_piece[1] > MAX_PARTS:
            raise jsonfile.too_many_parts()
        if event == "start_array":
            return [self._value(*each, depth + 1) for each in self._until("end_array")]
        return jsonfile.without_repeats(
            [(key, self._value(*next(self._events), depth + 1)) for _event, key in self._until("end_map")]
        )
