"""A table to roll on, read from text as people type or paste it: one result a line, numbered or not."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from rules import dice as formulas
from sheets.inputs import Refusal, refusing
from sheets.numbers import span

OPEN = 10**9  # Where "5+" ends.
COMMON_DICE = (4, 6, 8, 10, 12, 20, 100)

_OWN_DIE = re.compile(r"own( die)?|сво[йя]( кость| кубик)?", re.IGNORECASE)
_DASH = "[-‐‑‒–—―−]"
_BULLET = re.compile(rf"(?:[*•·]|{_DASH})\s+")
_NO_RESULT = re.compile(rf"(?:[\s|:=_+]|{_DASH})*|#+ .*")  # Blank, only drawn, or a heading.
_NUMBERED = re.compile(
    rf"""[(\[]?(?P<low>-?[0-9]{{1,5}})
    (?:(?P<link>\ ?(?:{_DASH}|\.{{2,3}}|…|,|to|or|до|или)\ ?)(?P<high>[0-9]{{1,5}})
      |\ ?(?P<up>\+|(?:or|and|или|и)\ (?:more|higher|above|up|больше|более|выше))
      |\ (?P<down>(?:or|and|или|и)\ (?:less|lower|below|меньше|менее|ниже))
    )?
    (?P<mark>\ *(?:[.:)\]]+|[|=\t]|{_DASH}(?=\s))|{_DASH}(?=[^\W\d]{{2}})|(?=\s|$))(?<![0-9][.:](?=[0-9]))
    (?P<text>.*)""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass
class Line:
    place: int  # In the text, from 1.
    low: int
    high: int
    text: str

    @property
    def numbers(self) -> str:
        if self.low == -OPEN:
            return f"≤{self.high}"
        return f"{self.low}+" if self.high == OPEN else span(*sorted((self.low, self.high)))


def _is_numbered(found: list[re.Match[str] | None]) -> bool:
    """In a bare list, "3 goblins" is a result. A numbered one may have a heading, and lines that run on."""
    numbered = [each for each in found if each]
    marked = [each for each in numbered if each["mark"] or each["high"] or each["up"] or each["down"]]
    if 2 * len(marked) > len(found):
        return True
    lows = [_number(each["low"]) for each in numbered]
    if not lows or len(lows) < min(2, len(found)) or lows != sorted(lows):
        return False
    if lows[:2] == [1, 2] or len(marked) > 1:
        return True
    return all(found[1:]) and (bool(marked) or lows[0] <= 1 or lows[1:2] == [lows[0] + 1])


def _dash_only_parts(numbered: list[re.Match[str]]) -> bool:
    """As in "1 - 3 goblins" above "2 - A wolf", where the first line is no range."""
    counts = all(int(after["low"]) == int(before["low"]) + 1 for before, after in pairwise(numbered))
    return counts and any(re.fullmatch(f" {_DASH} ", each["mark"] + " ") for each in numbered if not each["high"])


def _number(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _line(place: int, found: re.Match[str], dash_parts: bool) -> Line:
    low = high = _number(found["low"])
    text = found["text"]
    if found["high"] and dash_parts and found["link"].startswith(" ") and not found["mark"]:
        text = found.string[found.start("high") :]
    elif found["high"]:
        high = _number(found["high"]) or (10 if low > 0 else 0)  # A d10 shows its ten as 0.
    text = " ".join(text.strip(" \t|").split())
    return Line(place, -OPEN if found["down"] else low, OPEN if found["up"] else high, text)


def read(text: str) -> list[Line]:
    typed = {place: each for place, each in enumerate(text.split("\n"), 1) if not _NO_RESULT.fullmatch(each)}
    typed = {place: each.replace("\xa0", " ").strip().strip("|").strip() for place, each in typed.items()}
    typed = {place: each[bullet.end() :] if (bullet := _BULLET.match(each)) else each for place, each in typed.items()}
    found = {place: _NUMBERED.fullmatch(each) for place, each in typed.items()}
    if not _is_numbered(list(found.values())):
        return [Line(place, number, number, each) for number, (place, each) in enumerate(typed.items(), 1)]
    dash_parts, lines = _dash_only_parts([each for each in found.values() if each]), list[Line]()
    for place, each in found.items():
        if each:
            lines.append(_line(place, each, dash_parts))
        elif lines:
            lines[-1].text = f"{lines[-1].text} {typed[place]}".strip()
    return lines


class Table:
    def __init__(self, text: str, dice: str = "") -> None:
        self.lines, self.dice = read(text), dice.strip()
        self.by_own_die = bool(_OWN_DIE.fullmatch(self.dice))

    def result(self, total: int) -> str:
        """Lines that overlap all count."""
        return "\n".join(line.text for line in self.lines if line.low <= total <= line.high)

    def formula(self) -> formulas.Formula:
        """As it was typed or, with none, the dice that fit the lines."""
        with refusing():
            formula = formulas.parse(self.dice or self._fitting_dice())
        if formula.repeats != 1:
            raise Refusal(_("A table takes one roll, such as 2d6."))
        return formula

    def _fitting_dice(self) -> str:
        ends = [end for line in self.lines for end in (line.low, line.high)]
        known = [end for end in ends if abs(end) != OPEN]
        low, high = min(known, default=1), max(known, default=1)
        if OPEN in ends:
            return f"1d{next((sides for sides in COMMON_DICE if sides >= high), high)}"
        if low > 1 and not high % low and high // low in COMMON_DICE:
            return f"{low}d{high // low}"
        return f"1d{high - low + 1}{low - 1:+}" if low < 1 else f"1d{high}"

    def problems(self) -> Iterator[str]:
        """Each names its line. None of them keeps the text from being saved."""
        reach = None
        try:
            if self.by_own_die:
                reach = (1, OPEN)
            elif self.lines and (formula := self.formula()).is_plain:
                reach = (len(formula.sides) + formula.constant, sum(formula.sides) + formula.constant)
        except Refusal as refusal:
            yield str(refusal)
        yield from self._misfits(*reach or (None, OPEN))

    def _misfits(self, least: int | None, most: int) -> Iterator[str]:
        last: Line | None = None
        for line in sorted(self.lines, key=lambda line: line.low):
            slots = {"line": line.place, "numbers": line.numbers}
            if line.low > line.high:
                yield _("Line %(line)s: put the lower number first.") % slots
                continue
            due = last.high + 1 if last else line.low if least is None else least
            if line.low > most or (least is not None and line.high < least):
                yield _("Line %(line)s: the dice never give %(numbers)s.") % slots
            elif last and line.low < due:
                shared = Line(0, line.low, min(line.high, last.high), "").numbers
                message = _("Line %(line)s overlaps line %(other)s at %(numbers)s.")
                yield message % {**slots, "other": last.place, "numbers": shared}
            elif line.low > due:
                message = _("Before line %(line)s, there is no result for %(numbers)s.")
                yield message % {**slots, "numbers": span(due, line.low - 1)}
            if not line.text:
                yield _("Line %(line)s has a number, but no result.") % slots
            last = line if last is None or line.high > last.high else last
        if last and last.high < most < OPEN:
            message = _("After line %(line)s, there is no result for %(numbers)s.")
            yield message % {"line": last.place, "numbers": span(last.high + 1, most)}
