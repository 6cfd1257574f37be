"""The World, its pages and their commands, and the search."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from sheets.characters.party import Party
from sheets.inputs import Text, asked, cleaned, is_on
from sheets.models import Audience
from sheets.people.access import as_asked, command, go, load_row, page
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.views.pages import render_page
from table import story
from table.models import Handout, Note
from table.play import play_of
from table.world import backlinks, offers, pages
from table.world.drawing import add_anchors
from table.world.links import Links
from table.world.names import page_for
from table.world.party import set_open
from table.world.search import Search

DELETED = 10  # The latest. Older ones are brought back from their own addresses, or from the log.


def _own(viewer: Viewer) -> Any:
    """Those that this seat may edit, deleted or not."""
    every = Note.everything.filter(campaign=viewer.campaign)
    return every.exclude(Note.kept_from(viewer.seat)) if viewer.is_gm else every.filter(author=viewer.seat)


@page()
def world(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    kind, group = asked(request, "kind"), asked(request, "group") if "group" in request.GET else None
    index = pages.Index(viewer, asked(request, "q"), kind * (kind in Note.KINDS), group, asked(request, "page"))
    deleted = list(_own(viewer).filter(deleted=True).only("name").order_by("-pk")[:DELETED])
    return render_page(request, viewer, "world/world.html", index=index, deleted=deleted, kinds=_kinds(viewer))


def _kinds(viewer: Viewer) -> dict[str, Any]:
    return Note(author=None if viewer.is_gm else viewer.seat).kinds


def _absent(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The same whether it is hidden or never was."""
    response = render_page(request, viewer, "world/absent.html")
    response.status_code = 404
    return response


@page()
def show(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    row = pages.seen(viewer).filter(pk=pk).first() or _own(viewer).filter(pk=pk).first()
    if row is None:
        return _absent(request, viewer)
    links, party = Links(viewer.campaign), Party(viewer.campaign)
    [read] = links.draw(viewer, [pages.as_read(viewer, row)])
    add_anchors(read)
    context = {"page": read, "author": row.author, "writes": viewer.edits(row), "wrote": viewer.wrote(row)}
    context["backlinks"] = mentions = backlinks.of(viewer, row, links)
    if viewer.is_gm or mentions.characters:
        context["party"] = party.load()
    if viewer.is_gm:
        context |= {"stage": pages.staged(row), "readers": row.readers}
    context |= play_of(viewer.campaign.system).beside_a_page(viewer, party, row)
    return render_page(request, viewer, "world/page.html", **context, topic=Note.own_topic(pk))


@page()
def named(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Lead to what the viewer knows by a link's name, or offer to make that page."""
    name = " ".join(asked(request, "name").split())
    if address := Links(viewer.campaign).follow(viewer, name) if name else reverse("world", args=[viewer.campaign.pk]):
        return redirect(address)
    title, group = page_for(name)
    return render_page(request, viewer, "world/missing.html", title=title, group=group, kinds=_kinds(viewer))


@page()
def names(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer = as_asked(request, viewer)
    return render(request, "world/_names.html", {"offers": offers.for_typed(viewer, asked(request, "q"))})


@page()
def handout(request: HttpRequest, viewer: Viewer, seq: int) -> HttpResponse:
    """From an entry of the log to its page."""
    event = viewer.events().filter(kind="handout", seq=seq).first()
    change = event.changes.first() if event else None
    if change and change.model == Handout.kind_name():
        return redirect("page", viewer.campaign.pk, Handout.everything.get(pk=change.row).note_id)
    return redirect("page", viewer.campaign.pk, change.row) if change else _absent(request, viewer)


class PageForm(forms.Form):
    name = Text(label=_("title"))
    group = Text(label=_("group"), required=False)
    kind = Text(label=_("kind"), required=False)


@command()
def add(request: HttpRequest, pen: Pen) -> HttpResponse:
    form = cleaned(PageForm(request.POST))
    row = Note(campaign=pen.campaign, name=form["name"], group=form["group"])
    row.author = None if pen.seat.is_gm else pen.seat
    rows.fill(row, ("kind",) if form["kind"] else (), form)
    rows.add(pen, row)
    return go(request, row.get_absolute_url())


class SharingForm(forms.Form):
    shared = forms.BooleanField(required=False)
    kind = Text(required=False)
    group = Text(required=False, as_is=True)


@command()
def share_own(request: HttpRequest, pen: Pen, pk: int) -> None:
    row = load_row(pen, Note.kind_name(), pk)
    if row.author_id != pen.seat.pk:
        raise PermissionDenied
    story.share(pen, get_object_or_404(Note, pk=pk), None, cleaned(SharingForm(request.POST))["shared"])


@command()
def open_to_party(request: HttpRequest, pen: Pen, pk: int) -> None:
    load_row(pen, Note.kind_name(), pk)
    set_open(pen, get_object_or_404(Note, pk=pk), is_on(request.POST, "party_edits"))


@command(gm=True)
def share_all(request: HttpRequest, pen: Pen) -> None:
    """The GM's pages of a kind, of a group, or of both. Players' logs are spared a line for each."""
    form = cleaned(SharingForm(request.POST))
    group = form["group"] if "group" in request.POST else None
    chosen = pages.chosen(Viewer(pen.campaign, pen.seat), form["kind"], group).filter(author=None)
    changed = list(chosen.exclude(shared=form["shared"]).defer("text", "gm_text", "search"))
    for row in changed:
        pen.set(row, shared=form["shared"])
    if changed:
        pen.event("pages_shared" if form["shared"] else "pages_hidden", audience=Audience.BLIND, number=len(changed))


@page()
def search(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    viewer = as_asked(request, viewer)
    text, before = asked(request, "q"), asked(request, "before")[:9]
    sought = Search(viewer, text, asked(request, "only"))
    found = sought.everywhere(int(before) if before.isdecimal() else None, brief="brief" in request.GET)
    if "brief" in request.GET:
        context = {"viewer": viewer, "campaign": viewer.campaign, "q": text, "place": "finder"}
        return render(request, "world/_found.html", context | found)
    return render_page(request, viewer, "world/search.html", q=text, place="search", **found)
