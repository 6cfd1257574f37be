"""A spreadsheet's text as rows of cells, whatever separates them and whatever stands above the headers."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice

from django.utils.translation import gettext as _

from sheets.inputs import Refusal, is_visible

SEPARATORS = "\t;,|"
HEAD = 30  # The rows among which the headers are looked for.

Line = tuple[int, list[str]]  # A row's number, as a spreadsheet shows it, and its cells.


@dataclass(frozen=True)
class Grid:
    above: list[Line]
    headers: list[str]  # Empty if there are none.
    rows: list[Line]


def _rows(text: str, separator: str, *, strict: bool = False) -> Iterator[Line]:
    number = 0
    reader = csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for number, cells in enumerate(reader, 1):
            if any(map(is_visible, cells)):
                yield number, [cell.strip() for cell in cells]
    except csv.Error:
        if strict:
            message = _("Row %(row)s: a cell opens with a quotation mark, but does not end with one. Add or remove it.")
            raise Refusal(message % {"row": number + 1}) from None


def _is_even(rows: list[Line]) -> bool:
    widths = {len(cells) for _number, cells in rows}
    return len(rows) > 1 and len(widths) == 1 and widths != {1}


def read(text: str, known: Callable[[list[str]], int]) -> Grid:
    """`known` counts the headers that it recognises in a row. The separator is the one that yields the most."""
    text = re.sub(r'\A"?sep=.?"?(?=\n)', "", text)  # Excel's hint.
    text = re.sub(r"\A\s*```\w*(?=\n)|\n```\s*\Z", "", text)  # Around a list copied from a chat.
    heads = {separator: list(islice(_rows(text, separator), HEAD)) for separator in SEPARATORS}
    tries = [(known(cells), each, place) for each, head in heads.items() for place, (_n, cells) in enumerate(head)]
    count, separator, place = max(tries, key=lambda each: each[0], default=(0, "", 0))
    if not count:
        # In a plain list of names, a comma is part of a name.
        separator = "\t" if "\t" in text else next((each for each in heads if _is_even(heads[each])), "\t")
    rows = list(_rows(text, separator, strict=True))
    return Grid(rows[:place], rows[place][1], rows[place + 1 :]) if count else Grid([], [], rows)
