"""Copying between the library and sheets, and changing many entries at once. A copy keeps no tie to its source."""

from typing import Any

from django.db.models import QuerySet

from sheets.models import Audience, Character, LibraryEntry, SheetRow, Shelved
from sheets.records import arrivals, rows
from sheets.records.journal import Pen


def _values(model: type[LibraryEntry], source: Any) -> dict[str, Any]:
    return {name: getattr(source, name) for name in model.copied}


def _stage(pen: Pen, new: list[Any]) -> None:
    """Rows of one list, which the next event will tell of."""
    if new:
        rows.ensure_room(new[0].siblings(), len(new))
        pen.add(*new)


def held(entries: list[Any], character: Character) -> list[Any]:
    """Pick out those of these entries, all of one kind, that the character already has."""
    lines = list(_lines(entries[0], character).defer("text", "search")) if entries and entries[0].copied_to else []
    return [each for each in entries if each.is_among(lines)]


def copy_to_sheet(pen: Pen, entry: LibraryEntry, character: Character) -> None:
    for model, marks in entry.parts(entry.name):
        # A sheet is public, so a hidden part goes only with an entry that the GM knows to be hidden.
        parts = model.objects.filter(campaign=pen.campaign, **marks, **({"shown": True} if entry.shown else {}))
        had = set(_lines(model, character).filter(**marks).values_list("name", flat=True))
        _stage(pen, [part.line_for(character) for part in parts if part.name not in had])
    rows.add(pen, entry.line_for(character))


def _lines(model: Any, character: Character) -> QuerySet[Any]:
    lines: QuerySet[Any] = model.copied_to.objects.filter(character=character)
    return lines


def put_in_library(pen: Pen, model: type[LibraryEntry], line: SheetRow) -> bool:
    """False if it is there already. Everyone can read a sheet, so the entry starts shown."""
    batches: list[tuple[type[LibraryEntry], Any]] = [(model, [line])]
    batches += [(part, _lines(part, line.character).filter(**marks)) for part, marks in model.parts(line.name)]
    for kind, lines in batches:
        known = kind.seen_from(pen.campaign, pen.seat)
        fresh = [values for each in lines if not known.filter(**(values := _values(kind, each))).exists()]
        _stage(pen, [kind(campaign=pen.campaign, shown=True, **values) for values in fresh])
    return _announce(pen, "add")


def add_all(pen: Pen, entries: list[Shelved]) -> None:
    _stage(pen, entries)
    if entries:
        arrivals.announce(pen, entries)


def show_all(pen: Pen, entries: QuerySet[Any], flag: str, shown: bool) -> int:
    """Returns how many were changed."""
    for entry in (changed := entries.exclude(**{flag: shown}).only("name", flag)):
        pen.set(entry, **{flag: shown})
    _announce(pen, "edit")
    return len(changed)


def _announce(pen: Pen, kind: str) -> bool:
    if changed := pen.has_changes:
        pen.event(kind, logged=False, audience=Audience.BLIND)
    return changed
