"""Finds characters, lines on any sheet and things in the stash, as far as a viewer may read them."""

from types import SimpleNamespace
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Value

from sheets import asides
from sheets.characters.handing import stash_kinds
from sheets.games.pieces import switched_off
from sheets.matching import Query
from sheets.models import Campaign, Character, SheetRow
from sheets.prepared import sql_of
from sheets.records.glance import Statement
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS


def characters(viewer: Viewer, query: Query) -> QuerySet[Character]:
    found = Character.seen_from(viewer.campaign, viewer.seat).filter(query.filter())
    if viewer.is_gm:
        return found
    doubtful = found.exclude(~Q(description__contains=asides.MARK), notes="", gm_notes="").defer("search", "gm_notes")
    unfound = [
        each.pk
        for each in doubtful
        if not query.matches(each.name, viewer.reads(each, "description"), each.notes * viewer.plays(each))
    ]
    return found.exclude(pk__in=unfound)


def _lines(model: type[SheetRow], is_gm: bool, campaign: int, **tests: str) -> QuerySet[Any]:
    """Each test is named for a lookup on `search` and a number, such as `regex_0`."""
    known = Character.objects.filter(campaign=campaign, **({} if is_gm else {"hidden": False}))
    holds = Q(*((f"search__{name.partition('_')[0]}", value) for name, value in tests.items()))
    rows = model.everything.filter(holds, deleted=False, character__in=known).order_by()
    rows = rows if is_gm else rows.exclude(text__contains=asides.MARK)  # See `lines_with_asides`.
    holder = Subquery(Character.everything.filter(pk=OuterRef("character")).order_by().values("name"))
    named = rows.values_list("pk", "name", "sort_name")
    return named.annotate(sheet=F("character"), holder=holder, list=Value(model.kind_name()))


def lines(viewer: Viewer, query: Query) -> list[Statement]:
    """Give a statement for each list. A row has its `sheet`'s id, its `holder`'s name and its `list`'s kind."""
    campaign = viewer.campaign
    tests = {f"contains_{place}": word.stem for place, word in enumerate(query.words)}
    tests |= {f"regex_{place}": word.pattern for place, word in enumerate(query.words)}
    return [sql_of(_lines, model, viewer.is_gm, campaign=campaign.pk, **tests)[1:] for model in _lists(campaign)]


def _lists(campaign: Campaign) -> list[type[SheetRow]]:
    lists = SYSTEMS[campaign.system].lists
    return [model for model in lists if model.searched and not switched_off(campaign, model.kind_name())]


def lines_with_asides(viewer: Viewer, query: Query) -> list[SimpleNamespace]:
    """Give a player those that `lines` leaves out. Their stored words hold secrets, so each is matched here."""
    if viewer.is_gm:
        return []
    known = Character.seen_from(viewer.campaign, viewer.seat)
    lists: list[Any] = [
        model.objects.filter(character__in=known, text__contains=asides.MARK)
        .order_by()
        .values_list(Value(model.kind_name()), "character", "name", "text")
        for model in _lists(viewer.campaign)
    ]
    rows = sorted(lists[0].union(*lists[1:], all=True)) if lists else []
    sheets = known.in_bulk({row[1] for row in rows})
    return [
        SimpleNamespace(list=kind, sheet=pk, holder=sheets[pk].name, name=name)
        for kind, pk, name, text in rows
        if pk in sheets and query.matches(name, text if viewer.owns(sheets[pk]) else asides.without_asides(text))
    ]


class Thing(NamedTuple):
    key: str  # Its id on a sheet.
    name: str
    text: str


def stashed(campaign: Campaign, query: Query) -> list[Thing]:
    """A stash is short and everyone reads it, so it is matched here."""
    lists: list[Any] = [
        model.objects.filter(campaign=campaign).order_by().values_list(Value(model.kind_name()), "pk", "name", "text")
        for model in stash_kinds(campaign.system)
        if not switched_off(campaign, model.kind_name())
    ]
    rows = sorted(lists[0].union(*lists[1:], all=True)) if lists and query.words else ()
    return [Thing(f"{kind}-{pk}", name, text) for kind, pk, name, text in rows if query.matches(name, text)]
