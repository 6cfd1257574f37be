"""A row's editor, as a fragment that a page loads when it is opened."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.people.access import load_character, load_row, page
from sheets.records.viewer import Viewer
from table.live.board import Board
from table.live.screens import Screen


@page()
def editor(request: HttpRequest, viewer: Viewer, kind: str, pk: int) -> HttpResponse:
    row = load_row(viewer, kind, pk)
    if not row.editor_template():
        raise Http404
    character = row.sheet_of and load_character(viewer, row.sheet_of.pk)
    screen = Screen("sheet", viewer, character.pk) if character else Screen("dashboard", viewer)
    return render(request, "_editor_body.html", {**screen.context(Board(viewer.campaign), character), "row": row})
