"""The Library page and the GM's commands on it, and the ways between it and a sheet."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.characters.party import Party
from sheets.inputs import Text, asked, cleaned
from sheets.library import changes, commands
from sheets.library.shelves import Listing, Shelf, feeding, shelves
from sheets.models import LibraryEntry
from sheets.people.access import command, go, load_character, page, refused, told
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary
from sheets.views.pages import render_page

GLANCE = 6  # Of each shelf, where all are listed, and of the matches under an Add box.


def shelf_address(shelf: Shelf, **query: Any) -> str:
    return f"{reverse('library', args=[shelf.viewer.campaign.pk])}?{urlencode({'kind': shelf.kind, **query})}"


def gone(request: HttpRequest) -> HttpResponse:
    return refused(request, _("That is no longer in the library."), status=404)


def _at_a_glance(shelf: Shelf) -> Listing | None:
    """List a short shelf, or a search's best matches. A long one only leads to its own page."""
    return shelf.listing(size=GLANCE) if shelf.text or shelf.counts["total"] <= GLANCE else None


def _listed(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    text = asked(request, "q")
    every = shelves(viewer, text)
    chosen = next((shelf for shelf in every if shelf.kind == asked(request, "kind")), None)
    stocked = [shelf for shelf in every if shelf.counts["total"] or shelf is chosen]
    group = asked(request, "group") if chosen and "group" in request.GET else None
    sections: list[tuple[Shelf, Listing | None]]
    if chosen:
        sections = [(chosen, chosen.listing(group, asked(request, "page")))]
    else:
        sections = [(shelf, _at_a_glance(shelf) if stocked[1:] else shelf.listing()) for shelf in stocked]
    context = {"q": text, "shelves": every, "tabs": stocked, "chosen": chosen, "group": group, "sections": sections}
    listed = [row for _shelf, listing in sections if listing for _group, row in listing.lines]
    return {**context, "rollers": Party(viewer.campaign).rollers(viewer, listed)}


@page()
def library(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context, new = _listed(request, viewer), asked(request, "new")
    if viewer.is_gm:
        context["changes"] = changes.latest(viewer)
        if context["chosen"] and new.isdecimal():
            context["new"] = context["chosen"].rows.filter(pk=int(new)).first()
        if context.get("new"):
            context["new"].preload(viewer.seat)
            context["rollers"] = context["rollers"] or Party(viewer.campaign).rollers(viewer, [context["new"]])
    return render_page(request, viewer, "sheets/library/page.html", **context)


@page()
def entries(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {"viewer": viewer, "campaign": viewer.campaign, "words": vocabulary(viewer.campaign)}
    return render(request, "sheets/library/_shelves.html", context | _listed(request, viewer))


class EntryForm(forms.Form):
    kind = Text(label=gettext_lazy("kind"))
    name = Text(label=gettext_lazy("name"))
    group = Text(label=gettext_lazy("group"), required=False)


@command(gm=True)
def add(request: HttpRequest, pen: Pen) -> HttpResponse:
    """Leads to the new entry's editor, as its place on the shelf may be pages away."""
    form = cleaned(EntryForm(request.POST))
    shelf = Shelf.named(Viewer(pen.campaign, pen.seat), form["kind"])
    entry = shelf.new(name=form["name"], **dict.fromkeys(shelf.model.grouped_by[-1:], form["group"]))
    rows.add(pen, entry)
    return go(request, shelf_address(shelf, **({"group": form["group"]} if form["group"] else {}), new=entry.pk))


class ShowForm(forms.Form):
    shown = forms.BooleanField(required=False)
    group = Text(required=False, as_is=True)


@command(gm=True)
def show(request: HttpRequest, pen: Pen, kind: str) -> HttpResponse | None:
    """A whole kind, or with `group` one of its groups."""
    shelf, form = Shelf.named(Viewer(pen.campaign, pen.seat), kind), cleaned(ShowForm(request.POST))
    if not shelf.flag:
        raise Http404
    chosen = shelf.rows.filter(heading=form["group"]) if "group" in request.POST else shelf.rows
    if not (count := commands.show_all(pen, chosen, shelf.flag, form["shown"])):
        return None
    message = _("Shown to players: %(count)s") if form["shown"] else _("Hidden from players: %(count)s")
    response = told(message % {"count": count})
    response["Gloaming-Offer"] = reverse("undo", args=[pen.campaign.pk, pen.campaign.seq])
    return response


def _feeding(who: Viewer | Pen, target: str) -> type[LibraryEntry]:
    if (model := feeding(who.campaign.system, target)) is None:
        raise Http404
    return model


@page()
def matches(request: HttpRequest, viewer: Viewer, character_id: int, kind: str) -> HttpResponse:
    """By name or group. A word somewhere in a text would offer too much."""
    character = load_character(viewer, character_id)
    shelf = Shelf(viewer, _feeding(viewer, kind), asked(request, "q"))
    found = shelf.best(GLANCE + 1) if shelf.text else []
    context = {"viewer": viewer, "campaign": viewer.campaign, "words": vocabulary(viewer.campaign), "kind": kind}
    context |= {"character": character, "shelf": shelf, "matches": found[:GLANCE], "more": len(found) > GLANCE}
    context["held"] = commands.held(found, character)
    return render(request, "sheets/library/_matches.html", context)


@command()
def copy(request: HttpRequest, pen: Pen, character_id: int, kind: str, pk: int) -> HttpResponse | None:
    character, model = load_character(pen, character_id), _feeding(pen, kind)
    entry = model.seen_from(pen.campaign, pen.seat).filter(pk=pk).first()
    if entry is None or not model.copied_to:
        return gone(request)
    if not entry.repeats and commands.held([entry], character):
        return told(_("Already on the sheet: %(name)s") % {"name": entry})
    commands.copy_to_sheet(pen, entry, character)
    return None


@command()
def put(request: HttpRequest, pen: Pen, character_id: int, kind: str, pk: int) -> HttpResponse:
    character, model = load_character(pen, character_id), _feeding(pen, kind)
    if not model.copied_to:
        raise Http404
    line = get_object_or_404(model.copied_to.everything, character=character, pk=pk)
    added = commands.put_in_library(pen, model, line)
    return told(
        (_("Put in the library: %(name)s") if added else _("Already in the library: %(name)s")) % {"name": line}
    )
