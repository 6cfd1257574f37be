"""What is folded in a character's card, which loads when it is opened."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.people.access import as_asked, load_character, page
from sheets.records.viewer import Viewer
from table.live.board import Board
from table.live.screens import Screen


@page(gm=True)
def fold(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    screen = Screen("dashboard", as_asked(request, viewer))
    context = screen.context(Board(viewer.campaign), load_character(screen.viewer, character_id, play=False))
    return render(request, "table/_card_fold.html", context)
