"""Read a spreadsheet into unsaved entries. Headers and values are understood in every language."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import dropwhile, pairwise
from operator import not_
from typing import Any

from django.conf import settings
from django.db.models import BooleanField
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from sheets.inputs import Refusal, Text, read
from sheets.library import cells
from sheets.library.shelves import Shelf
from sheets.library.sources import Source
from sheets.matching import folded
from sheets.models.base import Number
from sheets.records.history import field_label
from sheets.records.rows import ensure_room
from sheets.schema import shown
from sheets.systems import vocabulary
from sheets.terms import own_words

# What people call a column, besides its field's own label.
OTHER_HEADERS = {
    "name": pgettext_lazy("headers of a spreadsheet", "name, title"),
    "text": pgettext_lazy("headers of a spreadsheet", "description, effect, notes"),
    "group": pgettext_lazy("headers of a spreadsheet", "category, section"),
    "quantity": pgettext_lazy("headers of a spreadsheet", "qty, count, amount"),
    "dice": pgettext_lazy("headers of a spreadsheet", "dice, damage"),
    "cost": pgettext_lazy("headers of a spreadsheet", "cost"),
    "hit_dice": pgettext_lazy("headers of a spreadsheet", "HD"),
    "ac": pgettext_lazy("headers of a spreadsheet", "armour, armor"),
    "attack_bonus": pgettext_lazy("headers of a spreadsheet", "attack, to hit"),
    "attacks_each": pgettext_lazy("headers of a spreadsheet", "attacks"),
}
YES = pgettext_lazy("cells of a spreadsheet", "yes, y, true, x")
NO = pgettext_lazy("cells of a spreadsheet", "no, n, false")
TOTAL = pgettext_lazy("cells of a spreadsheet", "total, totals, sum")
MARKS = {"1": True, "+": True, "✓": True, "✔": True, "0": False, "-": False}


def _plain(text: Any) -> str:
    return " ".join(re.findall(r"[^\W_]+", folded(str(text)))) or folded(str(text))


def _whole(cell: str) -> str:
    """Take away empty decimals, and separators of thousands. 1,000 is left to be refused, as it may be 1."""
    cell = re.sub(r"[.,]00?$", "", folded(cell))
    grouped = re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*", cell) and not re.fullmatch(r"\d+[.,]000", cell)
    return re.sub("[.,]", "", cell) if grouped else cell


def _in_every_language(pairs: Callable[[], Iterable[tuple[Any, Any]]]) -> dict[str, Any]:
    """Map each spelling to its meaning. Of two meanings, the earlier one holds."""
    meanings: dict[str, Any] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language), own_words(None):
            for spelling, meaning in pairs():
                meanings.setdefault(_plain(spelling), meaning)
    for spelling, meaning in pairs():  # In the campaign's own words.
        meanings.setdefault(_plain(spelling), meaning)
    return meanings


class Column:
    """Reads one field's cells."""

    def __init__(self, blank: Any, name: str, words: dict[str, Any]) -> None:
        self.name, self.field, self.input = name, blank._meta.get_field(name), blank.input(name)
        if isinstance(self.input, Text):
            self.input.as_is = True  # As from any other file.
        self.label = field_label(type(blank), name, words)
        self.meanings = _in_every_language(self._spellings)

    def _spellings(self) -> list[tuple[Any, Any]]:
        if isinstance(self.field, BooleanField):
            words = [(word, each is YES) for each in (YES, NO) for word in each.split(",")]
            return [*words, *MARKS.items(), (self.field.verbose_name, True)]
        return [(spelling, key) for key, label in self.field.choices or () for spelling in (key, label)]

    def _choice(self, cell: str) -> Any:
        if (typed := _plain(cell)) in self.meanings:
            return self.meanings[typed]
        if typed == "-" and self.field.blank:
            return ""
        # Part of a label will do, with any ending, if only one choice has it.
        stems = [rf"\b{re.escape(word[:4])}" for word in typed.split()]
        near = {key for label, key in self.meanings.items() if all(re.search(stem, label) for stem in stems)}
        if len(near) == 1 and self.field.choices:
            return near.pop()
        allowed = [str(label) for _key, label in self.field.choices or ()] or [_("yes"), _("no")]
        raise Refusal(_("Write one of these: %(choices)s.") % {"choices": "; ".join(allowed)})

    def value(self, cell: str) -> Any:
        if not cell and (self.field.blank or self.field.has_default()):
            return "" if self.field.blank else self.field.get_default()
        try:
            if isinstance(cell, cells.Figure) and (self.meanings or isinstance(self.field, Number)):
                cell = cell.plain or cell
            if self.meanings:
                return self._choice(cell)
            cell = cell.removesuffix("+") if self.name == "save_target" else cell  # As in "14+".
            return read(self.input, _whole(cell) if isinstance(self.field, Number) else cell)
        except Refusal as refusal:
            quoted = _("%(kind)s “%(name)s”") % {"kind": self.label, "name": shown(cell)} if cell else self.label
            raise Refusal(f"{quoted}: {refusal}") from refusal


class Spreadsheet:
    """A parsed list. Its rows are in `entries`, or in `problems` if they cannot be read.

    Where each group is written once, as merged cells are copied, it goes on below, unless the rest is `ungrouped`.
    """

    def __init__(self, shelf: Shelf, source: Source, *, show: bool = False, ungrouped: bool = False) -> None:
        self.shelf, self.model, self.words = shelf, shelf.model, vocabulary(shelf.viewer.campaign)
        self.fields = [name for name in self.model.editable if name not in self.model.in_a_fight]
        self.entries: list[Any] = []
        self.problems: list[str] = []
        self.notes, self.repeats = source.notes, 0
        grid = source.grid(self._count_known, lambda headers: "name" in self._places(headers), shelf.title)
        if not grid.rows:
            raise Refusal(_("This list has no entries. Paste some rows, or choose a file."))
        if len(grid.rows) > self.model.most:
            message = _("This list is too long. Rows: %(count)s; the limit is %(limit)s.")
            raise Refusal(message % {"count": len(grid.rows), "limit": self.model.most})
        self._lay_out(grid)
        self._sparse = [place for place, column in self._placed if self._is_sparse(grid, place, column)]
        self.has_gaps, self._ungrouped = bool(self._sparse), ungrouped
        self._read(grid, {shelf.flag: show} if shelf.flag else {})

    @cached_property
    def _headers(self) -> dict[str, str]:
        return _in_every_language(self._header_spellings)

    def _header_spellings(self) -> Iterable[tuple[Any, str]]:
        model: Any = self.model
        for name in self.fields:
            labels = (name, model._meta.get_field(name).verbose_name, field_label(model, name, self.words))
            yield from ((label, name) for label in labels)
        for name in self.fields:
            yield from ((label, name) for label in OTHER_HEADERS.get(name, "").split(",") if label)
            # "Tactics" will do for "Tactics, one a line".
            yield str(field_label(model, name, self.words)).partition(",")[0], name
        yield from model.other_labels(self.words)

    @cached_property
    def _own_names(self) -> dict[str, str]:
        """Give the headers that call the column of names by what they are, such as "Item"."""
        models: list[Any] = [self.model, getattr(self.model, "copied_to", None) or self.model]
        labels = [self.shelf.title, *(model._meta.verbose_name for model in models)]
        return _in_every_language(lambda: ((label, "name") for label in labels))

    def _places(self, headers: list[str]) -> dict[str, int]:
        places: dict[str, int] = {}
        for meanings in (self._headers, self._own_names):
            for place, header in enumerate(headers):
                if (name := meanings.get(_plain(header[:100]))) and place not in places.values():
                    places.setdefault(name, place)
        for place, header in enumerate(headers) if places else ():
            if place not in places.values() and (name := self._roughly(header[:100])):
                places.setdefault(name, place)
        return places

    def _roughly(self, header: str) -> str | None:
        """Read a header such as "Item name", or a quantity's with its unit."""
        words = _plain(header).split()
        if len(words) == 2 and "name" in map(self._headers.get, words):
            return "name"
        return "quantity" if self._headers.get(_plain(re.split(r"[,(]", header)[0])) == "quantity" else None

    def _count_known(self, headers: list[str]) -> int:
        places = self._places(headers)
        if list(places) == ["name"]:  # A title such as "Items" gives way to a header such as "Name".
            return 1 + (_plain(headers[places["name"]]) in self._headers)
        return 1 + len(places) if len(places) > 1 else 0

    def _lay_out(self, grid: cells.Grid) -> None:
        filled = sorted({place for _number, row in grid.rows for place, cell in enumerate(row) if cell})
        places = self._places(grid.headers) or dict(
            zip(["name", *{"text"} & {*self.model.editable}], filled, strict=False)
        )
        if "name" not in places:
            raise Refusal(_("No column is headed “Name”. Give that header to the column of names."))
        blank = self.shelf.new()
        self._placed = [(place, Column(blank, name, self.words)) for name, place in places.items()]
        self._others = [place for place in filled if place not in places.values()]
        self._text = Column(blank, "text", self.words) if "text" in self.model.editable else None
        self._group = Column(blank, "group", self.words) if "group" in self.model.editable else None
        self.columns = [column for _place, column in self._placed if column.name not in ("name", "text")]
        if self._group and "group" not in places:
            self.columns.insert(0, self._group)  # A heading may give one.
        if not grid.headers:
            self.notes.append(_("No headers were found, so the first column is read as names and the rest as text."))
        if grid.above:
            titles = "; ".join(shown(" ".join(filter(None, row))) for _number, row in grid.above)
            self.notes.append(_("Left out, as it stands above the headers: %(text)s") % {"text": titles})
        headings = [shown(cell) for _number, row in grid.rows for cell in row if isinstance(cell, cells.Heading)]
        if headings and self._group:
            self.notes.append(_("These rows name groups: %(names)s") % {"names": "; ".join(headings[: cells.HEAD])})
        if grid.outside:
            self.notes.append(_("Left out: %(names)s") % {"names": "; ".join(map(shown, grid.outside[: cells.HEAD]))})
        if unknown := [shown(header) for place, header in enumerate(grid.headers) if header and place in self._others]:
            message = _("These columns go into the text: %(names)s") if self._text else _("Left out: %(names)s")
            self.notes.append(message % {"names": ", ".join(unknown)})

    def _is_sparse(self, grid: cells.Grid, place: int, column: Column) -> bool:
        """Say whether this is a column of groups that has gaps, and never says one twice running."""
        if column.name not in self.model.grouped_by:
            return False
        said = list(
            dropwhile(not_, ("".join(row[place : place + 1]) for _number, row in grid.rows if row != grid.headers))
        )
        return "" in said and not any(one and one == other for one, other in pairwise(said))

    def _joined(self, grid: cells.Grid) -> list[cells.Line]:
        """Make one row of those that share a merged name and differ only in their texts."""
        places = {column.name: place for place, column in self._placed}
        texts, rows = {places.get("text"), *self._others}, list[cells.Line]()
        for number, row in grid.rows:
            own = {place: cell for place, cell in enumerate(row) if cell and not isinstance(cell, cells.Merged)}
            continues = any(isinstance(cell, cells.Merged) for cell in row[places["name"] :][:1])
            if continues and not rows and row[places["name"]] in grid.headers:
                continue  # The second row of the headers.
            if continues and rows and own.keys() <= texts and rows[-1][1][places["name"]] == row[places["name"]]:
                for place, cell in own.items():
                    rows[-1][1][place] = f"{rows[-1][1][place]}\n{cell}".strip()
            elif row != grid.headers:
                rows.append((number, list(row)))
        return rows

    def _values(self, row: list[str], headers: list[str]) -> dict[str, Any]:
        if any(isinstance(cell, cells.Unsaved) for cell in row):
            raise Refusal(_("It has a formula whose result was not saved. Open the file in a spreadsheet and save it."))
        if headers and any(row[len(headers) :]):
            raise Refusal(_("It has more cells than there are headers. Put quotation marks around a text with commas."))
        cell, header = dict(enumerate(row)), dict(enumerate(headers))
        values = {column.name: column.value(cell.get(place, "")) for place, column in self._placed}
        for place, column in self._placed:
            if isinstance(column.field, Number) and not cell.get(place):
                del values[column.name]  # It may follow from the others.
        more = [": ".join(filter(None, [header.get(place), cell[place]])) for place in self._others if cell.get(place)]
        if more and self._text:
            values["text"] = self._text.value("\n".join(filter(None, [values.get("text"), *more])))
        return values

    def _read(self, grid: cells.Grid, defaults: dict[str, Any]) -> None:
        groups = {place for place, column in self._placed if column.name in self.model.grouped_by}
        heading, above = "", dict.fromkeys(() if self._ungrouped else self._sparse, "")
        rows, totals = self._joined(grid), _in_every_language(lambda: ((each, True) for each in TOTAL.split(",")))
        if grid.headers and rows[1:] and _plain(label := next(filter(None, rows[-1][1]))) in totals:
            self.notes.append(_("Left out: %(names)s") % {"names": shown(label)})
            rows.pop()
        for number, row in rows:
            said = {place: cell for place, cell in enumerate(row) if cell}
            if self._group and any(isinstance(cell, cells.Heading) for cell in row):
                heading = "".join(row)
                continue
            above |= {place: said[place] for place in above.keys() & said}
            if above and said.keys() <= groups:
                continue  # It only opens a group.
            cell = said | {place: text for place, text in above.items() if text}
            try:
                values = self._values([cell.get(place, "") for place in range(max(cell) + 1)], grid.headers)
                if heading and self._group and not values.get("group"):
                    values["group"] = self._group.value(heading)
                self.entries.append(self.shelf.new(**defaults | values))
            except Refusal as refusal:
                self.problems.append(_("Row %(row)s. %(problem)s") % {"row": number, "problem": refusal})

    def fit(self) -> None:
        """Leave out the `repeats` of what the shelf holds now, and refuse the rest if there is no room."""
        compared = [name for name in self.model.editable if name != self.shelf.flag]
        held, new = set(self.shelf.matches().values_list(*compared)), dict[Any, Any]()
        for entry in self.entries:
            if (key := tuple(getattr(entry, name) for name in compared)) not in held:
                new.setdefault(key, entry)
        self.entries, self.repeats = list(new.values()), len(self.entries) - len(new)
        ensure_room(self.shelf.matches(), len(new))
