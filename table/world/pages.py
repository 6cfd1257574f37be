"""Loads pages as one viewer may see them, and no more of them than a screen shows."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext_lazy as _

from sheets.matching import Query, sort_key
from sheets.records.viewer import Viewer
from sheets.terms import phrase_lazy
from table.models import Note, Stage

PAGE_SIZE = 60
HANDOUTS = 3  # The latest, which a sheet holds whole.
PINS = 20
OPENED = 6  # By following links on the dashboard. They stay at hand beside the pinned ones.
HEADINGS = {
    "person": _("Persons"),
    "place": _("Places"),
    "thing": _("Things"),
    "lore": _("Lore"),
    "faction": phrase_lazy("[Factions]"),
}
ICONS = {"person": "user-round", "place": "map-pin", "thing": "gem", "lore": "scroll-text", "faction": "flag"}


def seen(viewer: Viewer) -> QuerySet[Any]:
    return Note.seen_from(viewer.campaign, viewer.seat)


def as_read(viewer: Viewer, row: Note) -> Note:
    """All that a template gets: for all but GMs, a blank page filled from the glimpse. Its writers keep asides."""
    if viewer.is_gm:
        return row
    told = {
        name: getattr(row, name)
        for name in ("campaign_id", "shared", "shared_at", "author_id", "deleted", "party_edits")
    }
    own = {
        name: getattr(row, name)
        for name in ("text", "aliases")
        if viewer.wrote(row) or (viewer.seat and viewer.edits(row, name))
    }
    return Note(**vars(row.glimpse()) | told | own)


def _at_hand(viewer: Viewer, screen: str) -> QuerySet[Any]:
    if screen == "dashboard":
        opened = viewer.campaign.opened_pages
        rows = seen(viewer).filter(Q(pinned=True) | Q(pk__in=opened))
        return rows.order_by("pinned", "sort_name", "pk")[: PINS + len(opened)]
    rows = seen(viewer).filter(Q(shared=True) if viewer.is_gm else Q(shared=True) | Q(author=None))
    return rows.order_by("-shared_at", "-pk")[:HANDOUTS]


def at_hand(viewer: Viewer, screen: str) -> list[Note]:
    """Load the pages that a screen holds whole: those pinned or opened on the dashboard, or the latest handouts."""
    pages = [as_read(viewer, row) for row in _at_hand(viewer, screen)]
    if screen == "dashboard":
        return sorted(pages, key=lambda page: not page.pinned)
    for page in pages:
        page.gm_text = ""
    return pages


def chosen(viewer: Viewer, kind: str = "", group: str | None = None, text: str = "") -> QuerySet[Any]:
    rows = Note.matching(viewer.campaign, viewer.seat, text)
    rows = rows.filter(kind=kind) if kind else rows
    return rows if group is None else rows.filter(group=group)


class Index:
    """One screenful of the World, loaded at once: pages or, where those are too many to leaf through, their groups."""

    def __init__(
        self, viewer: Viewer, text: str = "", kind: str = "", group: str | None = None, number: str = ""
    ) -> None:
        self.text, self.kind, self.group, self.heading = text, kind, group, HEADINGS.get(kind, "")
        totals = dict(seen(viewer).order_by().values_list("kind").annotate(Count("pk")))
        self.kinds = [(key, heading, totals[key]) for key, heading in HEADINGS.items() if key in totals]
        rows = chosen(viewer, kind, group, text)
        groups = [] if text else _groups(rows)
        # For a GM: how many of their own pages here are open to everyone, and how many hidden.
        self.counts = {name: sum(each[name] for each in groups) for name in ("open", "hidden")}
        self.is_folded = len(groups) > 1 and sum(each["total"] for each in groups) > PAGE_SIZE
        self.leaf = Paginator(groups if self.is_folded else _in_order(rows, text), PAGE_SIZE).get_page(number)
        self.lines = [] if self.is_folded else _lines(viewer, [each.pk for each in self.leaf])


def _groups(rows: QuerySet[Any]) -> list[Any]:
    own = {name: Count("pk", filter=Q(author=None, shared=name == "open")) for name in ("open", "hidden")}
    counted = rows.order_by().values("group").annotate(total=Count("pk"), **own)
    return sorted(counted, key=lambda each: sort_key(each["group"]))


def _in_order(rows: QuerySet[Any], text: str) -> list[Any]:
    named = rows.values_list("pk", "name", "group", "sort_name", named=True)
    if text:
        return Query(text).ranked(named)
    return sorted(named, key=lambda each: (sort_key(each.group), each.group, each.sort_name))


def _lines(viewer: Viewer, pks: list[int]) -> list[Note]:
    rows = seen(viewer).defer("gm_text", "search").prefetch_related("handouts").in_bulk(pks)
    return [as_read(viewer, rows[pk]) for pk in pks if pk in rows]


def staged(page: Note) -> Stage | None:
    """Return the stage, while it shows this page's picture or text."""
    copied = Q(picture=page.picture_id) if page.picture_id else Q(pk=None)
    stage = Stage.objects.filter(copied | Q(name=page.name), campaign=page.campaign_id).first()
    return stage if stage and stage.is_shown else None
