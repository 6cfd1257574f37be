"""Two edits of one value, joined: a text line by line, and a dict key by key."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any, NamedTuple

Lines = list[str]


class _Edit(NamedTuple):
    """`lines` take the place of the original's from `start` up to `end`."""

    start: int
    end: int
    is_mine: bool
    lines: Lines


@dataclass(frozen=True)
class Clash:
    """Lines that both writers changed, each in their own way."""

    mine: Lines
    theirs: Lines

    def keeping(self, whose: str) -> Lines:
        added = [line for line in self.mine if not line.strip() or line not in self.theirs]
        return {"mine": self.mine, "theirs": self.theirs, "both": self.theirs + added}[whose]


class Merge:
    def __init__(self, original: str, mine: str, theirs: str) -> None:
        self._parts = list(_parts(*(text.split("\n") for text in (original, mine, theirs))))
        self.clashes = [part for part in self._parts if isinstance(part, Clash)]

    def text(self, keep: str = "mine") -> str:
        """`keep` settles the clashes: mine, theirs or both."""
        settled = (part.keeping(keep) if isinstance(part, Clash) else part for part in self._parts)
        return "\n".join(line for lines in settled for line in lines)


def _edits(original: Lines, changed: Lines, *, is_mine: bool) -> Iterator[_Edit]:
    for kind, start, end, first, last in SequenceMatcher(None, original, changed).get_opcodes():
        if end - start == last - first:  # Line for line, so that a clash takes in no neighbour.
            pairs = enumerate(changed[first:last], start) if kind != "equal" else ()
            yield from (_Edit(at, at + 1, is_mine, [line]) for at, line in pairs if line != original[at])
        else:
            yield _Edit(start, end, is_mine, changed[first:last])


def _overlapping(edits: list[_Edit]) -> Iterator[tuple[int, int, list[_Edit]]]:
    start, end = 0, 0
    group: list[_Edit] = []
    for edit in sorted(edits):
        if edit.start >= end and (edit.start, edit.end) != (start, end):
            yield start, end, group
            start, group = edit.start, []
        end = max(end, edit.end)
        group.append(edit)
    yield start, end, group


def _applied(original: Lines, start: int, end: int, edits: list[_Edit]) -> Lines:
    lines = []
    for edit in edits:
        lines += original[start : edit.start] + edit.lines
        start = edit.end
    return lines + original[start:end]


def _parts(original: Lines, mine: Lines, theirs: Lines) -> Iterator[Lines | Clash]:
    done = 0
    edits = [*_edits(original, mine, is_mine=True), *_edits(original, theirs, is_mine=False)]
    for start, end, group in _overlapping(edits):
        yield original[done:start]
        sides = (_applied(original, start, end, [each for each in group if each.is_mine is me]) for me in (True, False))
        yield from _joined(original[start:end], *sides)
        done = end
    yield original[done:]


def _joined(original: Lines, mine: Lines, theirs: Lines) -> Iterator[Lines | Clash]:
    if original in (mine, theirs) or mine == theirs:
        yield theirs if mine == original else mine
        return
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(mine, theirs, strict=False))))
    clash = Clash(mine[shared:], theirs[shared:])
    yield mine[:shared]
    yield clash if original else clash.keeping("both")  # New lines in one place replace nothing.


def patched(old: dict[str, Any], new: dict[str, Any], now: dict[str, Any]) -> dict[str, Any] | None:
    """Do to `now` what made `new` of `old`, key by key. Give None if that would replace a list that it had not seen."""
    if now == old:
        return new
    whole = dict(now)
    for key in {**old, **new}:
        was, value, there = old.get(key), new.get(key), whole.pop(key, None)
        if was == value:
            value = there
        elif isinstance(value, dict):
            value = patched(was if isinstance(was, dict) else {}, value, there if isinstance(there, dict) else {})
            if value is None:
                return None
        elif isinstance(was or value, list) and there != was:
            return None
        if value not in (None, {}):
            whole[key] = value
    return whole
