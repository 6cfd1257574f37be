"""Putting a sheet's lines in order, and finding them."""

from sheets import asides
from sheets.characters.searching import stashed
from sheets.characters.sheet import Sheet
from sheets.matching import Query
from sheets.models import SheetRow
from sheets.records.journal import Pen

FIRST_PLACE = -900_000  # A new line has place 0, so it comes after all that have been placed.
AROUND = 6  # Words on each side of a match.


def move(pen: Pen, sheet: Sheet, row: SheetRow, to: str) -> None:
    """Within its group: "up", "down" or to the "top"."""
    groups = sheet.groups(row.kind_name())
    rows = next(group.rows for group in groups if row in group.rows)
    start = rows.index(row)
    end = {"up": start - 1, "down": start + 1, "top": 0}[to]
    if end == start or not 0 <= end < len(rows):
        return
    _tell_apart(pen, [each for group in groups for each in group.rows])
    places, order = [each.place for each in rows], list(rows)
    order.insert(end, order.pop(start))
    for each, place in zip(order, places, strict=True):
        pen.set(each, place=place)
    pen.event("edit", sheet.character, logged=False)


def _tell_apart(pen: Pen, rows: list[SheetRow]) -> None:
    """Gives each line a place of its own. The order stays, so there is nothing to undo."""
    last = FIRST_PLACE
    for row in sorted(rows, key=lambda row: (row.place, row.pk)):
        last = row.place if last < row.place < 0 else last + 1
        pen.store(row, place=last)


def find(sheet: Sheet, typed: str, *, private: bool) -> dict[str, str]:
    """Each thing that holds every typed word, by its id on the page, with the passage of its text that does."""
    query = Query(typed)
    read = str if private else asides.without_asides
    things = {"description": ("", read(sheet.character.description)), "notes": ("", sheet.character.notes * private)}
    things |= {key: (labels, "") for key, labels in sheet.folded_parts.items()}
    for kind in sheet.kinds:
        for group in sheet.groups(kind):
            things |= {f"{kind}-{row.pk}": (f"{row.name} {group.name}", read(row.text)) for row in group.rows}
    things |= {each.key: (each.name, each.text) for each in stashed(sheet.character.campaign, query)}
    found = {key: thing for key, thing in things.items() if query.words and query.matches(*thing)}
    return {key: _passage(query, *thing) for key, thing in found.items()}


def _passage(query: Query, name: str, text: str) -> str:
    """Quote the text around the first word of the query that the name lacks, if it lacks any."""
    if not (unnamed := [word for word in query.words if not word.is_in(name)]):
        return ""
    words = text.split()
    place = next((place for place, word in enumerate(words) if unnamed[0].is_in(word)), 0)
    start, end = max(0, place - AROUND), place + AROUND + 1
    return "… " * (start > 0) + " ".join(words[start:end]) + " …" * (end < len(words))
