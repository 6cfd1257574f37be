"""Foundry's RollTables, and the items in which some of its systems keep a plain list to roll on."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from sheets.models import LibraryTable
from sheets.transfer import values
from sheets.transfer.foundry import one_line
from sheets.transfer.foundry.block import Block
from sheets.transfer.readers import LibraryReader, Source


def _line(result: Block, place: int) -> str:
    """Foundry 13 split a result's `text` into `name` and `description`."""
    given = result.peek("range") or [place]
    read = list(map(values.whole, given if isinstance(given, list) else [given]))
    ends = [end for end in read if end is not None] or [place]
    if None in read:
        result.warnings.append(_("A table's numbers could not all be read. Check its lines."))
    words = dict.fromkeys(filter(None, [result.line("name"), result.text("text"), result.text("description")]))
    numbers = "-".join(map(str, dict.fromkeys([min(ends), max(ends)])))
    return f"{numbers}: {one_line(': '.join(words))}"


class Tables(LibraryReader):
    key, label, model, types = "tables", pgettext_lazy("to roll on", "Tables"), LibraryTable, ("RollTable", "tactic")

    def fields(self, source: Source) -> dict[str, Any]:
        top = source.top if "results" in source.raw else source.top.body()
        lines = [_line(each, place) for place, each in enumerate(top.listed("results") or top.listed("entries"), 1)]
        if about := one_line(top.text("description")):
            lines.insert(0, f"# {about}")  # Marked, so that a number at its start makes no result of it.
        return {"dice": top.line("formula"), "text": "\n".join(lines)}
