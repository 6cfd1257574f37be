"""The library as one viewer may see it: a shelf for each kind, read a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import CharField, Count, Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf
from django.http import Http404

from sheets.games.pieces import switched_off
from sheets.matching import Query, sort_key
from sheets.models import LibraryEntry, Shelved
from sheets.records import stock
from sheets.records.rows import records
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary

PAGE_SIZE = 50


@cache
def kinds_of(system: str) -> dict[str, type[Shelved]]:
    models = [model for model in records(system) if issubclass(model, Shelved)]
    return {model.kind_name(): model for model in sorted(models, key=lambda model: model.shelf_place)}


@cache
def feeding(system: str, target: str) -> type[LibraryEntry] | None:
    """The kind of entry that is copied to this kind of line, or into this field."""
    entries = (model for model in kinds_of(system).values() if issubclass(model, LibraryEntry))
    targets = {each.copied_to.kind_name() if each.copied_to else each.fills: each for each in entries}
    return targets.get(target)


@dataclass(frozen=True)
class Listing:
    """One page of a shelf: its entries or, where those are too many to leaf through, its groups."""

    page: Page[Any]
    lines: list[tuple[dict[str, Any] | None, Any]]  # Each entry, with the group that it opens.
    groups: list[dict[str, Any]]

    @property
    def page_numbers(self) -> list[Any]:
        return list(self.page.paginator.get_elided_page_range(self.page.number, on_each_side=1, on_ends=1))


class Shelf:
    """One kind's entries, or those of them that a text finds."""

    def __init__(self, viewer: Viewer, model: type[Shelved], text: str = "") -> None:
        self.viewer, self.model, self.text, self.kind = viewer, model, text, model.kind_name()

    @classmethod
    def named(cls, viewer: Viewer, kind: str) -> "Shelf":
        if kind not in (kinds := kinds_of(viewer.campaign.system)):
            raise Http404
        return cls(viewer, kinds[kind])

    @property
    def title(self) -> Any:
        term = self.model.shelf_term
        return vocabulary(self.viewer.campaign)[term] if term else self.model.shelf_title

    @property
    def head_template(self) -> str:
        """A template that reached for the model would call it, and so make a row."""
        return self.model.head_template

    @property
    def flag(self) -> str:
        """The field by which this viewer shows an entry to players, if they can."""
        return self.model.shown_when if self.viewer.is_gm and not self.model.never_shown else ""

    def matches(self, *within: str) -> QuerySet[Any]:
        rows = self.model.matching(self.viewer.campaign, self.viewer.seat, self.text, *within)
        return (
            rows.filter(**self.model.shelved_when) if self.viewer.is_gm or not self.model.never_shown else rows.none()
        )

    @property
    def _grouped_by(self) -> list[str]:
        return [name for name in self.model.grouped_by if self.viewer.is_gm or name in self.model.public_fields]

    @property
    def rows(self) -> QuerySet[Any]:
        """Each with its group's name as `heading`."""
        names = [NullIf(name, Value("")) for name in self._grouped_by]
        return self.matches().annotate(
            heading=Coalesce(*names, Value(""), output_field=CharField()) if names else Value("")
        )

    @cached_property
    def _groups(self) -> list[dict[str, Any]]:
        """List each group's `heading`, its `total`, and how many of those are `open` to players."""
        shown = Count("pk", filter=Q(**{self.flag: True})) if self.flag else Value(0)
        # By the fields themselves and not by `heading`, as an index can give those in order.
        fields: list[Any] = [*self._grouped_by] or [Value("")]
        counted = self.matches().order_by().values_list(*fields).annotate(Count("pk"), open=shown)
        groups: dict[str, dict[str, Any]] = {}
        for *names, total, opened in counted:
            heading = next(filter(None, names), "")
            group = groups.setdefault(heading, {"heading": heading, "total": 0, "open": 0})
            group["total"] += total
            group["open"] += opened
        return list(groups.values())

    @cached_property
    def counts(self) -> dict[str, int]:
        """The same two numbers for the whole shelf."""
        if self.text:
            return {"total": len(self.hits)}
        return {name: sum(each[name] for each in self._groups) for name in ("total", "open")}

    def new(self, **values: Any) -> Any:
        row = self.model(campaign=self.viewer.campaign, **self.model.shelved_when, **values)
        row.follow(values)
        return row

    def line(self, row: Any) -> Any:
        """All that a template gets of an entry."""
        line = row if self.viewer.is_gm else row.as_glimpsed()
        line.heading = row.heading
        return line

    @cached_property
    def hits(self) -> list[Any]:
        """List the `pk`, `name` and `heading` of each entry that the text finds, the best first."""
        return Query(self.text).ranked(self.rows.values_list("pk", "name", "heading", named=True))

    def lines(self, pks: Iterable[int]) -> list[Any]:
        rows = Shelf(self.viewer, self.model).rows.in_bulk(pks := list(pks))
        return [self.line(rows[pk]) for pk in pks if pk in rows]

    def best(self, most: int) -> list[Any]:
        """The first matches by name or group."""
        named = self.matches("name", *self.model.grouped_by).values_list("pk", "name", named=True)
        return self.lines(each.pk for each in Query(self.text).ranked(named)[:most])

    def listing(self, group: str | None = None, number: Any = 1, size: int = PAGE_SIZE) -> Listing:
        if self.text:
            page: Page[Any] = Paginator(self.hits, size).get_page(number)
            return Listing(page, [(None, line) for line in self.lines(each.pk for each in page)], [])
        groups = [each for each in self._groups if group in (None, each["heading"])]
        groups.sort(key=lambda each: (sort_key(each["heading"]), each["heading"]))
        if group is None and self.counts["total"] > size and len(groups) > 1:
            page = Paginator(groups, size).get_page(number)
            return Listing(page, [], list(page))
        rows = self.rows if group is None else self.rows.filter(heading=group)
        unopened = {each["heading"]: each for each in groups}
        pages = Paginator(rows.order_by(*self.model.shelf_order()), size)
        pages.count = sum(each["total"] for each in groups)  # Which saves counting them again.
        page, places = pages.get_page(number), {heading: place for place, heading in enumerate(unopened)}
        # Several groups are listed together only where one page holds them all.
        lines = sorted(map(self.line, page), key=lambda row: places.get(row.heading, 0))
        if group is None and {row.heading for row in lines} == {""}:
            unopened = {}
        return Listing(page, [(unopened.pop(row.heading, None), row) for row in lines], [])


def shelves(viewer: Viewer, text: str = "") -> list[Shelf]:
    kinds = [
        model for kind, model in kinds_of(viewer.campaign.system).items() if not switched_off(viewer.campaign, kind)
    ]
    return [Shelf(viewer, model, text) for model in kinds if viewer.is_gm or not model.never_shown]


def is_stocked(viewer: Viewer) -> bool:
    """Say whether the library has anything for this viewer to read. It makes no query."""
    return any(stock.has_any(viewer, shelf.model) for shelf in shelves(viewer))
