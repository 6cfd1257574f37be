"""The page that takes a spreadsheet. The preview keeps nothing: adding sends the same form again."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.decoding import MB, too_large
from sheets.inputs import Refusal, Text, cleaned
from sheets.library import commands
from sheets.library.shelves import Shelf, shelves
from sheets.library.sources import Source
from sheets.library.spreadsheet import Spreadsheet
from sheets.library.views import shelf_address
from sheets.people.access import command, go, page
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.views.pages import render_page

MAX_FILE = 20 * MB


class ListForm(forms.Form):
    kind = Text(label=gettext_lazy("kind"))
    text = Text(MAX_FILE, long=True, required=False)
    file = forms.FileField(required=False, allow_empty_file=True)
    shown = forms.BooleanField(required=False)
    sheet = Text(required=False, as_is=True)
    encoding = Text(required=False)
    ungrouped = forms.BooleanField(required=False)


def _source(form: dict[str, Any]) -> Source:
    if not (file := form["file"]):
        return Source(form["text"])
    if file.size > MAX_FILE:
        raise too_large(MAX_FILE)
    source = Source(file.read(), form["sheet"], form["encoding"])
    if form["text"].strip():
        source.notes.append(_("The file is read, and the pasted text is not."))
    return source


def _list(viewer: Viewer, form: dict[str, Any], source: Source) -> Spreadsheet:
    return Spreadsheet(Shelf.named(viewer, form["kind"]), source, show=form["shown"], ungrouped=form["ungrouped"])


def _read(request: HttpRequest, viewer: Viewer) -> Spreadsheet:
    form = cleaned(ListForm(request.POST, request.FILES))
    return _list(viewer, form, _source(form))


@page(gm=True)
def form(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    kind = request.GET.get("kind")
    return render_page(request, viewer, "sheets/library/import.html", shelves=shelves(viewer), kind=kind)


def _preview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A refusal is drawn with the source's choices, if it has any, as another may be read."""
    form = cleaned(ListForm(request.POST, request.FILES))
    context = {"campaign": viewer.campaign, "source": (source := _source(form)), "ungrouped": form["ungrouped"]}
    try:
        (spreadsheet := _list(viewer, form, source)).fit()
        context["list"] = spreadsheet
    except Refusal as refusal:
        if not (source.sheets or source.encodings):
            raise
        context["refusal"] = str(refusal)
    return render(request, "sheets/library/_preview.html", context)


@command(gm=True, prepare=_preview)
def preview(request: HttpRequest, pen: Pen, prepared: HttpResponse) -> HttpResponse:
    """Answer as a command does, so that a page which lost the answer can ask what came of it."""
    return prepared


@command(gm=True, prepare=_read)
def add(request: HttpRequest, pen: Pen, prepared: Spreadsheet) -> HttpResponse:
    prepared.fit()
    commands.add_all(pen, prepared.entries)
    return go(request, shelf_address(prepared.shelf))
