"""What is folded in a character's card, which loads when it is opened."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.people.access import load_character, page
from sheets.records.viewer import Viewer
from table.live.board import Board
from table.live.screens import Screen


@page(gm=True)
def fold(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    context = Screen("dashboard", viewer).context(Board(viewer.campaign), load_character(viewer, character_id))
    return render(request, "table/_card_fold.html", context)
