"""Finds the pages and sheets that link to a page, in what one viewer may read of them."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q

from sheets import asides
from sheets.games.pieces import switched_off
from sheets.matching import Query, name_key, sort_key
from sheets.models import Change, Character
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS
from table.models import Note
from table.world import pages
from table.world.drawing import names_in
from table.world.links import Links
from table.world.names import meanings

MAX_PAGES = 200
MAX_NAMES = 40  # Of the page: its own, its aliases and the latest of its former ones.


class Backlinks(NamedTuple):
    pages: list[Note]
    characters: list[Character]
    is_cut: bool


def of(viewer: Viewer, page: Note, links: Links) -> Backlinks:
    renames = Change.objects.filter(model=Note.kind_name(), row=page.pk, field="name").order_by("-pk")
    names = [page.name, *filter(str.strip, page.aliases.splitlines()), *map(str, renames.values_list("old", flat=True))]
    names = list(dict.fromkeys(names))[:MAX_NAMES]
    keys = set(map(name_key, names))
    linking = ((each, _naming(keys, each.text, each.gm_text)) for each in _pages(viewer, page, names))
    on_pages = list(islice(((each, found) for each, found in linking if found), MAX_PAGES + 1))
    on_sheets = [(each, _naming(keys, text)) for each, text in _sheet_texts(viewer)]
    links.prepare([*on_pages, *((None, found) for _character, found in on_sheets)])

    def leads_here(source: Note | None, found: list[str]) -> bool:
        return any(target and target.row == page for target in (links.target(viewer, source, name) for name in found))

    characters = {each for each, found in on_sheets if leads_here(None, found)}
    return Backlinks(
        [each for each, found in on_pages[:MAX_PAGES] if leads_here(each, found)],
        sorted(characters, key=lambda each: (sort_key(each.name), each.pk)),
        len(on_pages) > MAX_PAGES,
    )


def _naming(keys: set[str], *texts: str) -> list[str]:
    """List the links that may mean one of these names. Only a text with code has to be drawn to tell its links."""
    found: list[str] = []
    for text in texts:
        names = {each.name for each in asides.links_in(text) if any(one.key in keys for one in meanings(each.name))}
        found += names.intersection(names_in(text)) if names and "`" in text else names
    return found


def _pages(viewer: Viewer, page: Note, names: list[str]) -> Iterator[Note]:
    rows = pages.seen(viewer).filter(reduce(or_, (Query(name).filter() for name in names))).exclude(pk=page.pk)
    linking = rows.filter(Q(text__contains="[[") | Q(gm_text__contains="[[")).defer("search", "properties")
    return (pages.as_read(viewer, row) for row in linking.order_by("sort_name", "pk"))


def _sheet_texts(viewer: Viewer) -> Iterator[tuple[Character, str]]:
    campaign = viewer.campaign
    known = {each.pk: each for each in Character.seen_from(campaign, viewer.seat)}
    for each in known.values():
        private = [each.notes * viewer.plays(each), each.gm_notes * viewer.is_gm]
        yield each, "\n\n".join([viewer.reads(each, "description"), *private])
    lists: list[Any] = [
        model.objects.filter(Q(name__contains="[[") | Q(text__contains="[["), character__in=list(known))
        .order_by()
        .values_list("character", "name", "text")
        for model in SYSTEMS[campaign.system].lists
        if "text" in model.editable and not switched_off(campaign, model.kind_name())
    ]
    for pk, name, text in lists[0].union(*lists[1:]) if lists and known else ():
        yield known[pk], f"{name}\n\n{text if viewer.plays(known[pk]) else asides.without_asides(text)}"
